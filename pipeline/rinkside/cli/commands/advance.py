"""`rinkside advance`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options

# More scores than this would push the table off the screen; `games` lists them all.
_MOST_SCORES = 120


def advance(
    replay: options.ReplayArgument = None,
    days: Annotated[int | None, Option("--days", metavar="N", help="Play this many days.")] = None,
    through: options.Through = None,
    periods: options.Periods = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Go on with an unfinished replay: to your next game, by some days, or through a date.

    It never goes past a game that waits for your result.

    Examples:

    ```
    rinkside advance
    rinkside advance oilers --days 7 --format markdown
    rinkside advance --through 2025-01-31
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import replay as view
    from rinkside.cli.views.games import show_games
    from rinkside.cli.views.record import show_first_periods
    from rinkside.jobs.lookup import open_season
    from rinkside.jobs.season.advance import advance as advance_replay
    from rinkside.jobs.season.entering import Request
    from rinkside.jobs.season.record import first_periods, require_periods
    from rinkside.jobs.subjects import replay_subject
    from rinkside.store.workspace import Workspace
    from rinkside.tables.season import GAMES, game_rows

    workspace, page = Workspace(out), Page(format_name)
    if periods is not None:
        require_periods(open_season(workspace, replay), periods)
    step = advance_replay(workspace, replay, days=days, through=through)
    stored = step.stored
    page.heading(replay_subject(stored).title)
    page.data(game_rows(step.games, stored.identity), GAMES)
    if len(step.games) > _MOST_SCORES:
        page.paragraph(
            f"Played {len(step.games):,} games. These are the last {_MOST_SCORES}; `rinkside games` lists all."
        )
    if step.games:
        show_games(page, step.games[-_MOST_SCORES:], stored.state.rules.names)
    if stored.state.bracket is None or any(game.stage == "regular" for game in step.games):
        view.show_table(page, stored)
    view.show_outcome(page, stored)
    view.show_next(page, stored)
    if periods is not None:
        show_first_periods(page, first_periods(stored, Request(), periods))
