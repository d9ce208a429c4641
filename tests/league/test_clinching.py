from dataclasses import replace

import pytest

from rinkside.league.clinching import clinch_marks
from rinkside.replay.season import play_season
from tests.made_up import era, even_setup, lakes

IMPLIES = {"p": "p", "z": "pz", "y": "pzy", "x": "pzyx", "e": "e"}


@pytest.mark.parametrize(
    "season", ["1918-19", "1933-34", "1978-79", "1987-88", "2009-10", "2019-20", "2021-22", "lakes"]
)
def test_no_ending_contradicts_a_mark(season):
    setup = even_setup(lakes() if season == "lakes" else era(season), seed=1, games_each=12)
    finished = play_season(setup).regular
    seen = set()
    for share in (0.75, 0.85, 0.95):
        day = finished[int(share * len(finished))].date
        so_far = replace(setup, entered={game.id: game.result for game in finished if game.date < day})
        marks = clinch_marks(play_season(so_far.with_plan(through=finished[0].date.replace(month=1))))
        seen |= set(marks.values())
        for run in range(25):
            rolled_out = replace(so_far, tabletop=replace(setup.tabletop, run=run)).with_plan(playoffs=False)
            ending = clinch_marks(play_season(rolled_out))
            assert all(ending[team] in IMPLIES[mark] for team, mark in marks.items()), (day, run)
    assert seen, "the test proves nothing unless some team was marked"


def test_a_runaway_leader_clinches_and_a_cellar_team_is_out_before_the_end(rinkside):
    marks = {
        row["team"]: row["clinched"] for row in rinkside("standings --real 2022-23 --on 2023-04-01 --format json").rows
    }
    assert (marks["BOS"], marks["CBJ"], marks["FLA"]) == ("p", "e", None)
