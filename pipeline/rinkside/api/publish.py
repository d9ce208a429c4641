"""The HTML report and the print-and-play bundle."""

from pathlib import Path
from typing import Unpack

from rinkside.api.keywords import keywords
from rinkside.jobs.arguments import as_list
from rinkside.jobs.options.cards import PrintOptions
from rinkside.jobs.options.shared import FilePath, Words


def write_report(replay: str | None = None, *, output: FilePath | None = None, out: FilePath | None = None) -> Path:
    """Write the report of a replay, odds, a tournament or a game of War, and return where it is."""
    from rinkside.jobs.publish import report

    return report.write_report(replay, output, out)[1]


@keywords
def print_season(season: Words = (), **options: Unpack[PrintOptions]) -> Path:
    """Write the PDF of a season, a replay by name, or teams such as "EDM@1983-84", and return where it is."""
    from rinkside.jobs.publish.print_bundle import print_bundle

    return print_bundle(as_list(season) if isinstance(season, str | list | tuple) else [str(season)], options).path
