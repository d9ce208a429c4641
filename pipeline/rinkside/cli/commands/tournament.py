"""`rinkside tournament`."""

from typing import Annotated

from typer import Argument, Option

from rinkside.cli import contest_options as shared
from rinkside.cli import options


def tournament(
    style: Annotated[
        str,
        Argument(
            metavar="full|ladder|random",
            help="A seeded bracket, a climb from worst to best, or pairings by lot.",
            autocompletion=lambda: ["full", "ladder", "random"],
        ),
    ],
    field: shared.Field = None,
    redeal: Annotated[bool, Option("--redeal", help="random: draw the pairings afresh each round.")] = False,
    runs: Annotated[int | None, Option("--runs", metavar="N", help="Play it N times and give title odds.")] = None,
    best_of: shared.BestOf = 1,
    neutral: options.Neutral = False,
    champions: shared.Champions = False,
    every: shared.Every = False,
    season: shared.Season = None,
    seed: options.Seed = None,
    run: options.Run = 0,
    engine: options.Engine = None,
    rules: options.Rules = None,
    cards: options.Cards = None,
    cards_from: options.CardsFrom = None,
    house_rules: options.HouseRules = None,
    home_ice: options.HomeIce = False,
    clutch: options.Clutch = False,
    events: options.Events = False,
    deck: options.Deck = None,
    modifiers: shared.Modifiers = None,
    league: options.League = None,
    name: options.Name = None,
    force: options.Force = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Play a knockout tournament among teams of one season or many.

    Examples:

    ```
    rinkside tournament full 2021-22 --best-of 7 --seed 7
    rinkside tournament ladder --champions 2007-08..2024-25
    rinkside tournament random 2020-21 2021-22 --redeal
    rinkside tournament full DET@2007-08 TBL@2020-21 --runs 10000
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.contests import show_tournament
    from rinkside.jobs.contests.setup import ContestOptions
    from rinkside.jobs.contests.tournament import make_draw, run_tournament
    from rinkside.store.workspace import Workspace

    chosen = ContestOptions(
        best_of=best_of,
        neutral=neutral,
        champions=champions,
        every=every,
        season=season,
        seed=seed,
        run=run,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        events=events,
        deck=deck,
        modifiers=modifiers,
        league=league,
        name=name,
        force=force,
    )
    draw = make_draw(style, redeal=redeal, runs=runs)
    show_tournament(Page(format_name), run_tournament(Workspace(out), draw, field or (), chosen))
