"""Replay folders: finding one, and writing one whole or not at all."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from rinkside.errors import ReplayError, did_you_mean
from rinkside.league.seasons import Season, is_season, parse_season
from rinkside.store.files import (
    DATABASE,
    FORMAT_VERSION,
    PRIVATE,
    flush_folder,
    flush_names,
    move,
    staging_folder,
    storage_errors,
)
from rinkside.store.folders.manifest import MANIFEST, Kind, Manifest, read_manifest, to_json
from rinkside.store.folders.swap import FolderSwap
from rinkside.store.lock import workspace_lock

__all__ = ["ENTERED", "ReplayFolders", "check_name", "refuse_newer_replay"]

ENTERED = "entered.json"
_KIND_NAMES: dict[Kind, str] = {"odds": "odds", "tournament": "a tournament", "war": "a game of War"}


@dataclass(frozen=True)
class ReplayFolders:
    """The folders of one workspace."""

    root: Path

    @property
    def kept(self) -> Path:
        """Where replays with entered results go when they are replaced or deleted."""
        return self._swap.kept

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other commands from changing any replay, and mends what a killed one left. It may be nested."""
        with workspace_lock(self.root):
            with storage_errors(self.root):
                self._swap.settle()
            yield

    def names(self) -> list[str]:
        """The most recently played first."""
        touched = {}
        with self._at_rest(), storage_errors(self.root):
            for folder in self._entries():
                with suppress(OSError):
                    touched[folder.name] = (folder / MANIFEST).stat().st_mtime_ns
        return sorted(touched, key=lambda name: (touched[name], name), reverse=True)

    def find(self, reference: str | None, kinds: tuple[Kind, ...] | None = None) -> Path:
        """A replay by name; or the latest of a season; or the latest of all. `kinds` narrows only the last two."""
        with self._at_rest():
            names = self.names()
            if reference is not None:
                if named := [name for name in names if composed(name) == composed(reference)]:
                    return self.root / named[0]
                if not is_season(reference):
                    hint = did_you_mean(reference, names) or " `rinkside replays` lists them."
                    raise ReplayError(f'No replay "{reference}" in {self.root}.{hint}')
            return self._latest(names, parse_season(reference) if reference else None, kinds)

    def _latest(self, names: list[str], season: Season | None, kinds: tuple[Kind, ...] | None) -> Path:
        other_kinds = []
        for name in names:
            manifest = read_manifest(self.root / name)
            if season in (None, manifest.season_id):
                if kinds is None or manifest.kind in kinds:
                    return self.root / name
                other_kinds.append(f'{_KIND_NAMES.get(manifest.kind, "a season")} ("{name}")')
        wanted = f" of {season or 'a season'}" if season or other_kinds else ""
        instead = f", only {other_kinds[0]}" if other_kinds else ""
        more = f" and {len(other_kinds) - 1} more" if len(other_kinds) > 1 else ""
        raise ReplayError(
            f"There is no replay{wanted} in {self.root} yet{instead}{more}. "
            f"Play one with `rinkside replay {season or '2021-22'}`."
        )

    def holds(self, name: str, manifest: Manifest, *, force: bool) -> bool:
        """Whether this very replay is already stored under the name. Refuses a name that another has."""
        folder = self.root / check_name(name)
        if self._is_free(name):
            return False
        with self.locked(), storage_errors(folder):
            if not (twins := self._twins(name)):
                return False
            if name not in twins or not (folder / MANIFEST).is_file():
                raise ReplayError(f"{self.root / twins[0]} is in the way. Choose another name with --name.")
            if force:
                refuse_newer_replay(folder)
                return False
            if read_manifest(folder).inputs != manifest.inputs:
                raise ReplayError(
                    f'A different replay is already called "{name}". Choose another --name, or replace it with --force.'
                )
            with suppress(OSError):
                (folder / MANIFEST).touch()  # it is the latest again
        return True

    @contextmanager
    def creating(self, name: str, manifest: Manifest, *, force: bool = False) -> Iterator[Path]:
        """Yields an empty folder to fill, which takes the name only if the block ends well."""
        target = self.root / check_name(name)
        with self._drafting(target) as draft:
            yield draft
            _finish(draft, manifest)
            if self._is_free(name):
                with suppress(OSError):  # a second command may have just taken the name
                    move(draft, target)
                    flush_names(self.root)
                    return
            with self.locked():
                if not self.holds(name, manifest, force=force):
                    self._swap.run(draft, old=name, new=name, keep_old=(target / ENTERED).exists())

    @contextmanager
    def updating(self, name: str, manifest: Manifest) -> Iterator[Path]:
        """Yields a copy of the folder to change, which then takes its place. Hold `locked` from the read on."""
        with self._changing(name) as folder, self._drafting(folder) as draft:
            _copy(folder, draft)
            yield draft
            _finish(draft, manifest)
            self._swap.run(draft, old=name, new=name)

    def rename(self, name: str, new_name: str) -> None:
        """The tables' `replay` column changes in the same step. The replay keeps its place among the latest."""
        from rinkside.store.parquet import restamp

        check_name(new_name)
        with self._changing(name) as folder, self._drafting(folder) as draft:
            if new_name == name or set(self._twins(new_name)) - {name}:
                raise ReplayError(f'The name "{new_name}" is taken. Choose another, or delete that replay first.')
            _copy(folder, draft)
            for table in draft.rglob("[!.]*.parquet"):
                try:
                    restamp(table, new_name)
                except ReplayError as error:
                    raise ReplayError(str(error).replace(str(draft), str(folder))) from None
            played = (folder / MANIFEST).stat()
            os.utime(draft / MANIFEST, ns=(played.st_atime_ns, played.st_mtime_ns))
            flush_folder(draft)
            self._swap.run(draft, old=name, new=new_name)

    def delete(self, name: str) -> Path | None:
        """Returns where the folder was put instead, if it held results that a person entered."""
        with self._changing(name) as folder, storage_errors(folder):
            if (folder / ENTERED).exists():
                return self._swap.keep(folder)
            self._swap.discard(folder)
        return None

    @property
    def _swap(self) -> FolderSwap:
        return FolderSwap(self.root)

    def _entries(self) -> list[Path]:
        return list(self.root.iterdir()) if self.root.exists() else []

    def _twins(self, name: str) -> list[str]:
        return [path.name for path in self._entries() if clash(path.name, name)]

    def _is_free(self, name: str) -> bool:
        """Needs no lock. The order matters: a name is also missing for a moment in the middle of a swap."""
        with storage_errors(self.root):
            return not self._twins(name) and not self._swap.pending

    def _at_rest(self) -> AbstractContextManager[None]:
        """The lock, unless no command has ever written here: merely looking at a folder should not mark it."""
        with storage_errors(self.root):
            return self.locked() if (self.root / PRIVATE).exists() else nullcontext()

    @contextmanager
    def _changing(self, name: str) -> Iterator[Path]:
        from rinkside.store.database.connection import refuse_newer_database

        with self.locked():
            refuse_newer_database(self.root / DATABASE)
            refuse_newer_replay(self.root / name)
            yield self.root / name

    @contextmanager
    def _drafting(self, target: Path) -> Iterator[Path]:
        with storage_errors(target), staging_folder(self.root) as scratch:
            (draft := scratch / "draft").mkdir()
            yield draft


