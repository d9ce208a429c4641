"""Gets NHL seasons from the league's public API."""

from collections.abc import Sequence
from typing import Literal

import pyarrow as pa

from rinkside.ingest.nhl_api.settings import read_settings
from rinkside.jobs.arguments import FilePath, as_list
from rinkside.jobs.schedules.download import chosen_seasons, download
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import SUMMARY


def download_seasons(
    *seasons: str | Sequence[str],
    every: bool = False,
    refresh: bool = False,
    replace: bool = False,
    dry_run: bool = False,
    route: Literal["auto", "stats", "web"] = "auto",
    stats_url: str | None = None,
    web_url: str | None = None,
    timeout: float | None = None,
    retries: int | None = None,
    pause: float | None = None,
    out: FilePath | None = None,
) -> pa.Table:
    """Merge seasons such as "1966-67", or `every` one, into the workspace. Returns a row of counts per season.

    If some cannot be got, the rest are stored all the same and a `DownloadError` names those that are not.
    """
    settings = read_settings(
        route=route, stats_url=stats_url, web_url=web_url, timeout=timeout, retries=retries, pause=pause
    )
    workspace = Workspace(out)
    names = [name for given in seasons for name in as_list(given)]
    chosen = chosen_seasons(workspace, names, every=every, refresh=refresh or replace)
    downloads = download(workspace, chosen, settings, replace=replace, dry_run=dry_run)
    downloads.check()
    return SUMMARY.arrow([report.row for report in downloads.reports])
