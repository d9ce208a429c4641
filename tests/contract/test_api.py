"""The public functions do what the commands do."""

import datetime as dt
import json

import pyarrow.parquet as pq
import pytest

import rinkside as api


def as_json(table):
    return json.loads(json.dumps(table.to_pylist(), default=str))


def test_a_replay_holds_the_tables_of_its_folder(tmp_path):
    replay = api.replay_season("2012-13", seed=1, out=tmp_path / "here")
    assert replay.folder == tmp_path / "here" / "2012-13-simple-seed1"
    for name in ("games", "standings", "bracket"):
        assert getattr(replay, name) == pq.read_table(replay.folder / f"{name}.parquet")
    assert replay.champion == replay.bracket["winner"][-1].as_py()
    assert api.open_replay("2012-13", out=tmp_path / "here") == replay


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("standings --on 2013-03-01 --by division", lambda: api.get_standings(on=dt.date(2013, 3, 1), by="division")),
        ("games --team Bruins", lambda: api.get_games(team="Bruins")),
        ("playoffs --real 2012-13 --as-played", lambda: api.get_playoffs(real="2012-13", as_played=True)),
        ("rules wha:1975-76", lambda: api.get_rules("wha:1975-76")),
        ("franchises", api.list_franchises),
        ("seasons", api.list_seasons),
        ("replays", api.list_replays),
        ("verify", api.verify_replay),
        ("schedule pwhl --seed 1", lambda: api.make_schedule("pwhl", seed=1)),
        ("sql 'SELECT count(*) AS n FROM games'", lambda: api.run_sql("SELECT count(*) AS n FROM games")),
    ],
)
def test_a_function_returns_what_its_command_prints(rinkside, command, call):
    api.replay_season("2012-13", seed=1)
    assert as_json(call()) == rinkside(f"{command} --format json").rows


def test_a_replay_by_hand_from_python():
    replay = api.replay_season("2024-25", manual="EDM", seed=3)
    assert (replay.finished, replay.waiting["game_id"].to_pylist()) == (False, ["WPG@EDM-1"])
    with pytest.raises(api.ResultError, match="cannot end level"):
        api.record_result("EDM 2 WPG 2")
    assert len(api.record_result("EDM 3 WPG 2").waiting) == 0
    assert api.advance_replay().waiting["game_id"].to_pylist() == ["CHI@EDM-1"]
    api.rename_replay(replay.name, "mine")
    assert api.get_history("mine")["home_goals"].to_pylist() == [3]
    api.delete_replay("mine")
    assert len(api.list_replays()) == 0
