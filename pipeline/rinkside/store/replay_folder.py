"""Replay folders: their names, finding one, and writing one whole or not at all."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from rinkside.errors import ReplayError, WorkspaceError, did_you_mean
from rinkside.league.seasons import is_season, parse_season
from rinkside.store.files import PRIVATE, flush_folder, lock_wait, staging_folder, storage_errors
from rinkside.store.manifest import MANIFEST, Kind, Manifest, read_manifest, to_json

if TYPE_CHECKING:
    from filelock import BaseFileLock

ENTERED = "entered.json"
_NAME = re.compile(r"\w([\w .+@()'-]{0,98}[\w)])?")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?|rinkside\.duckdb.*", re.IGNORECASE)


def check_name(name: str) -> str:
    """A name is one folder inside the workspace, and valid on every platform."""
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICES.fullmatch(name) or len(name.encode()) > 200:
        raise ReplayError(
            f'"{name}" cannot name a replay. Use up to 100 letters, digits, spaces, dots and dashes, '
            "with no slashes, starting and ending with a letter or digit."
        )
    return name


@dataclass(frozen=True)
class ReplayFolders:
    """The folders of one workspace."""

    root: Path

    def names(self) -> list[str]:
        """The most recently played first."""
        self._recover()
        touched = {}
        for manifest in self.root.glob(f"*/{MANIFEST}"):
            with suppress(OSError):
                touched[manifest.parent.name] = manifest.stat().st_mtime_ns
        return sorted(touched, key=lambda name: (touched[name], name), reverse=True)

    def find(self, reference: str | None, kinds: tuple[Kind, ...] | None = None) -> Path:
        """A replay by name; or the latest of a season; or the latest of all. `kinds` narrows only the last two."""
        names = self.names()
        if reference in names:
            return self.root / str(reference)
        if reference is not None and not is_season(reference):
            hint = did_you_mean(reference, names) or " `rinkside replays` lists them."
            raise ReplayError(f'No replay "{reference}" in {self.root}.{hint}')
        season = parse_season(reference) if reference else None
        for name in names:
            manifest = read_manifest(self.root / name)
            if season in (None, manifest.season_id) and (kinds is None or manifest.kind in kinds):
                return self.root / name
        raise ReplayError(
            f"There is no replay{f' of {season}' if season else ''} in {self.root} yet. "
            f"Play one with `rinkside replay {season or '2021-22'}`."
        )

    def holds(self, name: str, manifest: Manifest, *, force: bool) -> bool:
        """Whether this very replay is already stored under the name. Refuses a name that another has."""
        folder = self.root / check_name(name)
        self._recover()
        twin = next((path for path in self.root.glob("*") if path.name.casefold() == name.casefold()), None)
        if twin is None:
            return False
        if twin.name != name or not (folder / MANIFEST).is_file():
            raise ReplayError(f"{twin} is in the way. Choose another name with --name.")
        if force:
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
            if not target.exists():
                with suppress(OSError):  # a second command may have just taken the name
                    draft.rename(target)
                    return
            with self.locked():
                if not self.holds(name, manifest, force=force):
                    self._swap(draft, target, keep_entered=True)

    @contextmanager
    def updating(self, name: str, manifest: Manifest) -> Iterator[Path]:
        """Yields a copy of the folder to change, which then takes its place. Hold `locked` from the read on."""
        target = self.root / name
        with self.locked(), self._drafting(target) as draft:
            shutil.copytree(target, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
            yield draft
            _finish(draft, manifest)
            self._swap(draft, target, keep_entered=False)

    def rename(self, name: str, new_name: str) -> None:
        from rinkside.store.parquet import restamp

        with self.locked(), storage_errors(self.root):
            if any(path.name.casefold() == check_name(new_name).casefold() for path in self.root.iterdir()):
                raise ReplayError(f'The name "{new_name}" is taken. Choose another, or delete that replay first.')
            with self.updating(name, read_manifest(self.root / name)) as draft:
                for table in draft.rglob("*.parquet"):
                    restamp(table, new_name)
            (self.root / name).rename(self.root / new_name)

    def delete(self, name: str) -> Path | None:
        """Returns where the folder was put instead, if it held results that a person entered."""
        with self.locked(), storage_errors(self.root), staging_folder(self.root) as scrap:
            if (self.root / name / ENTERED).exists():
                return self._put_aside(self.root / name)
            (self.root / name).rename(scrap / name)
        return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other commands from changing any replay. It may be nested."""
        from filelock import Timeout

        lock = _lock(self.root.resolve())
        try:
            lock.acquire(timeout=lock_wait())
        except Timeout:
            raise WorkspaceError(f"Another Rinkside command is busy in {self.root}. Try again when it ends.") from None
        except OSError:
            # A workspace that cannot be written can still be read, and nobody can be changing it.
            yield
            return
        try:
            yield
        finally:
            lock.release()

    @property
    def kept(self) -> Path:
        """Where replays with entered results go when they are replaced or deleted."""
        return self.root / PRIVATE / "kept"

    @property
    def _outgoing(self) -> Path:
        return self.root / PRIVATE / "outgoing"

    @contextmanager
    def _drafting(self, target: Path) -> Iterator[Path]:
        with storage_errors(target), staging_folder(self.root) as scratch:
            (draft := scratch / "draft").mkdir()
            yield draft

    def _swap(self, draft: Path, target: Path, *, keep_entered: bool) -> None:
        """No platform renames a folder over another, so the old one steps aside first. `_recover` covers the gap."""
        self._recover()
        self._outgoing.mkdir(parents=True, exist_ok=True)
        old = self._outgoing / target.name
        if target.exists():
            if keep_entered and (target / ENTERED).exists():
                shutil.copytree(target, self._kept_path(target))
            target.rename(old)
        try:
            draft.rename(target)
        finally:
            self._recover()

    def _recover(self) -> None:
        """Finish or roll back a swap: an old folder goes back if no new one took its place."""
        if not any(self._outgoing.glob("*")):
            return
        with self.locked(), storage_errors(self.root), staging_folder(self.root) as scrap:
            for old in list(self._outgoing.iterdir()):
                old.rename((scrap if (self.root / old.name).exists() else self.root) / old.name)

    def _put_aside(self, folder: Path) -> Path:
        return folder.rename(self._kept_path(folder))

    def _kept_path(self, folder: Path) -> Path:
        self.kept.mkdir(parents=True, exist_ok=True)
        return self.kept / f"{folder.name}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"


def _finish(draft: Path, manifest: Manifest) -> None:
    (draft / MANIFEST).write_bytes(to_json(manifest))
    flush_folder(draft)


@cache
def _lock(root: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(root / PRIVATE / "replays.lock")
