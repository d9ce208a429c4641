"""`rinkside game` and `rinkside series`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rinkside.cli import options
from rinkside.cli.completion import complete_season, complete_team

_TEAM = "a code, city or name, with @SEASON if it is of another season."
Season = Annotated[
    str | None,
    Option("--season", metavar="SEASON", help="The season of a team that names none.", autocompletion=complete_season),
]
Exact = Annotated[bool, Option("--exact", help="Work out the exact chances instead of rolling.")]
Modifiers = Annotated[
    Path | None,
    Option("--modifiers", metavar="FILE", help="Your own historical modifiers.", rich_help_panel="Dice and rules"),
]


def game(
    visitor: Annotated[str, Argument(metavar="VISITOR", help=f"The visitor: {_TEAM}", autocompletion=complete_team)],
    home: Annotated[str, Argument(metavar="HOME", help="The home team.", autocompletion=complete_team)],
    season: Season = None,
    dice: Annotated[
        str | None, Option("--dice", metavar="15,4,6", help="The dice that you rolled, in the rule book's order.")
    ] = None,
    periods: Annotated[int, Option("--periods", metavar="N", help="Fastscore: stop after this many periods.")] = 3,
    exact: Exact = False,
    scores: Annotated[bool, Option("--scores", help="Work out the exact chance of every final score.")] = False,
    playoff: Annotated[bool, Option("--playoff", help="Play overtimes until someone scores.")] = False,
    neutral: options.Neutral = False,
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
    modifiers: Modifiers = None,
    league: options.League = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Play one game and show its scoresheet, or work out its exact chances.

    Examples:

    ```
    rinkside game BUF BOS --season 2021-22 --seed 7
    rinkside game Toronto Ottawa --season 2021-22 --dice 20,5,10,20
    rinkside game ATL OTT --season 2002-03 --periods 2
    rinkside game DET@2007-08 TBL@2020-21 --exact --neutral
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import exhibition as view
    from rinkside.errors import OptionError
    from rinkside.games.fastscore import PERIODS
    from rinkside.jobs.contests.exhibition import make_match, play_game
    from rinkside.jobs.contests.matchups import MatchOptions
    from rinkside.store.workspace import Workspace

    if (exact or scores) and (dice is not None or periods != PERIODS):
        raise OptionError("Exact chances are for a whole game with no dice rolled. Drop --dice and --periods.")
    chosen = MatchOptions(
        season=season,
        league=league,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        modifiers=modifiers,
        neutral=neutral,
        events=events,
        deck=deck,
    )
    match, page = make_match(Workspace(out), visitor, home, chosen, playoff=playoff), Page(format_name)
    if exact or scores:
        view.show_chances(page, match, every_score=scores)
    else:
        view.show_game(page, play_game(match, seed=seed, run=run, dice=dice, periods=periods))


def series(
    first: Annotated[str, Argument(metavar="A", help=f"The team with home ice: {_TEAM}", autocompletion=complete_team)],
    second: Annotated[str, Argument(metavar="B", help="The other team.", autocompletion=complete_team)],
    season: Season = None,
    best_of: Annotated[int | None, Option("--best-of", metavar="N", help="An odd number of games. Default: 7.")] = None,
    total_goals: Annotated[bool, Option("--total-goals", help="Two games, won on total goals.")] = False,
    exact: Exact = False,
    sheet: Annotated[bool, Option("--sheet", help="Show each game's scoresheet, with every die.")] = False,
    neutral: options.Neutral = False,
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
    modifiers: Modifiers = None,
    league: options.League = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Play a playoff series between any two teams, or work out its exact chances.

    Examples:

    ```
    rinkside series COL TBL --season 2021-22 --best-of 7
    rinkside series DET@2007-08 CHI@2012-13 --exact
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import exhibition as view
    from rinkside.jobs.contests.exhibition import make_match, play_match_series, series_length
    from rinkside.jobs.contests.matchups import MatchOptions
    from rinkside.store.workspace import Workspace

    length = series_length(best_of, total_goals=total_goals)
    chosen = MatchOptions(
        season=season,
        league=league,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        modifiers=modifiers,
        neutral=neutral,
        events=events,
        deck=deck,
    )
    match, page = make_match(Workspace(out), first, second, chosen, playoff=True), Page(format_name)
    if exact:
        view.show_series_chances(page, match, length)
    else:
        match = match.with_seed(seed, run)
        view.show_series(page, match, play_match_series(match, length), sheets=sheet)
