"""The HTML report and the print-and-play bundle."""

from pathlib import Path
from typing import Unpack

from rinkside.api.keywords import keywords
from rinkside.jobs.options.cards import PrintOptions
from rinkside.jobs.options.shared import FilePath


def write_report(replay: str | None = None, *, output: FilePath | None = None, out: FilePath | None = None) -> Path:
    """Write the report of a replay, odds, a tournament or a game of War, and return where it is."""
    from rinkside.jobs import report

    return report.write_report(replay, output, out)[1]


@keywords
def print_season(season: str, **options: Unpack[PrintOptions]) -> Path:
    """Write a season's PDF, or only some of its parts, and return where it is."""
    from rinkside.jobs.print_bundle import print_bundle

    return print_bundle(season, options).path
