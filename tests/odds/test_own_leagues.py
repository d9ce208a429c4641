"""Made-up leagues with few games and few goals, so that ties run deep, under any points, chain and bracket."""

import datetime as dt
from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rinkside.errors import CardError, RulesError
from rinkside.league.rules import Deduction, Overtime, Points, Team, Tiebreak
from rinkside.odds.batch.model import compile_season
from rinkside.odds.batch.season import Batch
from tests.odds.seasons import OPENING_DAY, assert_same_seasons, replay_run, small_setup

STEPS = get_args(Tiebreak)


def aligned_teams(*, outsiders=False):
    """Two conferences of two divisions, listed out of the order of their codes."""
    teams = [
        Team(code, f"Team {code}", conference=f"C{place // 6}", division=f"D{place // 3}")
        for place, code in enumerate("KBHAELCJGDIF")
    ]
    guests = [
        Team("AA", "Tourists", conference="C0", division="D0", touring=True),
        Team("BB", "Folded", conference="C1", division="D3", folded=True),
    ]
    return (*teams, *(guests if outsiders else ()))


def formats(order, length):
    final = {"id": "final", "order": order, "play": length}
    return [
        None,
        [{"id": "final", "teams": ["league:2"]}],
        [{"id": "final", "teams": ["league:1-5"], "play": "round-robin"}],
        [final | {"teams": ["half1:1", "half2:1"]}],
        [
            {"id": "pool", "teams": ["half1:1-2", "half2:1-2", "league"], "take": 4, "order": order},
            {"id": "semifinal", "teams": ["pool"], "play": length, "choose": 1, "pattern": "neutral"},
            final | {"teams": ["semifinal"], "order": "pool"},
        ],
        [
            {"id": "leaders", "per": "conference", "teams": ["division:1"], "order": order},
            {"id": "wild", "per": "conference", "teams": ["division:2-"], "order": order, "take": 2},
            {"id": "seeds", "per": "conference", "teams": ["leaders", "wild:1"]},
            {"id": "first", "per": "conference", "teams": ["leaders", "wild"], "play": length},
            {"id": "second", "per": "conference", "teams": ["first"], "order": "seeds", "play": 1},
            final | {"teams": ["second"]},
        ],
        [
            {"id": "first", "teams": ["league:1-8"], "order": order, "choose": 3, "play": length},
            {"id": "second", "teams": ["first"], "order": order, "choose": 1, "play": 1},
            final | {"teams": ["second"]},
        ],
        [
            {"id": "top", "teams": ["league:1-7"]},
            {"id": "groups", "per": "division", "teams": ["top"], "play": "round-robin"},
            {"id": "best", "teams": ["groups"], "order": order, "take": 4, "play": length},
            final | {"teams": ["best"]},
        ],
    ]


@st.composite
def leagues(draw):
    order = draw(st.sampled_from(["record", "place", "group-record", "odd-even", "listed"]))
    worths = st.integers(0, 3) | st.just(100)
    return small_setup(
        engine=draw(st.sampled_from(["simple", "fastscore"])),
        seed=draw(st.integers(0, 1000)),
        teams=aligned_teams(outsiders=draw(st.booleans())),
        meetings=draw(st.sampled_from([(1,), (0, 1), (0, 1, 1, 3), (1, 2)])),
        most_goals=draw(st.sampled_from([0, 1, 3])),
        steps=draw(st.sampled_from(formats(order, draw(st.sampled_from([1, 3, "goals"]))))),
        tiebreaks=tuple(draw(st.lists(st.sampled_from(STEPS), min_size=1, max_size=7))),
        points=Points(draw(st.integers(1, 3)), *(draw(worths) for _ in range(6))),
        overtime=Overtime(draw(st.sampled_from(["none", "sudden_death", "full_period"])), draw(st.booleans())),
        deductions=tuple(draw(st.lists(st.builds(Deduction, st.sampled_from("ABK"), st.integers(1, 30)), max_size=3))),
        division_winners_first=draw(st.booleans()),
        first_half_ends=OPENING_DAY + dt.timedelta(days=10),
    )


@settings(max_examples=100)
@given(leagues())
def test_any_league_is_the_same_in_the_kernel(setup):
    assert_same_seasons(setup, range(5))


@pytest.mark.parametrize("step", STEPS)
def test_each_step_breaks_ties_of_three_and_more_the_same(step):
    first = "regulation_wins" if step.startswith("points") else "points"
    setup = small_setup(teams=aligned_teams(), meetings=(1, 2, 3, 4), most_goals=1, tiebreaks=(first, step))
    ties = [tie for state in assert_same_seasons(setup, range(15)) for tie in state.standings.league.ties]
    assert any(len(tie.teams) >= 3 and step in tie.decided_by.values() for tie in ties)


def test_ties_go_down_the_whole_of_the_modern_chain():
    chain = ("points", "regulation_wins", "wins", "head_to_head", "goal_difference", "goals_for")
    setup = small_setup(
        teams=aligned_teams(), meetings=(0, 0, 2), most_goals=1, tiebreaks=chain, overtime=Overtime("sudden_death")
    )
    deciders = Counter(
        step for each in assert_same_seasons(setup, range(60)) for step in each.standings.tiebreaks.values()
    )
    assert set(deciders) == {*chain[1:], "unbroken"}


def test_a_chain_too_wide_for_one_sort_key_is_the_same():
    chain = ("fewer_games", "points_percentage", "goals_for", "goal_difference", "fewer_goals_against", "wins")
    setup = small_setup(meetings=(40, 70), tiebreaks=chain, points=Points(100, 67, 51, 1, 33, 7), most_goals=15)
    assert_same_seasons(setup, range(2))


def test_a_bracket_that_fits_only_some_tables_is_refused_as_a_replay_refuses_it():
    steps = [
        {"id": "best", "teams": ["league:1-4"]},
        {"id": "semifinal", "per": "conference", "teams": ["best"], "play": 1},
        {"id": "final", "teams": ["semifinal"], "play": 1},
    ]
    setup = small_setup(teams=aligned_teams(), meetings=1, steps=steps)
    with pytest.raises(RulesError, match=r'"semifinal": in some runs 3 teams cannot be paired'):
        Batch(compile_season(setup), range(30))
    with pytest.raises(RulesError, match="3 teams cannot be paired"):
        for run in range(30):
            replay_run(setup, run)


def test_a_team_without_a_card_is_named():
    setup = small_setup()
    cards = {team: card for team, card in setup.tabletop.cards.items() if team != "C"}
    with pytest.raises(CardError, match="C has no card"):
        compile_season(replace(setup, tabletop=replace(setup.tabletop, cards=cards)))
