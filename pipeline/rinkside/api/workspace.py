"""Looking after the workspace, and querying it."""

import pyarrow as pa

from rinkside.jobs import replays, verify
from rinkside.jobs.arguments import FilePath
from rinkside.jobs.lookup import PLAYED_KINDS
from rinkside.store.database.views import query as run_query
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import REPLAYS, VERIFY


def list_replays(*, out: FilePath | None = None) -> pa.Table:
    """What the workspace holds, latest first."""
    return REPLAYS.arrow(replays.replay_rows(Workspace(out)))


def rename_replay(name: str, new_name: str, *, out: FilePath | None = None) -> None:
    """Give a replay another name."""
    replays.rename_replay(Workspace(out), name, new_name)


def delete_replay(name: str, *, out: FilePath | None = None) -> None:
    """Delete a replay. One with entered results is moved aside instead."""
    replays.delete_replay(Workspace(out), name)


def verify_replay(replay: str | None = None, *, out: FilePath | None = None) -> pa.Table:
    """Play a stored replay again and compare. Gives a row per table, or raises ReplayError if anything differs."""
    workspace = Workspace(out)
    comparisons = verify.verify(workspace, ReplayFolders(workspace.root).find(replay, PLAYED_KINDS))
    verify.require_agreement(comparisons)
    return VERIFY.arrow([comparison.row for comparison in comparisons])


def run_sql(query: str, *, out: FilePath | None = None) -> pa.Table:
    """Run a read-only DuckDB query over the workspace's tables and views."""
    return run_query(Workspace(out), query)
