"""Makes Simple Seasons cards: the keys that they may have, and cards for teams with no results."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, inf, sqrt

from msgspec.structs import replace

from rinkside.games.cards import KEY_CELLS, MOST_KEY_GOALS
from rinkside.games.engines.simple.rules import SimpleCard, SimpleOptions
from rinkside.league.rules import Overtime, Rules
from rinkside.ratings.totals import Fixtures, Totals

FITTED_OPTIONS, FITS_DETAILS = SimpleOptions(), True
MOST_OFFENSE, GOALS_PER_DEFENSE = 120, 0.29
FIELD = range(1)
# The square root of a Poisson count has a spread of 0.5. Real teams play to the score, so they end level more
# often than two Poisson counts do; a narrower key wins back part of that, and the natural 20 restores the tail.
SPREAD = 0.42
MOST_BLANKS = 14
MOST_SUM = 240
# A natural 20 rolls again, so a key that holds 20 goals gives a little over one a game.
GOALS_PER_SUM = 1.05 / KEY_CELLS
GOALS_OFF_THE_KEY = 0.15  # about what H-Ice and overtime add to them
# A new club scores about an eighth less than the league, and allows an eighth more.
NEWCOMER_SCORING, NEWCOMER_DEFENSE = 0.87, 1
# The same in every season: if an era's numbers were higher, its teams would win most overtimes against another's.
# An OT of 7 settles about half of all overtimes, between four-on-four's share and three-on-three's.
LEAGUE_OVERTIME, LEAGUE_SHOOTOUT = 7, 10


def fit(
    totals: Mapping[str, Totals], fixtures: Fixtures, rules: Rules, *, any_scoring: bool = False
) -> dict[str, SimpleCard]:
    from rinkside.ratings.engines.simple_fit import fit_simple

    return fit_simple(totals, fixtures, rules)


def average_card(rules: Rules, goals: float) -> SimpleCard:
    return SimpleCard(
        season=rules.season,
        team="",
        key=_plain_key((goals - GOALS_OFF_THE_KEY) / GOALS_PER_SUM),
        home_ice=3,
        overtime=LEAGUE_OVERTIME,
        shootout=LEAGUE_SHOOTOUT,
        home_defense=0,
        visitor_defense=0,
    )


def stepped(average: SimpleCard, offense: int, defense: int) -> SimpleCard:
    return replace(average, key=_plain_key(sum(average.key) + offense), home_defense=defense, visitor_defense=defense)


def with_home_ice(average: SimpleCard, options: SimpleOptions, steps: int) -> tuple[SimpleCard, SimpleOptions]:
    # H-Ice adds goals, which the key gives back: half a cell's goal for each step, as a team is at home half the time.
    key = _plain_key(sum(average.key) + (average.home_ice - steps) / 2)
    return replace(average, key=key, home_ice=steps), options


def newcomer_card(league: Sequence[SimpleCard]) -> SimpleCard:
    def mean(name: str) -> int:
        return round(sum(int(getattr(card, name)) for card in league) / len(league))

    return replace(
        league[0],
        key=_plain_key(NEWCOMER_SCORING * sum(sum(card.key) for card in league) / len(league)),
        home_ice=mean("home_ice"),
        overtime=mean("overtime"),
        shootout=mean("shootout"),
        home_defense=mean("home_defense") + NEWCOMER_DEFENSE,
        visitor_defense=mean("visitor_defense") + NEWCOMER_DEFENSE + 1,
    )


def goal_range(overtime: Overtime, card: SimpleCard) -> tuple[float, float]:
    return 0, inf


def _plain_key(goal_sum: float) -> tuple[int, ...]:
    blanks = round(KEY_CELLS * exp(-max(goal_sum, 0) * GOALS_PER_SUM))
    return make_key(min(blanks, MOST_BLANKS), round(goal_sum))


def make_key(blanks: int, goal_sum: int) -> tuple[int, ...]:
    """The key that starts with `blanks` zeros and whose cells add up to `goal_sum`, or as near as can be."""
    keys = _ladder(blanks)
    return keys[min(max(goal_sum - sum(keys[0]), 0), len(keys) - 1)]


@cache
def _ladder(blanks: int) -> list[tuple[int, ...]]:
    """Keys from the weakest up. Each has one goal more than the last, in the cell that is most short of it."""
    heights = _cell_heights()
    key = [0] * blanks + [1] * (KEY_CELLS - blanks)
    keys = [tuple(key)]

    def may_rise(cell: int) -> bool:
        """A key never falls, and never skips a number."""
        skips = cell > 0 and key[cell] > key[cell - 1]
        falls = cell < KEY_CELLS - 1 and key[cell] == key[cell + 1]
        return not (skips or falls or key[cell] == MOST_KEY_GOALS)

    while sum(key) < MOST_SUM and (cells := list(filter(may_rise, range(blanks, KEY_CELLS)))):
        key[min(cells, key=lambda cell: sqrt(key[cell] + 0.5) - heights[cell])] += 1
        keys.append(tuple(key))
    return keys


@cache
def _cell_heights() -> list[float]:
    """How far above the middle each cell lies, in square roots of goals."""
    from statistics import NormalDist

    heights = [NormalDist(0, SPREAD).inv_cdf((cell + 0.5) / KEY_CELLS) for cell in range(KEY_CELLS - 1)]
    # The second roll of a natural 20 makes the biggest nights, so the last cell need be no higher than the 19th.
    return [*heights, heights[-1]]
