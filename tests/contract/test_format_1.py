"""A workspace that the first release stored opens whole. Never remake format-1.zip.

It was made from docs/examples/lakes.toml and the three games of RESULTS, by:

    schedule lakes.toml --games 6 --seed 1
    ingest results.csv --league lakes --season 2026-27
    cards lakes:2026-27
    replay lakes:2025-26 --seed 1 --engine fastscore --clutch --events --name finished
    replay lakes:2025-26 --seed 2 --manual DUL --name by-hand, then record 9-0, 9-1 --correct and --undo
    odds lakes:2025-26 --runs 100 --seed 1 --name chances
    tournament ladder lakes:2025-26 --best-of 3 --seed 1 --name ladder
    war lakes:2025-26 --players human,computer --turns 4 --seed 1 --name duel, left after one turn
"""

import io
import shutil
from hashlib import sha256
from pathlib import Path

import pyarrow.parquet as pq
import pytest

RESULTS = [
    ("2026-10-10", "DUL", 3, "MQT", 2, "overtime"),
    ("2026-10-11", "SOO", 1, "TBY", 4, "regulation"),
    ("2026-10-12", "ERI", None, "KGN", None, None),
]


@pytest.fixture(autouse=True)
def stored_workspace(own_folder):
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), "outputs")


def test_its_league_and_schedules_are_whole(rinkside):
    columns = ("date", "visitor", "visitor_goals", "home", "home_goals", "decided_in")
    games = rinkside("games --real lakes:2026-27 --format json").rows
    assert [tuple(game[column] for column in columns) for game in games] == RESULTS
    assert len(rinkside("games --real lakes:2025-26 --format json").rows) == 8 * 6 / 2
    assert "3 for a win" in rinkside("rules lakes:2025-26").out


@pytest.mark.parametrize("name", ["finished", "by-hand", "ladder", "duel"])
def test_each_replay_shows_what_was_stored_and_plays_again_the_same(rinkside, name):
    stored = pq.read_table(f"outputs/{name}/games.parquet", columns=["game_id", "home_goals", "dice"]).to_pylist()
    shown = rinkside(f"games {name} --format json").rows
    assert [{column: row[column] for column in stored[0]} for row in shown] == stored
    rinkside(f"verify {name}")


def test_a_replay_by_hand_keeps_its_history_and_goes_on(rinkside):
    history = rinkside("record by-hand --history --format json").rows
    scores = [(row["action"], row["visitor_goals"], row["home_goals"]) for row in history]
    assert scores == [("enter", 9, 0), ("enter", 9, 1), ("undo", 9, 0)]
    assert rinkside("advance by-hand --format json").rows
    rinkside("verify by-hand")


def test_a_game_of_war_is_resumed(rinkside, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 10))
    rinkside("war --resume duel")
    assert len(pq.read_table("outputs/duel/turns.parquet")) >= 4


def test_its_odds_and_views_open_in_their_new_place(rinkside):
    (total,) = rinkside("sql 'SELECT sum(champion) AS titles, max(runs) AS runs FROM odds' --format json").rows
    assert total == {"titles": pytest.approx(1), "runs": 100}
    rinkside("report chances")


@pytest.mark.parametrize(("engine", "digest"), [("simple", "33351f9c2abfb011"), ("fastscore", "d9bc96dd9a2c7df2")])
def test_a_seed_still_gives_the_season_that_it_first_gave(rinkside, engine, digest):
    rinkside(f"replay 2021-22 --seed 7 --engine {engine}")
    games = [(row["game_id"], row["visitor_goals"], row["home_goals"]) for row in rinkside("games --format json").rows]
    assert sha256(repr(games).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    "line",
    [
        "replay lakes:2025-26 --seed 1 --engine fastscore --clutch --events --name finished",
        "replay lakes:2025-26 --seed 2 --manual DUL --name by-hand",
        "tournament ladder lakes:2025-26 --best-of 3 --seed 1 --name ladder",
    ],
)
def test_the_command_that_made_a_replay_still_finds_it(rinkside, line):
    assert "already stored" in rinkside(line).err


def test_the_command_that_made_the_odds_still_makes_them(rinkside):
    before = pq.read_table("outputs/chances/odds.parquet")
    rinkside("odds lakes:2025-26 --runs 100 --seed 1 --name chances")
    assert pq.read_table("outputs/chances/odds.parquet", columns=before.column_names) == before
