from collections import Counter

import pytest
from msgspec.structs import replace

from rinkside.errors import RulesError
from rinkside.league.eras.files import read_league
from tests.history import SHARED, needs_shared
from tests.made_up import LAKES, era

FOUR = 'code = "x"\nteams = [{code = "A"}, {code = "B"}, {code = "C"}, {code = "D"}]\n'


def steps(*semifinals):
    """One-game playoffs whose final is between the winners of the steps `a` and `b`."""
    tables = ", ".join(f"{{ {step}, play = 1 }}" for step in (*semifinals, 'id = "final", teams = ["a", "b"]'))
    return f"playoffs.steps = [{tables}]"


def test_a_file_can_start_from_an_nhl_season_and_change_one_thing():
    rules = read_league('code = "three"\nextends = "2021-22"\npoints = { win = 3, overtime_win = 2 }', "f").rules(2021)
    nhl = era("2021-22")
    assert rules.points == replace(nhl.points, win=3)
    assert (rules.teams, rules.overtime, rules.tiebreaks, rules.playoffs) == (
        nhl.teams,
        nhl.overtime,
        nhl.tiebreaks,
        nhl.playoffs,
    )


def test_a_variant_of_an_nhl_season_has_its_schedule_and_real_results(rinkside, tmp_path):
    (tmp_path / "three.toml").write_text(
        'code = "three"\nextends = "2021-22"\npoints = { win = 3, overtime_win = 2 }', encoding="utf-8"
    )
    assert {row["games"] for row in rinkside("replay 2021-22 --league three.toml --seed 1 --format json").rows} == {82}
    points = {row["team"]: row["points"] for row in rinkside("standings --real three:2021-22 --format json").rows}
    assert points["FLA"] == 122 + 42  # a point more for each regulation win


@pytest.mark.parametrize(
    ("toml", "fragments"),
    [
        ('overtime = { format = "sudden" }', ["overtime.format", '"sudden"', "sudden_death, unlimited"]),
        ("overtime = { shootot = true }", ['"overtime.shootot"', 'Did you mean "shootout"']),
        ('tiebreaks = ["points", "goal_diff"]', ["tiebreaks[1]", 'Did you mean "goal_difference"', "regulation_wins"]),
        ("tiebreaks = []", ["tiebreaks", "length"]),
        ('points = { win = "two" }', ["points.win", "a whole number"]),
        ("tiebrakes = []", ['"tiebrakes"', 'Did you mean "tiebreaks"']),
        ('divisions = { N = ["A", "B"], S = ["C", "E"] }', ["divisions.S", '"E"', "A, B, C, D"]),
        ('divisions = { N = ["A", "B"], S = ["C"] }', ["divisions", "D must be in one of N, S"]),
        ('divisions = { N = ["A", "B"], S = ["B", "C", "D"] }', ["divisions.S", "in N too"]),
        ('extends = "2004-05"', ["extends", "lockout"]),
        ('[playoffs]\nsteps = [{ id = "last", teams = ["league:1-2"], play = 7 }]', ['id = "final"']),
        ('[playoffs]\nsteps = [{ id = "final", teams = ["leage:1-2"], play = 7 }]', ["teams", 'Did you mean "league"']),
        ('[playoffs]\nsteps = [{ id = "final", teams = ["league:1-3"], play = 7 }]', ["3 teams cannot be paired"]),
        ('[playoffs]\nsteps = [{ id = "final", teams = ["league"], play = 7 }]', ["leaves 2 teams"]),
        ('[playoffs]\nsteps = [{ id = "final", teams = ["league:1-2"], play = 4 }]', ["play", "1, 3, 5, 7"]),
        ('[playoffs]\nsteps = [{ id = "final", teams = ["league:1-2"], play = 3, pattern = "HA" }]', ["pattern"]),
        (
            '[playoffs]\nsteps = [{ id = "final", teams = ["league:1-2"], order = "seed", play = 1 }]',
            ["order", "place"],
        ),
        ('divisions = { N = ["A", "B", "C", "D"], S = [] }', ["divisions", "length"]),
        ('playoffs.steps = [{ id = "final", teams = ["league:1-8"] }]', ['"league:1-8"', "places 1 to 4"]),
        (steps('id = "a", teams = ["league:1-2"]', 'id = "b", teams = ["league:1", "league:3"]'), ["two series"]),
        (
            steps('id = "a", teams = ["league:1-2"], round = 1', 'id = "b", teams = ["league:3-4"], round = 1'),
            ['"final", round', "winners of round 1"],
        ),
        (
            'first_half_ends = 2001-01-01\nplayoffs.steps = [{ id = "final", teams = ["half1:1-3"], play = 1 }]',
            ["3 teams cannot be paired"],
        ),
        ("points = {", ["not valid TOML"]),
        ("games_per_team =\u00a012\n", ["line 3", "games_per_team =", "no-break space"]),
        ("name = \u201cMine\u201d\n", ["line 3", "curly quotes"]),
    ],
)
def test_a_mistake_is_reported_by_file_and_key(toml, fragments):
    with pytest.raises(RulesError) as error:
        read_league(FOUR + toml, "mine.toml")
    for fragment in ("mine.toml", *fragments):
        assert fragment in str(error.value)


