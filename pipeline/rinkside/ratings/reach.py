from collections.abc import Mapping

from rinkside.league.rules import Overtime
from rinkside.ratings import accuracy
from rinkside.ratings.engines.fastscore import goal_range
from rinkside.ratings.totals import Totals

chart_range = goal_range


def out_of_reach(totals: Mapping[str, Totals], overtime: Overtime) -> list[str]:
    return accuracy.out_of_reach("fastscore", totals, overtime)
