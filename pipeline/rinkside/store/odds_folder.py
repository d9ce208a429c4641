"""A run of odds as a folder: its tables, and the inputs that made them. Loading one does not need the kernel."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import pyarrow as pa

from rinkside.errors import ReplayError
from rinkside.league.results import Game, Result
from rinkside.league.rules import Rules
from rinkside.replay.season import Setup
from rinkside.spreadsheet_text import guard
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.folders.inputs import read_input, read_setup, write_files
from rinkside.store.folders.manifest import Manifest, read_manifest, to_json
from rinkside.store.parquet import read_table, write_table
from rinkside.tables.odds import OTHER_TABLES, shared_table
from rinkside.tables.season import game_rows
from rinkside.tables.table import Row, Table

KNOWN = "known.json"  # the results that were entered, or carried over from a replay, by game id
_ALWAYS = ("odds", "points", "ranks")
_RESULT_COLUMNS = (
    "date",
    "stage",
    "visitor",
    "visitor_goals",
    "home",
    "home_goals",
    "decided_in",
    "overtimes",
    "ruling",
)


@dataclass(frozen=True)
class StoredOdds:
    """`tables` has the rows of odds, points and ranks, and of found, worth and luck if they were asked for."""

    folder: Path
    manifest: Manifest
    setup: Setup
    tables: Mapping[str, list[Row]]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def runs(self) -> int:
        return int(self.manifest.details["runs"])

    @property
    def rounds(self) -> list[int]:
        return self.rules.playoffs.rounds if self.rules.playoffs else []

    def columns(self, table: str) -> Table:
        return shared_table(table, [self.rounds])

    def kept(self, table: str) -> pa.Table:
        """Every run's standings or games, all in memory."""
        files = (self.folder / table).glob("first_run=*/*.parquet")
        return pa.concat_tables(map(read_table, sorted(files, key=lambda file: int(file.parent.name.split("=")[1]))))


def write_odds(draft: Path, odds: StoredOdds, inputs: dict[str, bytes]) -> None:
    write_files(draft, inputs)
    if odds.setup.entered:
        (draft / KNOWN).write_bytes(to_json(dict(odds.setup.entered)))
    for name, rows in odds.tables.items():
        write_table(draft / f"{name}.parquet", odds.columns(name).arrow(rows))


def results_csv(games: Iterable[Game]) -> bytes:
    """Played games as a file that `replay --results` reads."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _RESULT_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {side: guard(row[side]) for side in ("visitor", "home")} for row in game_rows(games, {}))
    return text.getvalue().encode()


def write_partitions(draft: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)


def load_odds(folders: ReplayFolders, folder: Path) -> StoredOdds:
    with folders.locked():
        manifest = read_manifest(folder)
        if manifest.kind != "odds" or "runs" not in manifest.details:
            raise ReplayError(f'"{folder.name}" is not a run of odds. `rinkside replays` lists what is stored.')
        setup, _ = read_setup(folder, manifest)
        if (folder / KNOWN).exists():
            known = read_input(folder / KNOWN, lambda text: msgspec.json.decode(text, type=dict[str, Result]))
            setup = replace(setup, entered=known)
        names = [name for name in ("odds", *OTHER_TABLES) if name in _ALWAYS or (folder / f"{name}.parquet").exists()]
        tables = {name: read_table(folder / f"{name}.parquet").to_pylist() for name in names}
    return StoredOdds(folder, manifest, setup, tables)
