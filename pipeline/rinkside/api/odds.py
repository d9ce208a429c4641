"""Many runs of a season, as Arrow tables. Each call also stores its odds in the workspace, as the command does."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from rinkside.errors import OptionError, did_you_mean
from rinkside.jobs.arguments import Day, FilePath
from rinkside.jobs.odds_questions import Questions
from rinkside.jobs.odds_start import odds_starts
from rinkside.store.odds_tables import KEPT, shared_columns
from rinkside.store.parquet import to_arrow
from rinkside.store.workspace import Workspace

Seasons = str | Sequence[str]
_TABLES = ("odds", "points", "ranks", "luck", "found", "worth", *KEPT)


def season_odds(
    seasons: Seasons = (),
    *,
    runs: int = 10_000,
    seed: int | None = None,
    table: str = "odds",
    every: bool = False,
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
    find: str | Sequence[str] = (),
    limit: int = 10,
    worth: Day | None = None,
    keep: str | Sequence[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Each team's mean points and chances over runs 0 to `runs` - 1, for one season or several.

    `table` chooses what comes back: odds, points, ranks or luck; found (with `find`); worth (with `worth`); or
    every run's standings or games. The other options are those of `rinkside odds`.
    """
    from rinkside.jobs.odds import play_odds  # Numba is slow to import

    _check_table(table, {"found": ("find", find), "worth": ("worth", worth)})
    kept = [*_listed(keep), *([table] if table in KEPT else [])]
    questions = Questions(runs=runs, find=_listed(find), limit=limit, worth=worth, luck=table == "luck", keep=kept)
    settings = {
        "engine": engine,
        "rules": rules,
        "cards": cards,
        "cards_from": cards_from,
        "house_rules": house_rules,
        "home_ice": home_ice,
        "clutch": clutch,
        "results": results,
        "real_through": real_through,
    }
    workspace, names = Workspace(out), _listed(seasons)
    starts = odds_starts(
        workspace, names, settings, seed=seed, every=every, replay=replay, league=league, from_start=from_start
    )
    stored = play_odds(workspace, starts, questions, workers=workers, scheduler=scheduler, name=name, force=force)
    if table in KEPT:
        return pa.concat_tables(odds.kept(table) for odds in stored)
    columns = shared_columns(table, [odds.rounds for odds in stored])
    return to_arrow([row for odds in stored for row in odds.tables[table]], columns)


def season_runs(seasons: Seasons = (), *, runs: int = 1000, table: str = "standings", **options: Any) -> pa.Table:
    """Every run's standings, or its games: a row per team (or game) per run. It takes `season_odds`'s options."""
    return season_odds(seasons, runs=runs, table=table, **options)


def find_runs(seasons: Seasons, story: str | Sequence[str], *, limit: int = 1000, **options: Any) -> pa.Table:
    """The first runs in which a story such as `champion=BUF` came true. It takes `season_odds`'s options."""
    return season_odds(seasons, find=story, limit=limit, table="found", **options)


def game_worth(season: str, day: Day = "next", **options: Any) -> pa.Table:
    """For a day's games, each club's chances after a win and after a loss. It takes `season_odds`'s options."""
    return season_odds(season, worth=day, table="worth", **options)


def season_luck(seasons: Seasons = (), **options: Any) -> pa.Table:
    """Where each team's real points fall among its runs. It takes `season_odds`'s options."""
    return season_odds(seasons, table="luck", **options)


def _listed(words: str | Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _check_table(table: str, needs: dict[str, tuple[str, object]]) -> None:
    if table not in _TABLES:
        raise OptionError(f'No table "{table}".{did_you_mean(table, _TABLES)} Accepted: {", ".join(_TABLES)}.')
    if table in needs and not needs[table][1]:
        raise OptionError(f'The table "{table}" needs the option {needs[table][0]}=. Pass it too.')
