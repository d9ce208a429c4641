"""A run of odds as a folder: its tables, and the inputs that made them. Loading one does not need the kernel."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from rinkside.errors import ReplayError
from rinkside.league.rules import Rules
from rinkside.replay.entries import Entry
from rinkside.replay.season import Setup
from rinkside.store.manifest import Manifest, read_manifest, to_json
from rinkside.store.odds_tables import OTHER_TABLES, shared_columns
from rinkside.store.parquet import read_table, write_parquet
from rinkside.store.replay_folder import ENTERED, ReplayFolders
from rinkside.store.setup_files import read_setup, write_files
from rinkside.store.tables import Columns, Row

_ALWAYS = ("odds", "points", "ranks")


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

    def columns(self, table: str) -> Columns:
        return shared_columns(table, [self.rounds])

    def kept(self, table: str) -> pa.Table:
        """Every run's standings or games, all in memory."""
        files = (self.folder / table).glob("first_run=*/*.parquet")
        return pa.concat_tables(map(read_table, sorted(files, key=lambda file: int(file.parent.name.split("=")[1]))))


def write_odds(draft: Path, odds: StoredOdds, inputs: dict[str, bytes]) -> None:
    write_files(draft, inputs)
    if odds.setup.entered:
        history = [Entry("enter", game_id, result) for game_id, result in odds.setup.entered.items()]
        (draft / ENTERED).write_bytes(to_json(history))
    for name, rows in odds.tables.items():
        write_parquet(draft / f"{name}.parquet", rows, odds.columns(name))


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
        names = [name for name in ("odds", *OTHER_TABLES) if name in _ALWAYS or (folder / f"{name}.parquet").exists()]
        tables = {name: read_table(folder / f"{name}.parquet").to_pylist() for name in names}
    return StoredOdds(folder, manifest, setup, tables)
