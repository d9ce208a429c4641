"""The historical modifier, held to its definition and to its purpose."""

from functools import cache
from statistics import fmean

import pytest

from rinkside.games.conditions import Conditions
from rinkside.games.exact import outcome_chances, score_chances
from rinkside.games.house_rules import HouseRules
from rinkside.league.eras.files import built_in_rules
from rinkside.league.rules import NO_OVERTIME, PLAYOFF_OVERTIME
from rinkside.league.seasons import parse_season
from rinkside.ratings.modifiers import AverageTeam
from rinkside.ratings.season import fit_season
from tests.history import needs_shared, real_games

pytestmark = needs_shared


@cache
def cards_of(engine, label):
    season = parse_season(label)
    return list(fit_season(engine, built_in_rules(season), real_games(season)).values())


def visitor_goals(visitors, hosts, modifier):
    conditions = Conditions(NO_OVERTIME, True, modifier)
    games = [score_chances(one, other, conditions, HouseRules()) for one in visitors for other in hosts]
    return fmean(sum(score[0] * chance for score, chance in scores.items()) for scores in games)


@pytest.mark.parametrize("engine", ["simple", "fastscore"])
@pytest.mark.parametrize(("own", "other"), [("1943-44", "1953-54"), ("1953-54", "1943-44")])
def test_no_other_number_comes_nearer_the_midpoint(engine, own, other):
    ours, theirs = cards_of(engine, own), cards_of(engine, other)
    midpoint = (visitor_goals(ours, ours, 0) + visitor_goals(theirs, theirs, 0)) / 2
    nearest = min(range(-8, 9), key=lambda modifier: abs(visitor_goals(ours, theirs, modifier) - midpoint))
    assert AverageTeam(ours).modifier_against(AverageTeam(theirs)) == nearest


@pytest.mark.parametrize("engine", ["simple", "fastscore"])
@pytest.mark.parametrize("labels", [("1983-84", "2020-21"), ("1928-29", "1983-84"), ("1943-44", "2013-14")])
def test_two_seasons_split_their_games_on_neutral_ice(engine, labels):
    first, second = (cards_of(engine, label) for label in labels)
    teams = AverageTeam(first), AverageTeam(second)
    conditions = Conditions(
        PLAYOFF_OVERTIME, True, teams[0].modifier_against(teams[1]), teams[1].modifier_against(teams[0])
    )
    wins = fmean(outcome_chances(one, other, conditions, HouseRules()).visitor_win for one in first for other in second)
    assert 0.45 <= wins <= 0.55
