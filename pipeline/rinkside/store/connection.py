"""Opens the workspace's database briefly: waits for its lock, creates it whole, checks its version."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from rinkside.errors import WorkspaceError
from rinkside.store.files import FORMAT_VERSION, lock_wait, staging_folder, storage_errors

Connection = duckdb.DuckDBPyConnection

_SCHEMA = f"""
CREATE TABLE meta (key VARCHAR PRIMARY KEY, value VARCHAR NOT NULL);
INSERT INTO meta VALUES ('format_version', '{FORMAT_VERSION}');
CREATE TABLE leagues (league VARCHAR NOT NULL, definition VARCHAR NOT NULL);
CREATE TABLE seasons (
    league VARCHAR NOT NULL, season VARCHAR NOT NULL, origin VARCHAR NOT NULL, bundle_digest VARCHAR
);
CREATE TABLE schedule (
    league VARCHAR NOT NULL, season VARCHAR NOT NULL, date DATE NOT NULL, stage VARCHAR NOT NULL,
    visitor VARCHAR NOT NULL, visitor_goals INTEGER, home VARCHAR NOT NULL, home_goals INTEGER,
    decided_in VARCHAR, overtimes INTEGER, neutral BOOLEAN NOT NULL, source_id VARCHAR
);
CREATE TABLE fitted_cards (
    league VARCHAR NOT NULL, season VARCHAR NOT NULL, engine VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL, cards_csv VARCHAR NOT NULL
);
"""
# Rinkside needs no extensions, and a query should never start a download.
_CONFIG: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}
_BUSY = re.compile(r"lock|being used by another process|already open|different configuration", re.IGNORECASE)
# DuckDB's lock is between processes; threads of one process take turns here.
_IN_USE = threading.RLock()


@contextmanager
def connect(path: Path, *, write: bool) -> Iterator[Connection]:
    """A writer's work is one transaction, and creates the database if there is none."""
    with _IN_USE, storage_errors(path):
        try:
            if write and not path.exists():
                _create(path)
            # Looking first, read-only, leaves a newer release's file exactly as it was.
            connection = _open(path, read_only=True)
            try:
                _check_version(connection, path)
                if write:
                    connection.close()
                    connection = _open(path, read_only=False)
                    connection.begin()
                yield connection
                if write:
                    connection.commit()
            finally:
                connection.close()
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            raise WorkspaceError(
                f"Cannot use {path}: {str(error).splitlines()[0]}. Nothing was changed. "
                "Check the disk's free space and permissions, or choose another workspace with --out."
            ) from None


def _create(path: Path) -> None:
    """Built aside and linked into place, so a kill leaves no half-made database and a race has one winner."""
    with staging_folder(path.parent) as folder:
        draft = folder / path.name
        with duckdb.connect(draft, config=_CONFIG) as connection:
            connection.execute(_SCHEMA)
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # a file system with no hard links
                with suppress(FileExistsError):
                    draft.rename(path)


def _open(path: Path, *, read_only: bool) -> Connection:
    deadline, pause = time.monotonic() + lock_wait(), 0.01
    while True:
        try:
            return duckdb.connect(path, read_only=read_only, config=_CONFIG)
        except (duckdb.IOException, duckdb.ConnectionException) as error:
            if not _BUSY.search(str(error).replace(str(path), "")):
                raise
            if time.monotonic() > deadline:
                holder = re.search(r"held in (.*?\(PID \d+\))", str(error))
                raise WorkspaceError(
                    f"Another program{f', {holder[1]},' if holder else ''} is keeping {path} open. "
                    "Close the database there, then try again."
                ) from None
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)


def _check_version(connection: Connection, path: Path) -> None:
    try:
        row = connection.execute("SELECT value FROM meta WHERE key = 'format_version'").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        row = None
    if row is None or not str(row[0]).isdigit():
        raise WorkspaceError(f"{path} is not a Rinkside database. Move it away, or choose a workspace with --out.")
    if int(row[0]) > FORMAT_VERSION:
        raise WorkspaceError(
            f"{path} is from a newer Rinkside (format {row[0]}; this one reads {FORMAT_VERSION}). "
            "Upgrade Rinkside to use it. Nothing was changed."
        )
