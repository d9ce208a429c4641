"""`rinkside games`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options


def games(
    replay: options.ReplayArgument = None,
    real: options.Real = None,
    team: options.Team = None,
    on: options.On = None,
    sheet: Annotated[bool, Option("--sheet", help="Show each game's scoresheet, with every die.")] = False,
    unplayed: Annotated[bool, Option("--unplayed", help="List the games still to come instead.")] = False,
    league: options.League = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """List the scores of a replay or of a real season, playoffs included.

    Examples:

    ```
    rinkside games --team Oilers
    rinkside games --on 2022-01-01 --sheet
    rinkside games --real 2021-22 --format csv
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.games import show_games, show_sheets
    from rinkside.jobs.arguments import parse_day
    from rinkside.jobs.lookup import find_replay, is_contest, refuse_season_options
    from rinkside.jobs.subjects import open_subject
    from rinkside.store.workspace import Workspace
    from rinkside.tables.season import GAMES, game_rows

    workspace, page, day = Workspace(out), Page(format_name), parse_day("--on", on)
    folder = find_replay(workspace, replay, real, league)
    if folder and is_contest(folder):
        from rinkside.cli.views.contests import show_stored_games

        refuse_season_options(folder, {"--unplayed": unplayed})
        show_stored_games(page, workspace, folder, team=team, day=day, sheets=sheet)
        return
    subject = open_subject(workspace, folder, real, league=league)
    chosen = subject.games(team, day, unplayed=unplayed)
    page.heading(subject.title)
    page.data(game_rows(chosen, subject.identity), GAMES)
    if sheet:
        show_sheets(page, chosen, subject.sheet)
    else:
        show_games(page, chosen, subject.state.rules.names)