def test_endless_overtime_drops_the_shootout_of_the_season_extended():
    league = read_league('code = "x"\nextends = "2021-22"\novertime = { format = "unlimited" }', "f")
    assert not league.rules(2021).overtime.shootout


def test_a_league_cannot_take_the_nhls_code():
    with pytest.raises(RulesError, match="cannot name your league"):
        read_league(FOUR.replace('"x"', '"NHL"'), "mine.toml")


def test_a_league_is_remembered_and_replays_to_a_champion(rinkside):
    first = rinkside("schedule", LAKES, "--seed", 1, "--format", "csv").out
    assert (
        first
        == rinkside("schedule lakes --seed 1 --format csv").out
        != rinkside("schedule lakes --seed 2 --format csv").out
    )
    table = rinkside("replay lakes:2025-26 --seed 1 --format json").rows
    assert [row["games"] for row in table] == [28] * 8
    assert [row["round"] for row in rinkside("playoffs --format json").rows] == [1, 1, 2, 2, 3]


def test_league_says_whose_season_is_meant_on_every_command(rinkside):
    rinkside("schedule", LAKES, "--seed", 1)
    table = rinkside("replay --league lakes --seed 1 --format json").rows
    assert rinkside("standings 2025-26 --league lakes --format json").rows == table
    assert 'Did you mean "lakes"' in rinkside("replay laks:2025-26", fails=True).err


def test_a_generated_split_season_has_two_equal_halves(rinkside, tmp_path):
    (tmp_path / "x.toml").write_text(f"{FOUR}first_half_ends = 2025-12-31", encoding="utf-8")
    games = rinkside("schedule x.toml --season 2025-26 --seed 1 --format json").rows
    assert Counter(game["date"] <= "2025-12-31" for game in games) == {True: 12, False: 12}


def test_a_team_may_have_a_number_for_its_name(rinkside, tmp_path):
    teams = '[{ code = "67", name = "Ottawa 67s" }, { code = "76", name = "Spirit of 76" }]'
    (tmp_path / "x.toml").write_text(f'code = "x"\nteams = {teams}', encoding="utf-8")
    rinkside("schedule x.toml --season 2025-26 --seed 1")
    rinkside("replay x:2025-26 --seed 1 --manual 67 --name mine")
    rinkside("record mine 67 3 76 2")
    rinkside("record Spirit of 76 1 Ottawa 67s 4")
    assert [(row["team"], row["goals_for"]) for row in rinkside("standings --format json").rows] == [
        ("67", 7),
        ("76", 3),
    ]


def test_a_generated_schedule_never_quietly_replaces_a_real_one(rinkside):
    assert "--replace" in rinkside("schedule nhl --season 2021-22 --seed 1", fails=True).err


@needs_shared
def test_the_pwhls_2024_25_table(rinkside):
    rinkside("ingest", SHARED / "inputs" / "pwhl-2023-26-results.csv", "--league", "pwhl")
    table = rinkside("standings --real pwhl:2024-25 --format json").rows
    points = [("MTL", 53), ("TOR", 48), ("OTT", 44), ("MIN", 44), ("BOS", 44), ("NY", 37)]
    assert [(row["team"], row["points"]) for row in table] == points
    assert [(row["regulation_wins"], row["tiebreak"]) for row in table[2:5]] == [
        (wins, "regulation_wins") for wins in (12, 10, 9)
    ]
