"""Every key of a league file is honoured or refused."""

import re
from pathlib import Path

import pytest

from rinkside.errors import RulesError
from rinkside.league.eras.audit import audit, idle_keys
from rinkside.league.eras.files import BUILT_IN, built_in_league, read_league

OWN, WHAT_IF = 'code = "x"\nfirst_season = "2020-21"\n', 'code = "x"\nextends = "1978-79"\n'
FINAL = '{ id = "final", teams = ["league:1-2"], play = 1 }'


def own(keys="", team=""):
    return f'{OWN}teams = [{{ code = "A"{team and ", "}{team} }}, {{ code = "B" }}]\n{keys}'


IDLE = [
    (own(team='continues_as = "nhl:MTL@1977-78"'), 'write card = "MTL@1977-78"'),
    (own(team='continues_as = "MTL"'), "not a league and a club"),
    (own(team='continues_as = "nhl:MLT"'), 'never had a club "MLT"'),
    (own(team='continues_as = "ahl:HER"'), 'No league "ahl"'),
    (own(team='card = "MTL"'), "names no season"),
    (own(team='card = "A@x:2020-21"'), "from itself"),
    (own(team='card = "MTL@1976-77", points_percentage = 0.6'), "both a card and a strength"),
    (own(team="goals_for = 3"), "go together"),
    (own(team="points_percentage = 60"), "<= 0.9"),
    (own(team='colors = ["#000000", "#111111", "#222222"]'), "only two"),
    (OWN + 'teams = [{ code = "A" }, { code = "B" }, { code = "C", through = "2010-11" }]', "outside the league's"),
    (OWN + 'teams = [{ name = "A" }, { code = "B" }]', '"teams[0].code" is missing'),
    (own('last_season = "2021-22"\nnewest_season = "2022-23"'), "Keep it or last_season"),
    (own('last_season = "2010-11"'), "before first_season"),
    (own('drop = ["A"]'), "Add extends"),
    (own("neutral = true"), "Add meetings"),
    (own("meetings = 2\ngames_per_team = 8"), "meetings decides"),
    (own('rules = "1976-77"\npoints = { win = 3 }'), "rules sets overtime"),
    (own('rules = "2004-05"'), "rules: There was no 2004-05"),
    (own('strengths = { seed = 1, like = "soon" }'), "strengths.like"),
    ('code = "x"\nteams = ["MTL@1976-77", "EDM@1983-84"]\nstrengths = { seed = 1 }', "none to draw"),
    (own('overtime = { format = "unlimited", shootout = true }'), "never comes to one"),
    (own("overtime = { minutes = 10 }"), "there is no overtime"),
    (own("division_winners_first = true"), "Add both"),
    (own("first_half_ends = 1999-01-01"), "not in the seasons"),
    (own('special_games = [{ date = 2021-01-01, winner = "A", loser = "Z", ruling = "forfeit" }]'), '"Z" is not'),
    (own('awarded_series = [{ winner = "Z", loser = "A" }]'), '"Z" is not'),
    (own('[[eras]]\nonly = "2021-22"\nfrom = "2022-23"'), "only is one season"),
    (own('[[eras]]\nfrom = "2023-24"\nthrough = "2021-22"'), "through is before from"),
    (own('[[eras]]\nonly = "2021-22"\nstopped_after = 2024-01-01'), "not in the seasons"),
    (own(f"[[playoffs]]\nsteps = [{FINAL}]\n[[playoffs]]\nyears = [[2022, 2023]]\nsteps = []"), "narrower one first"),
    (own(f"[[playoffs]]\nyears = [[1990, 1991]]\nsteps = [{FINAL}]"), "no spring from 1990"),
    (own(f'[playoffs]\nrounds = ["Semifinal", "Cup"]\nsteps = [{FINAL}]'), "fewer rounds"),
    (own(f'[playoffs]\nsteps = [{{ id = "spare", teams = ["league"] }}, {FINAL}]'), "no step takes its teams"),
    (own(f'[playoffs]\nsteps = [{{ id = "seeds", teams = ["league"], round = 1 }}, {FINAL}]'), "plays no games"),
    (WHAT_IF + 'drop = ["EDM"]', '"EDM" is not a team of 1978-79'),
    (WHAT_IF + 'drop = ["WSH"]\nteams = [{ code = "WSH", division = "Adams" }]', "is in teams too"),
    (WHAT_IF + 'divisions.Smythe = ["EDM"]', '"EDM" did not play in 1978-79'),
    (WHAT_IF + 'teams = [{ code = "WSH", division = "Patric" }]', 'Did you mean "Patrick"'),
    (WHAT_IF + 'teams = ["EDM@wha:1978-79"]', "EDM@wha:1978-79 must be in one of Adams"),
]


