"""Makes Fastscore ratings: what the chart can give, and ratings for teams with no results."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import UNSET
from msgspec.structs import replace

from rinkside.games.conditions import Conditions
from rinkside.games.engines.fastscore.chart import chart_ends
from rinkside.games.engines.fastscore.rules import FastscoreCard, FastscoreOptions, is_extended
from rinkside.games.exact import score_chances
from rinkside.games.house_rules import HouseRules
from rinkside.league.rules import Overtime, Rules
from rinkside.league.seasons import NHL, Season
from rinkside.ratings.totals import Fixtures, Totals

FITTED_OPTIONS, FITS_DETAILS = FastscoreOptions(clutch=True), False
MOST_OFFENSE, GOALS_PER_DEFENSE = 20, 0.125
# The higher rating rolls first in sudden death, so against any one opponent a card's chances rise with a jump.
FIELD = range(-4, 5, 2)
NEWCOMER_ROWS = 3  # a new club scores about an eighth less than the league, and allows an eighth more


def fit(
    totals: Mapping[str, Totals], fixtures: Fixtures, rules: Rules, *, any_scoring: bool = False
) -> dict[str, FastscoreCard]:
    from rinkside.ratings.engines.fastscore_fit import fit_fastscore

    return fit_fastscore(totals, fixtures, rules, any_scoring=any_scoring)


def average_card(rules: Rules, goals: float) -> FastscoreCard:
    half = round(rating_for(goals, rules.overtime) / 2)
    return FastscoreCard(season=rules.season, team="", offense=half, defense=half)


def stepped(average: FastscoreCard, offense: int, defense: int) -> FastscoreCard:
    """On the extended chart, since a good team against a bad one would run off the published one."""
    return replace(average, offense=average.offense + offense, defense=average.defense + defense, extended=True)


def with_home_ice(
    average: FastscoreCard, options: FastscoreOptions, steps: int
) -> tuple[FastscoreCard, FastscoreOptions]:
    """Ratings know nothing of home ice, so it takes a house rule. One that the user chose stands."""
    chosen = options.home_ice or options.home_edge is not UNSET
    return average, options if chosen or not steps else replace(options, home_edge=steps)


def newcomer_card(league: Sequence[FastscoreCard]) -> FastscoreCard:
    offense = round(sum(card.offense for card in league) / len(league))
    defense = round(sum(card.defense for card in league) / len(league))
    return replace(league[0], offense=offense - NEWCOMER_ROWS, defense=defense + NEWCOMER_ROWS, clutch=False)


@cache
def chart_goals(
    visitor_rating: int, home_rating: int, overtime: Overtime, extended: bool = False
) -> tuple[float, float]:
    """The goals that each side expects from a whole game at these ratings."""
    visitor, home = (
        FastscoreCard(season=Season(NHL, 0), team="", offense=rating, defense=0, extended=extended or UNSET)
        for rating in (visitor_rating, home_rating)
    )
    scores = score_chances(visitor, home, Conditions(overtime), HouseRules()).items()
    return sum(score[0] * chance for score, chance in scores), sum(score[1] * chance for score, chance in scores)


def goal_range(overtime: Overtime, card: FastscoreCard | None = None) -> tuple[float, float]:
    """A team's goals a game when both sides are on the bottom row of the card's chart, and when on the top one."""
    extended = card is not None and is_extended(card)
    fewest, most = (sum(chart_goals(row, row, overtime, extended)) / 2 for row in chart_ends(extended=extended))
    return fewest, most


def rating_for(goals: float, overtime: Overtime) -> float:
    """The rating that gives so many goals a game, taking the chart as a straight line that runs on past its ends."""
    fewest, most = goal_range(overtime)
    return chart_ends()[1] * (goals - fewest) / (most - fewest)