def refuse_newer_replay(folder: Path) -> None:
    """A damaged replay passes, so that it can be replaced or deleted."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        if json.loads((folder / MANIFEST).read_bytes())["format_version"] > FORMAT_VERSION:
            read_manifest(folder)  # which raises


def _copy(folder: Path, draft: Path) -> None:
    """Contents only: a folder restored from read-only media should not make a read-only draft."""
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            (draft / path.name).mkdir()
            _copy(path, draft / path.name)
        elif path.is_file():
            shutil.copyfile(path, draft / path.name)
        elif path.is_symlink():
            (draft / path.name).symlink_to(path.readlink())


def _finish(draft: Path, manifest: Manifest) -> None:
    (draft / MANIFEST).write_bytes(to_json(manifest))
    flush_folder(draft)


_NAME = re.compile(r"\w([\w .+@()'-]{0,98}[\w)])?")
_RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?|rinkside\.duckdb.*", re.IGNORECASE)


def check_name(name: str) -> str:
    """A name is one folder inside the workspace, and valid on every platform."""
    if not _NAME.fullmatch(name) or len(name.encode()) > 200:
        raise ReplayError(
            f'"{name}" cannot name a replay. Use up to 100 letters, digits, spaces, dots and dashes, '
            "with no slashes, starting and ending with a letter or digit."
        )
    if _RESERVED.fullmatch(name):
        raise ReplayError(f'"{name}" cannot name a replay: Windows or the database uses that name. Choose another.')
    return name


def composed(name: str) -> str:
    """A folder that has been on a Mac may have its accents as separate characters."""
    return unicodedata.normalize("NFC", name)


def clash(one: str, other: str) -> bool:
    """Whether Windows or macOS would take the two for one folder."""
    return composed(one).casefold() == composed(other).casefold()