@pytest.mark.parametrize(("text", "said"), IDLE, ids=[said for _, said in IDLE])
def test_a_key_that_would_do_nothing_is_refused(text, said):
    with pytest.raises(RulesError, match=re.escape(said)):
        read_league(text, "x.toml")


def test_a_file_that_the_first_release_stored_still_opens():
    assert len(read_league(IDLE[0][0], "x", stored=True).rules(2020).teams) == 2


def test_continues_as_follows_a_club_by_any_of_its_codes():
    assert read_league(own(team='continues_as = "nhl:HFD"'), "x").rules(2020).by_code["A"].lineage == "nhl:CAR"


def test_keys_that_only_another_command_reads_are_pointed_out(rinkside):
    Path("x.toml").write_text(WHAT_IF + "games_per_team = 20")
    assert "games_per_team does not change it" in rinkside("cards 1978-79 --league x.toml").err


@pytest.mark.parametrize(
    ("keys", "idle"),
    [
        ("points = { win = 3, tie = 1, overtime_loss = 1 }", "points.overtime_loss"),
        (
            'overtime = { format = "sudden_death" }\npoints = { overtime_loss = 1, shootout_win = 1 }',
            "points.shootout_win",
        ),
        ('overtime = { format = "unlimited" }\n[[eras]]\nfrom = "2022-23"\npoints = { tie = 0 }', "points.tie"),
        ("overtime = { shootout = true }\npoints = { overtime_loss = 1 }", None),  # a shootout loss defaults to it
        ("overtime = { shootout = true }\npoints = { tie = 1 }", None),  # the default, which `ingest` writes
        ('points = { shootout_loss = 1 }\n[[eras]]\nfrom = "2022-23"\novertime = { shootout = true }', None),
    ],
)
def test_points_for_an_ending_that_the_rules_lack_are_pointed_out(keys, idle):
    assert [message.split(":")[0] for message in idle_keys(read_league(own(keys), "x"))] == [idle] * bool(idle)


def test_a_note_on_a_club_s_earlier_name_is_shown(rinkside):
    old = '{ code = "A", through = "2020-21", note = "Played outdoors." }'
    new = '{ code = "C", from = "2021-22", franchise = "A", note = "Moved inland." }'
    Path("x.toml").write_text(f'{OWN}teams = [{old}, {new}, {{ code = "B" }}]')
    rows = rinkside("franchises --league x.toml --format json").rows
    assert [row["note"] for row in rows if row["team"] == "C"] == ["Played outdoors. Moved inland."]


def test_a_forecast_does_not_pass_over_a_file_s_cards(rinkside):
    Path("x.toml").write_text('code = "x"\nextends = "2026-27"\nteams = [{ code = "SJS", card = "MTL@1976-77" }]')
    assert "gives its teams cards" in rinkside("replay --league x.toml --forecast", fails=True).err
    odds = rinkside("odds --league x.toml --runs 20 --seed 1 --format json").rows
    assert max(odds, key=lambda row: row["mean_points"])["team"] == "SJS"


@pytest.mark.parametrize("code", BUILT_IN)
def test_the_built_in_leagues_have_no_idle_key(code):
    audit(built_in_league(code), built_in_league)
