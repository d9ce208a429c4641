"""Finds the stored replay that a user means, and names it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from rinkside.errors import OptionError
from rinkside.jobs.arguments import FilePath, given_options, resolve_season
from rinkside.league.seasons import is_season
from rinkside.replay.typed_results import is_bare_score, is_result
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.folders.manifest import Kind, Manifest, read_manifest, settings
from rinkside.store.parquet import read_table
from rinkside.store.season_folder import StoredSeason, load_season
from rinkside.store.workspace import Workspace
from rinkside.words import listed

PLAYED_KINDS: tuple[Kind, ...] = ("season", "tournament", "war")


def find_replay(
    workspace: Workspace, reference: str | None, real: str | None = None, league: FilePath | None = None
) -> Path | None:
    """The folder meant; None if the user asked for real results. `league` is that of a season that names none."""
    if real is not None and reference is not None:
        raise OptionError(f"Name a replay or pass --real, not both. Did you mean `--real {real}` alone?")
    if real is not None:
        return None
    if league is not None and reference is not None and is_season(reference):
        reference = str(resolve_season(workspace, reference, league))
    return ReplayFolders(workspace.root).find(reference, PLAYED_KINDS)


def is_contest(folder: Path) -> bool:
    """Whether it holds a tournament or a game of War, which have no season behind them."""
    return read_manifest(folder).kind in ("tournament", "war")


def contest_table(folder: Path, table: str, season_options: Mapping[str, object]) -> pa.Table:
    """One of a contest's tables, whole."""
    refuse_season_options(folder, season_options)
    return read_table(folder / f"{table}.parquet")


def refuse_season_options(contest: Path, options: Mapping[str, object]) -> None:
    """Options that only a season can honour are refused for a contest, not ignored."""
    if given := given_options(options):
        raise OptionError(f'"{contest.name}" is not a season, so it takes no {listed(given, "or")}. Leave that out.')


def split_replay(workspace: Workspace, words: Sequence[str], *, scored: bool) -> tuple[str | None, str]:
    """A replay's name, if the words start with one, and the rest. `oilers 5 CGY 4` starts with a team."""
    if not words:
        return None, ""
    first, *rest = words
    line = " ".join(rest)
    named = is_season(first) or first in ReplayFolders(workspace.root).names()
    is_team = (line[:1].isdigit() and not is_result(line)) if scored else len(line.split()) == 1
    lone_name = not rest and " " not in first and not is_bare_score(first)
    return (first, line) if (named and not is_team) or lone_name else (None, " ".join(words))


def open_season(workspace: Workspace, reference: str | None) -> StoredSeason:
    folders = ReplayFolders(workspace.root)
    return load_season(folders, folders.find(reference, ("season",)))


def replay_title(name: str, manifest: Manifest, league_name: str) -> str:
    """Says which replay this is, and whatever makes it unlike a plain one."""
    return f"{name} ({manifest.season} {league_name}, {', '.join(settings(manifest))})"
