"""The database's views over the replays' Parquet files, and users' own queries."""

import re
from typing import TYPE_CHECKING, cast

import duckdb

from rinkside.errors import WorkspaceError
from rinkside.store.bundled import bundled_files
from rinkside.store.tables import REPLAY_TABLES, STAMP, Columns
from rinkside.store.workspace import Workspace, ingest_bundled, missing_bundled

if TYPE_CHECKING:
    import pyarrow as pa

_VIEWS: dict[str, Columns] = {**REPLAY_TABLES, "odds": {"team": "text", **STAMP}}
_SQL_TYPES = {"long": "BIGINT", "float": "DOUBLE", "ints": "INTEGER[]"}


def refresh_views(workspace: Workspace) -> None:
    """A view needs its files to exist and names them by full path, so it is remade when either changes."""
    statements = "\n".join(_view(workspace, name, columns) for name, columns in _VIEWS.items())
    with workspace.reading() as database:
        stored = database and database.connection.execute("SELECT value FROM meta WHERE key = 'views'").fetchone()
    if stored and stored[0] == statements:
        return
    with workspace.writing() as database:
        database.connection.execute(statements)
        database.connection.execute("INSERT OR REPLACE INTO meta VALUES ('views', ?)", [statements])


def _view(workspace: Workspace, name: str, columns: Columns) -> str:
    if any(workspace.root.glob(f"*/{name}.parquet")):
        folder = re.sub(r"([*?[])", r"[\1]", workspace.root.resolve().as_posix()).replace("'", "''")
        source = f"* FROM read_parquet('{folder}/*/{name}.parquet', union_by_name = true, hive_partitioning = false)"
    else:
        nulls = (f'NULL::{_SQL_TYPES.get(kind, kind)} AS "{column}"' for column, kind in columns.items())
        source = f"{', '.join(nulls)} WHERE false"
    return f"CREATE OR REPLACE VIEW {name} AS SELECT {source};"


def query(workspace: Workspace, sql: str) -> "pa.Table":
    """Run a user's query. The database is open read-only, so it cannot be harmed."""
    seasons = list(bundled_files())
    with workspace.reading() as database:
        missing = missing_bundled(database, seasons)
    if missing:
        with workspace.writing() as database:
            ingest_bundled(database, missing)
    refresh_views(workspace)
    with workspace.reading() as database:
        assert database is not None
        try:
            if not database.connection.extract_statements(sql):
                raise WorkspaceError('The query is empty. Try "SELECT * FROM standings".')
            return cast("pa.Table", database.connection.execute(sql).to_arrow_table())
        except duckdb.InterruptException:
            raise
        except duckdb.Error as error:
            cause = " ".join(str(error).split("\n\n")[0].split())
            tables = ", ".join([*_VIEWS, "schedule", "seasons"])
            raise WorkspaceError(f"The query failed: {cause}\nYou can read, but not change: {tables}.") from None
