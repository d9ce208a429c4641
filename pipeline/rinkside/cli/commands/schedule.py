"""`rinkside schedule`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rinkside.cli import options
from rinkside.cli.completion import complete_season


def schedule(
    league: Annotated[
        str, Argument(metavar="LEAGUE_FILE", help="A league file, or the code of a league already known.")
    ],
    season: Annotated[
        str | None,
        Option("--season", metavar="SEASON", help="Default: the league's first.", autocompletion=complete_season),
    ] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games for each team. Default: the league's.")
    ] = None,
    start: Annotated[str | None, Option("--start", metavar="DATE", help="Opening day. Default: October 10.")] = None,
    end: Annotated[str | None, Option("--end", metavar="DATE", help="The last day.")] = None,
    seed: options.Seed = None,
    replace: Annotated[bool, Option("--replace", help="Put it in place of a real schedule.")] = False,
    output: Annotated[Path | None, Option("--output", metavar="FILE", help="Also write it as a CSV file.")] = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Make a balanced schedule for a league of your own, ready to replay.

    Examples:

    ```
    rinkside schedule my-league.toml --seed 1
    rinkside schedule pwhl --season 2025-26 --games 28 --format csv
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.games import show_games
    from rinkside.jobs.schedules.generate import generate_schedule, schedule_rows
    from rinkside.store.files import write_whole
    from rinkside.store.schedule_csv import write_schedule_csv
    from rinkside.store.workspace import Workspace
    from rinkside.tables.listings import SCHEDULE
    from rinkside.words import counted

    workspace, page = Workspace(out), Page(format_name)
    made, fixtures = generate_schedule(
        workspace, league, season=season, games=games, seed=seed, start=start, end=end, replace=replace
    )
    if output:
        write_whole(output, write_schedule_csv(fixtures).encode())
    page.heading(f"{made}, generated schedule")
    page.data(schedule_rows(fixtures), SCHEDULE)
    show_games(page, fixtures, workspace.rules(made).names)
    written = f", and wrote them to {output}" if output else ""
    page.aside(f"Stored {counted(len(fixtures), 'game')}{written}. Play them with: rinkside replay {made}")
