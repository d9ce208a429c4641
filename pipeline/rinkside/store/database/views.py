"""The database's views over the replays' Parquet files, and users' own queries."""

import re
from pathlib import Path
from typing import cast

import duckdb
import pyarrow as pa

from rinkside.errors import WorkspaceError
from rinkside.store.bundled import bundled_files
from rinkside.store.database.connection import Connection
from rinkside.store.files import storage_errors
from rinkside.store.folders.folders import ReplayFolders, refuse_newer_replay
from rinkside.store.workspace import Workspace, ingest_bundled, missing_bundled
from rinkside.tables.odds import OTHER_TABLES, odds_table
from rinkside.tables.season import REPLAY_TABLES
from rinkside.tables.table import Columns

# These are there, empty, even before there is a file to show.
_ALWAYS: dict[str, Columns] = {**REPLAY_TABLES, "odds": odds_table(rounds=())}
_VIEWS = (*_ALWAYS, *OTHER_TABLES, "title_odds", "turns")
_SQL_TYPES = {"long": "BIGINT", "float": "DOUBLE", "ints": "INTEGER[]"}
# A folder that was copied or renamed by hand still has its first name inside its files.
_FOLDER_NAME = r"regexp_extract(filename, '([^/\\]+)[/\\][^/\\]+$', 1)"
_UNREADABLE = "Restore that replay's folder from a copy, or remove it with `rinkside replays delete`."


def refresh_views(workspace: Workspace) -> None:
    """A view needs its files to exist and names them by full path, so it is remade when either changes."""
    if workspace.overview and workspace.overview.views == _statements(workspace.root):
        return
    with workspace.writing() as database:
        statements = _statements(workspace.root)  # afresh, since another command may have got in first
        try:
            database.connection.execute(statements)
        except (duckdb.InvalidInputException, duckdb.IOException, duckdb.BinderException) as error:
            raise WorkspaceError(f"A replay's table cannot be read: {_cause(error)}\n{_UNREADABLE}") from None
        database.connection.execute("INSERT OR REPLACE INTO meta VALUES ('views', ?)", [statements])


def query(workspace: Workspace, sql: str) -> pa.Table:
    """Run a user's query. The database is open read-only, so it cannot be harmed."""
    with workspace.reading() as database:
        missing = missing_bundled(database, list(bundled_files()))
    if missing:
        with workspace.writing() as database:
            ingest_bundled(database, missing)
    folders = ReplayFolders(workspace.root)
    with folders.locked():
        for name in folders.names():
            refuse_newer_replay(workspace.root / name)
        refresh_views(workspace)
        with workspace.reading() as database:
            assert database is not None
            return _answer(database.connection, sql)


def _answer(connection: Connection, sql: str) -> pa.Table:
    try:
        if not connection.extract_statements(sql):
            raise WorkspaceError('The query is empty. Try "SELECT * FROM standings".')
        answer = connection.sql(sql)
        return pa.table({}) if answer is None else cast(pa.Table, answer.to_arrow_table())
    except duckdb.InterruptException:
        raise
    except duckdb.Error as error:
        cause, tables = _cause(error), ", ".join([*_ALWAYS, "schedule", "seasons"])
        is_damage = any(f"{name}.parquet" in cause for name in _VIEWS) and ".parquet" not in sql
        remedy = _UNREADABLE if is_damage else f"You can read, but not change: {tables}. SHOW TABLES lists them all."
        raise WorkspaceError(f"The query failed: {cause}\n{remedy}") from None


def _cause(error: duckdb.Error) -> str:
    return " ".join(str(error).split("\n\n")[0].split())


def _statements(root: Path) -> str:
    with storage_errors(root):
        return "\n".join(_view(root, name) for name in _VIEWS)


def _view(root: Path, name: str) -> str:
    if any(root.glob(f"*/{name}.parquet")):
        folder = re.sub(r"([*?[])", r"[\1]", root.resolve().as_posix()).replace("'", "''")
        options = "union_by_name = true, hive_partitioning = false, filename = true"
        columns = f"* EXCLUDE (filename) REPLACE ({_FOLDER_NAME} AS replay)"
        source = f"{columns} FROM read_parquet('{folder}/*/{name}.parquet', {options})"
    elif name in _ALWAYS:
        nulls = (f'NULL::{_SQL_TYPES.get(kind, kind)} AS "{column}"' for column, kind in _ALWAYS[name].items())
        source = f"{', '.join(nulls)} WHERE false"
    else:
        return f"DROP VIEW IF EXISTS {name};"
    return f"CREATE OR REPLACE VIEW {name} AS SELECT {source};"
