"""`rinkside download`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from rinkside.cli import options
from rinkside.cli.completion import complete_season

if TYPE_CHECKING:
    from rinkside.jobs.schedules.download import Progress


def _setting(flag: str, metavar: str, help_text: str) -> Any:
    return Option(flag, metavar=metavar, help=help_text, rich_help_panel="The service", case_sensitive=False)


def download(
    seasons: Annotated[
        list[str] | None, Argument(metavar="SEASON...", help="Such as 1966-67.", autocompletion=complete_season)
    ] = None,
    every: Annotated[bool, Option("--all", help="Get every season that is not here in full.")] = False,
    refresh: Annotated[bool, Option("--refresh", help="With --all, get the finished seasons again too.")] = False,
    replace: Annotated[bool, Option("--replace", help="Put it in place of the stored season; do not merge.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what would change, and store nothing.")] = False,
    route: Annotated[
        Literal["auto", "stats", "web"], _setting("--route", "ROUTE", "stats, web, or auto: stats, then web.")
    ] = "auto",
    stats_url: Annotated[
        str | None, _setting("--stats-url", "URL", "The stats route's base address. Or set RINKSIDE_STATS_URL.")
    ] = None,
    web_url: Annotated[
        str | None, _setting("--web-url", "URL", "The web route's base address. Or set RINKSIDE_WEB_URL.")
    ] = None,
    timeout: Annotated[float | None, _setting("--timeout", "SECONDS", "Time allowed for a reply. Default: 30.")] = None,
    retries: Annotated[int | None, _setting("--retries", "N", "Further tries after a fault. Default: 4.")] = None,
    pause: Annotated[
        float | None,
        _setting("--pause", "SECONDS", "The gap between requests; it doubles after a fault. Default: 0.5."),
    ] = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Get NHL seasons from the league's public API.

    Run it again to bring a season in progress up to date.

    Examples:

    ```
    rinkside download 1966-67
    rinkside download 1979-80 1980-81 --route web
    rinkside download --all
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.ingest import show_summary
    from rinkside.ingest.nhl_api.settings import read_settings
    from rinkside.jobs.schedules import download as job
    from rinkside.store.workspace import Workspace

    settings = read_settings(
        route=route, stats_url=stats_url, web_url=web_url, timeout=timeout, retries=retries, pause=pause
    )
    workspace = Workspace(out)
    chosen = job.chosen_seasons(workspace, seasons or (), every=every, refresh=refresh or replace)
    with _progress_bar() if sys.stderr.isatty() else _progress_lines() as progress:
        downloads = job.download(workspace, chosen, settings, replace=replace, dry_run=dry_run, progress=progress)
    page = Page(format_name)
    if downloads.reports or not downloads.failures:
        show_summary(page, downloads.reports)
    if dry_run and downloads.reports:
        page.aside("This was a dry run: nothing was stored.")
    elif downloads.reports:
        page.aside(f"Stored in {workspace.database_path}. Next: rinkside replay {downloads.reports[0].season}")
    sys.stdout.flush()
    downloads.check()


def _label(progress: "Progress") -> str:
    place = f" ({progress.number} of {progress.seasons})" if progress.seasons > 1 else ""
    return f"Downloading {progress.season}{place}"


@contextmanager
def _progress_bar() -> Iterator[Callable[["Progress"], None]]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Downloading", total=1)
        yield lambda now: bar.update(
            task, description=_label(now), completed=(now.number - 1 + now.share) / now.seasons
        )


@contextmanager
def _progress_lines() -> Iterator[Callable[["Progress"], None]]:
    """A line a season, for a log file."""
    from rinkside.cli.output import say_note

    announced = set()

    def announce(progress: "Progress") -> None:
        if progress.season not in announced:
            announced.add(progress.season)
            say_note(f"{_label(progress)}...")

    yield announce
