"""Schedule files into the workspace."""

import os
from typing import TYPE_CHECKING

from rinkside.jobs.arguments import FilePath
from rinkside.jobs.schedules import ingest as job
from rinkside.jobs.schedules import merge as seasons_job
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import SUMMARY

if TYPE_CHECKING:
    from collections.abc import Iterable

    import pyarrow as pa


def ingest_files(
    *files: "FilePath | Iterable[FilePath]",
    season: str | None = None,
    league: FilePath | None = None,
    columns: job.ColumnChoices | None = None,
    day_first: bool | None = None,
    team: str | None = None,
    scores: bool = True,
    replace: bool = False,
    dry_run: bool = False,
    out: FilePath | None = None,
) -> "pa.Table":
    """Read schedules, as `rinkside ingest` does, and return its summary: a row per season.

    `files` are paths, or lists of paths. `columns` maps a role to a header, such as `{"date": "Day"}`.
    """
    paths = [path for each in files for path in ([each] if isinstance(each, str | os.PathLike) else each)]
    _, reports = job.ingest_files(
        Workspace(out),
        paths,
        season=season,
        league=league,
        columns=columns,
        day_first=day_first,
        team=team,
        scores=scores,
        replace=replace,
        dry_run=dry_run,
    )
    return SUMMARY.arrow([report.row for report in reports])


def restore_seasons(*seasons: str, dry_run: bool = False, out: FilePath | None = None) -> "pa.Table":
    """Put bundled seasons back as they came, as `rinkside ingest --restore` does, and return the same summary."""
    reports = seasons_job.restore_seasons(Workspace(out), seasons, dry_run=dry_run)
    return SUMMARY.arrow([report.row for report in reports])
