"""The HTML report."""

from pathlib import Path

from rinkside.jobs import report as job
from rinkside.jobs.arguments import FilePath
from rinkside.store.workspace import Workspace


def write_report(replay: str | None = None, *, output: FilePath | None = None, out: FilePath | None = None) -> Path:
    """Write the report of a replay, odds, a tournament or a game of War, and return where it is."""
    _, path = job.write_report(Workspace(out), replay, output)
    return path
