"""Fits Fastscore ratings to a season's totals. They follow goals alone; a star marks a record that beat them."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from rinkside.games.engines.fastscore.chart import TOP_ROW
from rinkside.games.engines.fastscore.rules import OVERTIME_DROP, FastscoreCard
from rinkside.league.rules import Overtime, Rules
from rinkside.ratings.engines.fastscore import chart_goals, rating_for
from rinkside.ratings.search import Cost, Expect, Floats, Schedule, Search, Whole, squares
from rinkside.ratings.totals import Fixtures, Totals, league_totals, predicted_share

# Misses that cost the same.
GOALS_MISS = 0.03  # of a team's goals for, or against
# Of its share of the goals in its games. Where the chart cannot give enough goals, this keeps the teams in order.
GOAL_SHARE_MISS = 0.008
LEAGUE_GOALS_MISS = 0.003
RATING_LEEWAY = 2.5  # rows from the first guess, which stops a rating from running away off the chart

# A star takes this much more of the points than the goals predict: about six points in 82 games.
CLUTCH_MARGIN = 0.035
_BOUNDS = (-10, 30)
_LAST_DISTINCT_RATING = TOP_ROW + OVERTIME_DROP


def fit_fastscore(totals: Mapping[str, Totals], fixtures: Fixtures, rules: Rules) -> dict[str, FastscoreCard]:
    """Ratings for each team in `totals`, all of which must have games there and among the fixtures."""
    schedule, league = Schedule.of(sorted(totals), fixtures), league_totals(totals)
    guess = _first_guess(totals, schedule, rules.overtime)
    moves = [(offense, defense) for offense in (-1, 0, 1) for defense in (-1, 0, 1)]
    search = Search(schedule, _expect(schedule), _cost(totals, schedule, guess), moves, [_BOUNDS] * 2)
    return {
        team: FastscoreCard(
            season=rules.season, team=team, offense=offense, defense=defense, clutch=is_clutch(totals[team], league)
        )
        for team, (offense, defense) in zip(schedule.teams, search.run(guess).T.tolist(), strict=True)
    }


def is_clutch(team: Totals, league: Totals) -> bool:
    """Whether a team's record beat its goals. Points are measured against the league's mean, to suit any era."""
    if not league.points:
        return False
    earned = (team.points / team.games) / (2 * league.points / league.games)
    return earned - predicted_share(team) >= CLUTCH_MARGIN


def _first_guess(totals: Mapping[str, Totals], schedule: Schedule, overtime: Overtime) -> Floats:
    """Ratings to start from. An average team's offense and defense are equal, as in the published ratings."""
    league = league_totals(totals)
    goals = league.goals_for / league.games
    scale = min(chart_goals(TOP_ROW, TOP_ROW, overtime)[0] / goals, 1) if goals else 1
    rates = [schedule.per_game(totals, name) * scale for name in ("goals_for", "goals_against")]
    ratings = np.array([[rating_for(rate, overtime) for rate in column] for column in rates])
    return np.asarray(ratings - rating_for(goals * scale, overtime) / 2)


@cache
def _goals_table(overtime: Overtime) -> Floats:
    """Both sides' goals by [visitor's rating, home rating]."""
    ratings = range(_LAST_DISTINCT_RATING + 1)
    return np.array([[chart_goals(visitor, home, overtime) for home in ratings] for visitor in ratings])


def _expect(schedule: Schedule) -> Expect:
    tables = np.array([_goals_table(rule) for rule in schedule.overtimes])

    def expect(visitor: Whole, home: Whole, fixtures: Whole) -> tuple[Floats, Floats]:
        visitor_rating, home_rating = np.clip(visitor + home[::-1], 0, _LAST_DISTINCT_RATING)
        goals = tables[schedule.overtime[fixtures], visitor_rating, home_rating].T
        return goals, goals[::-1]

    return expect


def _cost(totals: Mapping[str, Totals], schedule: Schedule, guess: Floats) -> Cost:
    real = np.maximum([schedule.per_game(totals, name) for name in ("goals_for", "goals_against")], 0.5)
    weights = schedule.games / schedule.games.sum()
    goals = (real[0] * weights).sum()

    def cost(expected: Floats, ratings: Whole) -> Floats:
        misses = (
            *((expected / real[:, None] - 1) / GOALS_MISS),
            (expected[0] / expected.sum(axis=0) - real[0] / real.sum(axis=0)) / GOAL_SHARE_MISS,
            *((ratings - guess[:, None]) / RATING_LEEWAY),
        )
        league_miss = ((expected[0] * weights).sum(axis=-1) / goals - 1) / LEAGUE_GOALS_MISS
        # Past a miss of one, the league's goals pull no harder: they may be out of the chart's reach.
        return np.asarray(squares(np.concatenate(misses, axis=-1)) + np.log1p(league_miss**2))

    return cost
