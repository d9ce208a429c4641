"""Many runs of a season, as Arrow tables. Each call also stores its odds in the workspace, as the command does."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, Literal

import pyarrow as pa

from rinkside.errors import OptionError, did_you_mean
from rinkside.jobs.arguments import Day, FilePath, as_list
from rinkside.jobs.odds.questions import Questions
from rinkside.jobs.odds.start import odds_starts
from rinkside.store.workspace import Workspace
from rinkside.tables.odds import KEPT, shared_table


def season_odds(
    seasons: str | Sequence[str] = (),
    *,
    every: bool = False,
    runs: int = 10_000,
    table: Literal["odds", "points", "ranks"] = "odds",
    keep: str | Sequence[str] = (),
    seed: int | None = None,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    real_through: Day | None = None,
    results: FilePath | None = None,
    replay: str | None = None,
    from_start: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Each team's mean points and chances over runs 0 to `runs` - 1, for one season, several or `every` one.

    With `table`, it is each team's chance of each total of points, or of each league rank, instead.
    """
    _check_table(table, ("odds", "points", "ranks"))
    return _play(**locals())


def season_runs(
    seasons: str | Sequence[str] = (),
    *,
    every: bool = False,
    runs: int = 1000,
    table: Literal["standings", "games"] = "standings",
    seed: int | None = None,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    real_through: Day | None = None,
    results: FilePath | None = None,
    replay: str | None = None,
    from_start: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Every run's standings or games, in memory. With no season named, it plays every one that has a schedule."""
    _check_table(table, tuple(KEPT))
    every = every or not (seasons or replay)
    return _play(keep=table, **locals())


def find_runs(
    seasons: str | Sequence[str],
    story: str | Sequence[str],
    *,
    runs: int = 10_000,
    limit: int = 1000,
    seed: int | None = None,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    real_through: Day | None = None,
    results: FilePath | None = None,
    replay: str | None = None,
    from_start: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """The first `limit` runs in which a story such as `champion=BUF` came true, and the commands that open them."""
    options = dict(locals())
    return _play(table="found", find=options.pop("story") or [""], **options)


def game_worth(
    season: str,
    day: Day = "next",
    *,
    runs: int = 10_000,
    seed: int | None = None,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    real_through: Day | None = None,
    results: FilePath | None = None,
    from_start: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """For a day's games, each club's chances after a win and after a loss. `season` may be a replay's name."""
    options = dict(locals())
    return _play(options.pop("season"), table="worth", worth=options.pop("day") or "next", **options)


def season_luck(
    seasons: str | Sequence[str] = (),
    *,
    every: bool = False,
    runs: int = 10_000,
    seed: int | None = None,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    real_through: Day | None = None,
    results: FilePath | None = None,
    replay: str | None = None,
    from_start: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Where each team's real points fall among its runs."""
    return _play(table="luck", luck=True, **locals())


def _play(seasons: str | Sequence[str], *, table: str, out: FilePath | None, **options: Any) -> pa.Table:
    """Hand each of a public function's arguments to the step that it is for."""
    from rinkside.jobs.odds.play import play_odds  # Numba is slow to import

    def taken(*names: str) -> dict[str, Any]:
        return {name: options.pop(name) for name in names if name in options}

    options |= {name: as_list(words) for name, words in taken("find", "keep").items()}
    workspace, questions = Workspace(out), Questions(**taken(*(field.name for field in fields(Questions)))).checked()
    how, whence = (
        taken("workers", "scheduler", "name", "force"),
        taken("seed", "every", "replay", "league", "from_start"),
    )
    stored = play_odds(workspace, odds_starts(workspace, as_list(seasons), options, **whence), questions, **how)
    if table in KEPT:
        return pa.concat_tables(odds.kept(table) for odds in stored)
    columns = shared_table(table, [odds.rounds for odds in stored])
    return columns.arrow(row for odds in stored for row in odds.tables[table])


def _check_table(table: str, accepted: Sequence[str]) -> None:
    if table not in accepted:
        raise OptionError(f'No table "{table}".{did_you_mean(table, accepted)} Accepted: {", ".join(accepted)}.')
