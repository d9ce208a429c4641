import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rinkside.api.tournament import play_tournament, tournament_odds

THREE = "DET@2007-08 DET@2019-20 CHI@2012-13"


def seeded(rinkside):
    return [row["team"] for row in sorted(rinkside("standings --format json").rows, key=lambda r: r["playoff_seed"])]


def test_one_season_is_seeded_as_its_table_and_stored_with_a_seasons_columns(rinkside):
    drawn = rinkside("tournament ladder 2021-22 --seed 7").out
    assert max(map(len, drawn.splitlines()[:-1])) <= 80
    assert drawn.count("──┤") == 30
    assert seeded(rinkside) == [row["team"] for row in rinkside("standings --real 2021-22 --format json").rows]
    rinkside("replay 2021-22 --seed 7")
    for table in ("games", "standings", "bracket"):
        ours, theirs = (
            pq.read_schema(f"outputs/{kind}2021-22-simple-seed7/{table}.parquet") for kind in ("ladder-", "")
        )
        assert ours == theirs


def test_mixed_seasons_are_seeded_by_points_percentage_and_one_club_stays_distinct(rinkside):
    # Chicago's 77 points came in 48 games, and Detroit's 115 in 82.
    assert "DET@2019-20" in rinkside(f"tournament full {THREE} --seed 1 --best-of 7").out
    assert seeded(rinkside) == ["CHI@2012-13", "DET@2007-08", "DET@2019-20"]
    first = rinkside("playoffs --format json").rows[0]
    assert {first["winner_name"], first["loser_name"]} == {"2007-08 Detroit Red Wings", "2019-20 Detroit Red Wings"}
    every, club = rinkside("games --format json").rows, rinkside("games --team Detroit --format json").rows
    assert club == every
    one = rinkside("games", "--team", "red wings@2019-20", "--format", "json").rows
    assert one == [game for game in every if "DET@2019-20" in (game["visitor"], game["home"])]
    assert "No team" in rinkside("games --team Boston", fails=True).err


def test_the_order_of_naming_and_repeats_change_nothing(rinkside):
    first = rinkside(f"tournament random {THREE} --seed 4 --format json")
    again = rinkside("tournament random chicago@2012-13,DET@2019-20 DET@2007-08 DET@20072008 --seed 4 --format json")
    assert again.rows == first.rows
    assert "already stored" in again.err


def test_mixed_seasons_take_the_historical_modifier_and_the_folder_keeps_it(rinkside):
    Path("chart.csv").write_text("season,opponent,modifier\n2007-08,2021-22,7\n2021-22,2007-08,-5\n", encoding="utf-8")
    rinkside("tournament full DET@2007-08 COL@2021-22 --seed 1 --modifiers chart.csv --name mine")
    shutil.copytree("outputs/mine", "elsewhere/copy")
    sheet = rinkside("games --sheet --out elsewhere").out
    assert " +7 " in sheet and " -5 " in sheet
    assert "Verified" in rinkside("verify --out elsewhere").out


@pytest.mark.parametrize("span", ["2003-04..2007-08", "2003-04 2007-08"])
def test_champions_are_the_real_ones_and_missing_seasons_are_named(rinkside, span):
    outcome = rinkside(f"tournament full --champions {span} --seed 1")
    assert set(seeded(rinkside)) == {"TBL@2003-04", "CAR@2005-06", "ANA@2006-07", "DET@2007-08"}
    assert "2004-05" not in outcome.err  # the lockout had no champion to miss
    assert "playoffs for 2026-27" in rinkside("tournament full --champions 2024-25..2026-27 --seed 1").err


@pytest.mark.parametrize("span", ["2020-21..2021-22", "2020-21:2021-22", "2021-22..2020-21", "2020-21,2021-22"])
def test_a_range_enters_every_team_of_its_seasons(span):
    assert len(play_tournament("full", span, seed=1)) == 31 + 32 - 1


def test_a_season_with_no_results_is_seeded_by_its_cards(rinkside):
    outcome = rinkside("tournament full 2002-03 --seed 1")
    assert "strength of their cards" in outcome.err and "Fastscore" in outcome.out
    order = seeded(rinkside)
    assert order.index("OTT") < 4 and order.index("CAR") > 25


def test_verify_finds_a_changed_score(rinkside):
    rinkside(f"tournament full {THREE} --seed 1 --events --name mine")
    assert "Verified" in rinkside("verify").out
    path = Path("outputs/mine/games.parquet")
    table = pq.read_table(path)
    goals = pa.array([40] * len(table), table["home_goals"].type)
    pq.write_table(table.set_column(table.column_names.index("home_goals"), "home_goals", goals), path)
    assert "home_goals 40" in rinkside("verify", fails=True).err


@pytest.mark.parametrize("name", ["contest.json", "modifiers.json", "cards.csv", "games.parquet"])
def test_a_damaged_file_is_named(rinkside, name):
    rinkside("tournament full COL@2021-22 TBL@2021-22 --seed 1 --name mine")
    Path("outputs/mine", name).write_text("{", encoding="utf-8")
    assert name in rinkside("standings", fails=True).err


def test_the_python_odds_add_up_to_one():
    odds = tournament_odds("ladder", ["COL@2021-22", "TBL@2021-22", "ARI@2021-22"], runs=50, seed=1).to_pylist()
    assert sum(row["champion"] for row in odds) == pytest.approx(1)
    assert {row["team"]: row["final"] for row in odds}["COL"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("2021-22", "full, ladder, random or league"),
        ("lader 2021-22", 'Did you mean "ladder"'),
        ("full", "Name who plays"),
        ("full 2021", "is not a season"),
        ("full 2004-05", "There was no 2004-05 season"),
        ("full 2027-28", "no schedule for 2027-28"),
        ("full 2027-28..2029-30", "no schedule for 2027-28 to 2029-30"),
        ("full --champions 2027-28..2029-30", "no finished playoffs for 2027-28 to 2029-30"),
        ("full wha:1974-75..nhl:1980-81", "one league to another"),
        ("full COL@2021-22 colorado@2021-22", "It takes two teams"),
        ("full COL TBL", "Add --season"),
        ("full 2021-22 --best-of 4", "odd number"),
        ("full 2021-22 --best-of 0", "--best-of cannot be 0"),
        ("full 2021-22 --redeal", "tournament random"),
        ("full 2021-22 --runs 0", "--runs cannot be 0"),
        ("full 2021-22 --runs 5 --run 2", "one or the other"),
        ("full 2021-22 --name ../up", "cannot name a replay"),
    ],
)
def test_a_mistake_gets_its_cause_and_remedy_and_stores_nothing(rinkside, arguments, message):
    assert message in rinkside(f"tournament {arguments}", fails=True).err
    assert not list(Path().rglob("manifest.json"))


def test_a_league_known_only_by_its_totals_is_seeded_by_their_records(rinkside):
    teams = '{ code = "A", name = "Ajax" }, { code = "B", name = "Brock" }, { code = "C", name = "Cobourg" }'
    Path("pond.toml").write_text(f'code = "pond"\nteams = [{teams}]\n', encoding="utf-8")
    totals = "team,GP,GF,GA,W,L\nA,20,90,40,10,10\nB,20,55,70,11,9\nC,20,45,80,9,11\n"
    Path("totals.csv").write_text(totals, encoding="utf-8")
    played = rinkside("tournament full 2024-25 --league pond.toml --cards totals.csv --seed 1")
    assert seeded(rinkside) == ["B", "A", "C"]
    assert "strength" not in played.err
