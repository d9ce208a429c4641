"""The table that `ingest` and `download` end with: a row per season."""

from collections.abc import Sequence

from rinkside.cli.grid import Column, Grid
from rinkside.cli.page import Page
from rinkside.jobs.ingest import SUMMARY_COLUMNS, SeasonReport


def show_summary(page: Page, reports: Sequence[SeasonReport]) -> None:
    page.data((report.row for report in reports), SUMMARY_COLUMNS)
    rare = [name for name in ("unknown", "ties", "forfeits") if any(getattr(report, name) for report in reports)]
    grid = Grid(
        [
            Column("Season", left=True),
            *map(Column, ("Regular", "Playoff", "Played", "Overtime", "Shootout")),
            *(Column(name.title(), optional=rank) for rank, name in enumerate(rare, 1)),
            Column("Changes", left=True),
        ]
    )
    for report in reports:
        counts = (f"{count:,}" for count in (report.regular, report.playoff, report.played))
        rare_counts = (f"{getattr(report, name):,}" for name in rare)
        grid.add(report.season, *counts, _overtime(report), _shootout(report), *rare_counts, _changes(report))
    page.grid(grid)
    if any(_is_split(report) for report in reports):
        page.paragraph("Overtime is regular season + playoffs, and leaves out shootouts.", "dim")


def _is_split(report: SeasonReport) -> bool:
    return bool(report.regular and report.playoff_overtime)


def _overtime(report: SeasonReport) -> str:
    if _is_split(report):
        return f"{report.overtime - report.playoff_overtime:,}+{report.playoff_overtime}"
    return "?" if report.unknown and not report.overtime else f"{report.overtime:,}"


def _shootout(report: SeasonReport) -> str:
    return "?" if report.unknown and report.regular and not report.shootout else f"{report.shootout:,}"


def _changes(report: SeasonReport) -> str:
    if report.added == report.stored and not report.removed:
        return "new"
    counts = (("added", report.added), ("updated", report.updated), ("removed", report.removed))
    return ", ".join(f"{count:,} {word}" for word, count in counts if count) or "none"
