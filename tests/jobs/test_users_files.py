"""What a user puts in a replay's folder stays there, unchanged, whatever becomes of the replay."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ODDS = "odds 2012-13 --runs 10 --seed 1 --name mine"
SEASON = "replay 2012-13 --seed 1 --through 2013-02-01 --manual EDM --name mine"
CUP = "tournament full 2012-13 --seed 1 --name mine"


def put_files(folder):
    (folder / "scans" / "empty").mkdir(parents=True)
    (folder / "notes.txt").write_text("Game 7!", encoding="utf-8")
    for name in ("mine.parquet", "scans/games.parquet", "turns.parquet"):
        pq.write_table(pa.table({"replay": ["my own word"]}), folder / name)
    (folder / "notes.txt").chmod(0o444)
    return users_files(folder)


def users_files(folder):
    assert (folder / "scans" / "empty").is_dir()
    paths = {name: folder / name for name in ("notes.txt", "mine.parquet", "scans/games.parquet", "turns.parquet")}
    return {name: (path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_mode) for name, path in paths.items()}


def forget_file_list(folder):
    """Release 1 wrote no list of files."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    del manifest["files"]
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize(
    ("first", "then"),
    [
        (ODDS, ODDS),
        (f"{ODDS} --keep games", f"{ODDS} --keep games --luck"),
        (ODDS, f"{SEASON} --force"),
        (SEASON, "record mine --roll"),
        (SEASON, "replays rename mine ours"),
        (f"{ODDS} --keep standings", "replays rename mine ours"),
        (CUP, f"{CUP} --best-of 3 --force"),
    ],
)
def test_a_users_files_stay_as_they_are(rinkside, first, then, listed):
    rinkside(first)
    before = put_files(Path("outputs/mine"))
    if not listed:
        forget_file_list(Path("outputs/mine"))
    rinkside(then)
    assert users_files(Path("outputs/ours" if "rename" in then else "outputs/mine")) == before


def test_they_stay_on_a_disk_without_hard_links(rinkside, monkeypatch):
    def refuse(*arguments, **keywords):
        raise PermissionError

    rinkside(SEASON)
    before = put_files(Path("outputs/mine"))
    monkeypatch.setattr("os.link", refuse)
    rinkside("replays rename mine ours")
    assert users_files(Path("outputs/ours")) == before


def test_odds_asked_again_keep_the_report_and_drop_their_own_old_tables(rinkside):
    rinkside(f"{ODDS} --luck")
    (report := Path("outputs/mine/report.html")).write_text("<p>Odds</p>", encoding="utf-8")
    rinkside(ODDS)
    assert report.exists() and not Path("outputs/mine/luck.parquet").exists()


def test_a_users_file_with_a_name_that_the_replay_needs_stops_it(rinkside):
    rinkside(ODDS)
    (luck := Path("outputs/mine/luck.parquet")).write_bytes(b"mine")
    assert "luck.parquet is yours" in rinkside(f"{ODDS} --luck", fails=True).err
    assert luck.read_bytes() == b"mine"


def test_deleting_a_replay_puts_the_users_files_aside(rinkside):
    rinkside(CUP)
    before = put_files(Path("outputs/mine"))
    said = rinkside("replays delete mine").err
    (kept,) = Path("outputs/.rinkside/kept").iterdir()
    assert users_files(kept) == before and str(kept) in said and not (kept / "games.parquet").exists()


def test_force_says_what_it_replaced(rinkside):
    rinkside("replay 2021-22 --seed 7 --name mine")
    Path("outputs/mine/notes.txt").touch()
    said = rinkside(f"{CUP} --force").err
    assert 'Replaced "mine", which was a season (2021-22, Simple Seasons, seed 7, won by Pittsburgh Penguins)' in said
    assert "stays: notes.txt" in said


def test_force_takes_a_default_name_from_another_season_but_not_from_another_tournament(rinkside):
    for line in ("replay 2012-13 --seed 1", "tournament full 2012-13 --seed 1"):
        rinkside(line)
        rinkside(f"{line} --events --force")
    assert sorted(row["kind"] for row in rinkside("replays --format json").rows) == ["season", *["tournament"] * 2]
