"""What Fastscore's chart can give, and which teams scored or allowed more, or less."""

from collections.abc import Mapping
from functools import cache

from rinkside.games.cards import FastscoreCard
from rinkside.games.chart import TOP_ROW
from rinkside.games.conditions import Conditions
from rinkside.games.exact import score_chances
from rinkside.games.house_rules import HouseRules
from rinkside.league.rules import Overtime
from rinkside.league.seasons import NHL, Season
from rinkside.ratings.totals import Totals


@cache
def chart_goals(visitor_rating: int, home_rating: int, overtime: Overtime) -> tuple[float, float]:
    """The goals that each side expects from a whole game at these ratings."""
    visitor, home = (
        FastscoreCard(season=Season(NHL, 0), team="", offense=rating, defense=0)
        for rating in (visitor_rating, home_rating)
    )
    scores = score_chances(visitor, home, Conditions(overtime), HouseRules()).items()
    return sum(score[0] * chance for score, chance in scores), sum(score[1] * chance for score, chance in scores)


def chart_range(overtime: Overtime) -> tuple[float, float]:
    """A team's goals a game when both sides are on the bottom row, and when both are on the top one."""
    return sum(chart_goals(0, 0, overtime)) / 2, sum(chart_goals(TOP_ROW, TOP_ROW, overtime)) / 2


def rating_for(goals: float, overtime: Overtime) -> float:
    """The rating that gives so many goals a game, taking the chart as a straight line that runs on past its ends."""
    fewest, most = chart_range(overtime)
    return TOP_ROW * (goals - fewest) / (most - fewest)


def out_of_reach(totals: Mapping[str, Totals], overtime: Overtime) -> list[str]:
    """The teams whose goals a game, for or against, lie beyond the chart's top or bottom row."""
    fewest, most = chart_range(overtime)
    return [
        team
        for team, own in sorted(totals.items())
        if own.games and not all(fewest <= goals / own.games <= most for goals in (own.goals_for, own.goals_against))
    ]
