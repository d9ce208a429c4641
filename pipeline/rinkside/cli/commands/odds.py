"""`rinkside odds`."""

from typing import Annotated

from typer import Argument, Option

from rinkside.cli import options
from rinkside.cli.completion import complete_replay, complete_season

_ASK, _WORK = "What else to ask", "Where to run"


def odds(
    seasons: Annotated[
        list[str] | None,
        Argument(
            metavar="SEASON...",
            help="Such as 2021-22; or the name of an unfinished replay.",
            autocompletion=complete_season,
        ),
    ] = None,
    every: Annotated[bool, Option("--all", help="Every season that has a schedule.")] = False,
    runs: Annotated[int, Option("--runs", metavar="N", help="How many seasons: runs 0 to N-1 of the seed.")] = 10_000,
    seed: options.Seed = None,
    engine: options.Engine = None,
    rules: options.Rules = None,
    cards: options.Cards = None,
    cards_from: options.CardsFrom = None,
    house_rules: options.HouseRules = None,
    home_ice: options.HomeIce = False,
    clutch: options.Clutch = False,
    events: Annotated[bool, Option("--events", hidden=True)] = False,
    deck: Annotated[str | None, Option("--deck", hidden=True)] = None,
    real_through: options.RealThrough = None,
    results: options.Results = None,
    replay: Annotated[
        str | None,
        Option(
            "--replay",
            metavar="REPLAY",
            help="Go on from an unfinished replay: a name, or a season for its latest.",
            autocompletion=complete_replay,
        ),
    ] = None,
    from_start: Annotated[bool, Option("--from-start", help="Roll all of a season that is in progress.")] = False,
    ranks: Annotated[
        bool, Option("--ranks", help="Show each team's chance of each league rank.", rich_help_panel=_ASK)
    ] = False,
    find: Annotated[
        list[str] | None,
        Option(
            "--find",
            metavar="STORY",
            help='List the runs where it happened: "champion=BUF", "missed=TOR", "final=BUF,EDM", "BUF.points>=100". '
            'Join several with "and".',
            rich_help_panel=_ASK,
        ),
    ] = None,
    limit: Annotated[
        int, Option("--limit", metavar="N", help="How many runs --find lists.", rich_help_panel=_ASK)
    ] = 10,
    worth: Annotated[
        str | None,
        Option(
            "--worth",
            metavar="DATE|next",
            help="For that day's games, each club's chances after a win and after a loss.",
            rich_help_panel=_ASK,
        ),
    ] = None,
    luck: Annotated[
        bool, Option("--luck", help="Show where each team's real points fall among its runs.", rich_help_panel=_ASK)
    ] = False,
    keep: Annotated[
        list[str] | None,
        Option("--keep", metavar="standings|games", help="Write every run to Parquet.", rich_help_panel=_ASK),
    ] = None,
    workers: Annotated[
        int | None,
        Option("--workers", metavar="N", help="Threads. Default: one a core, up to 4.", rich_help_panel=_WORK),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.", rich_help_panel=_WORK),
    ] = None,
    league: options.League = None,
    name: options.Name = None,
    force: options.Force = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Play a season many times, and give each team's chances.

    Run K is the very season that `replay --run K` plays. Odds do not play the event deck.

    Examples:

    ```
    rinkside odds 2021-22 --runs 1000000
    rinkside odds 2021-22 --runs 1000000 --find "champion=BUF"
    rinkside odds 2023-24 --real-through 2024-04-10 --worth next
    rinkside odds --all --runs 1000 --keep standings
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import odds as view
    from rinkside.cli.views.odds import progress_bar
    from rinkside.jobs.odds.questions import Questions
    from rinkside.jobs.odds.start import odds_starts
    from rinkside.store.workspace import Workspace

    page, workspace = Page(format_name), Workspace(out)
    shown = view.tables_to_show(page, {"ranks": ranks, "found": find, "worth": worth is not None, "luck": luck})
    questions = Questions(runs=runs, find=find or (), limit=limit, worth=worth, luck=luck, keep=keep or ()).checked()
    settings = {
        "engine": engine,
        "rules": rules,
        "cards": cards,
        "cards_from": cards_from,
        "house_rules": house_rules,
        "home_ice": home_ice,
        "clutch": clutch,
        "events": events,
        "deck": deck,
        "results": results,
        "real_through": real_through,
    }
    starts = odds_starts(
        workspace, seasons or (), settings, seed=seed, every=every, replay=replay, league=league, from_start=from_start
    )

    from rinkside.jobs.odds.play import play_odds  # last, so that a mistake is reported without waiting for Numba

    with progress_bar() as progress:
        stored = play_odds(
            workspace,
            starts,
            questions,
            workers=workers,
            scheduler=scheduler,
            name=name,
            force=force,
            progress=progress,
        )
    view.show(page, stored, shown)
