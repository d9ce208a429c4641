"""The HTML report."""

from collections.abc import Sequence
from pathlib import Path

from rinkside.jobs import report as job
from rinkside.jobs.arguments import FilePath, as_list
from rinkside.jobs.print_bundle import PrintOptions, print_bundle
from rinkside.store.workspace import Workspace


def write_report(replay: str | None = None, *, output: FilePath | None = None, out: FilePath | None = None) -> Path:
    """Write the report of a replay, odds, a tournament or a game of War, and return where it is."""
    _, path = job.write_report(Workspace(out), replay, output)
    return path


def print_season(
    season: str,
    *,
    output: FilePath | None = None,
    only: str | Sequence[str] = (),
    paper: str = "letter",
    backs: bool = False,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    deck: FilePath | None = None,
    league: FilePath | None = None,
    out: FilePath | None = None,
) -> Path:
    """Write a season's PDF, or only some of its parts, and return where it is."""
    options = PrintOptions(
        output=output,
        only=as_list(only),
        paper=paper,
        backs=backs,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        deck=deck,
        league=league,
    )
    return print_bundle(Workspace(out), season, options).path
