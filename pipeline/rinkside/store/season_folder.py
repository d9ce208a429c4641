"""A season's replay as a folder: saved, loaded and brought up to date."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace as replace_fields

from rinkside.errors import ReplayError
from rinkside.league.results import Game
from rinkside.league.season_state import SeasonState, real_points
from rinkside.replay.entries import Entry
from rinkside.replay.season import Setup, restore_season
from rinkside.store.folders.folders import ENTERED, ReplayFolders
from rinkside.store.folders.inputs import read_setup, write_files
from rinkside.store.folders.manifest import Manifest, read_manifest, to_json
from rinkside.store.parquet import read_table, write_table
from rinkside.tables import season as rows
from rinkside.tables.season import REPLAY_TABLES
from rinkside.tables.table import Row

_OTHER_KINDS = {
    "odds": "It holds odds: `rinkside report` shows them, and `rinkside replay --run K` opens any one run.",
    "tournament": "It is a tournament, which is played in one go: `rinkside playoffs` shows it.",
    "war": "It is a game of War: `rinkside war --resume NAME` goes on with it.",
}


@dataclass(frozen=True)
class StoredSeason:
    folder: Path
    manifest: Manifest
    setup: Setup
    history: list[Entry]
    state: SeasonState

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def identity(self) -> Row:
        manifest = self.manifest
        return rows.identify(self.name, manifest.season_id, manifest.engine, manifest.seed, manifest.run)

    @cached_property
    def tables(self) -> dict[str, list[Row]]:
        """The rows of games, standings and bracket."""
        state = self.state
        real = real_points(state.standings, self.setup.schedule)
        return {
            "games": rows.game_rows(state.played, self.identity),
            "standings": rows.standings_rows(state, real, self.identity),
            "bracket": rows.bracket_rows(state.bracket, state.rules.names, self.identity),
        }


def create_season(
    folders: ReplayFolders, season: StoredSeason, inputs: dict[str, bytes], *, force: bool
) -> StoredSeason:
    season = _with_outcome(season)
    with folders.creating(season.name, season.manifest, force=force) as draft:
        write_files(draft, inputs)
        _write_results(draft, season)
    return season


def update_season(folders: ReplayFolders, season: StoredSeason) -> StoredSeason:
    season = _with_outcome(season)
    with folders.updating(season.name, season.manifest) as draft:
        _write_results(draft, season)
    return season


def load_season(folders: ReplayFolders, folder: Path) -> StoredSeason:
    """The games come from the folder's Parquet, not from the dice, so they are what was stored."""
    with folders.locked():
        manifest = read_manifest(folder)
        if manifest.kind != "season":
            raise ReplayError(f'"{folder.name}" is not a season\'s replay. {_OTHER_KINDS[manifest.kind]}')
        setup, history = read_setup(folder, manifest)
        played = read_games(folder)
    state = restore_season(setup, played)
    if {game.id for game in state.played} != played.keys() or (manifest.finished and state.unplayed):
        raise ReplayError(f"The games in {folder} do not fit its schedule and bracket. Restore the folder from a copy.")
    return StoredSeason(folder, manifest, setup, history, state)


def read_games(folder: Path) -> dict[str, Game]:
    path = folder / "games.parquet"
    try:
        return {row["game_id"]: rows.game_from_row(row) for row in read_table(path).to_pylist()}
    except (KeyError, ValueError) as error:
        raise ReplayError(f"{path} is not a table of games ({error}). Restore the folder from a copy.") from None


def _with_outcome(season: StoredSeason) -> StoredSeason:
    state = season.state
    manifest = replace_fields(
        season.manifest,
        plan=season.setup.plan,
        finished=not state.unplayed,
        champion=state.champion,
        champion_name=state.champion and state.rules.names[state.champion],
    )
    return replace(season, manifest=manifest)


def _write_results(draft: Path, season: StoredSeason) -> None:
    for name, columns in REPLAY_TABLES.items():
        write_table(draft / f"{name}.parquet", columns.arrow(season.tables[name]))
    if season.history:
        (draft / ENTERED).write_bytes(to_json(season.history))
