"""Replaying a season, in one go or beside the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from rinkside.jobs.arguments import Day, FilePath, as_list, choose_seed, resolve_season
from rinkside.jobs.lookup import open_season
from rinkside.jobs.season import advance as advance_job
from rinkside.jobs.season import record as record_job
from rinkside.jobs.season import replay as replay_job
from rinkside.jobs.season.entering import Request
from rinkside.jobs.season.record import history_rows
from rinkside.jobs.season.setup import SeasonOptions
from rinkside.replay.progress import waiting_games
from rinkside.store.season_folder import StoredSeason
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import HISTORY
from rinkside.tables.season import GAMES, REPLAY_TABLES, game_rows


@dataclass(frozen=True)
class Replay:
    """A stored replay of a season. The tables are those of its Parquet files."""

    name: str
    folder: Path
    season: str
    engine: str
    seed: int
    run: int
    finished: bool
    champion: str | None  # a team code; None until there is one
    games: pa.Table = field(repr=False)
    standings: pa.Table = field(repr=False)
    bracket: pa.Table = field(repr=False)
    waiting: pa.Table = field(repr=False)  # the games that wait for `record_result`


def replay_season(
    season: str,
    *,
    seed: int | None = None,
    run: int = 0,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    events: bool = False,
    deck: FilePath | None = None,
    playoffs: bool = True,
    manual: str | Sequence[str] = (),
    results: FilePath | None = None,
    real_through: Day | None = None,
    through: Day | None = None,
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> Replay:
    """Play a season and its playoffs, and store them in the workspace, as `rinkside replay` does."""
    workspace = Workspace(out)
    chosen = resolve_season(workspace, season, league)
    options = SeasonOptions(
        seed=choose_seed(seed),
        run=run,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        events=events,
        deck=deck,
        playoffs=playoffs,
        manual=as_list(manual),
        results=results,
        real_through=real_through,
        through=through,
    )
    return _replay(replay_job.replay_season(workspace, chosen, options, name=name, force=force))


def open_replay(replay: str | None = None, *, out: FilePath | None = None) -> Replay:
    """A stored replay: by name, or the latest of a season, or the latest of all."""
    return _replay(open_season(Workspace(out), replay))


def advance_replay(
    replay: str | None = None, *, days: int | None = None, through: Day | None = None, out: FilePath | None = None
) -> Replay:
    """Go on to the next game played by hand, by some days, or through a date."""
    return _replay(advance_job.advance(Workspace(out), replay, days=days, through=through).stored)


def record_result(
    result: str = "",
    *,
    replay: str | None = None,
    on: Day | None = None,
    correct: bool = False,
    dice: Sequence[int] | None = None,
    roll: bool = False,
    results: FilePath | None = None,
    pulled_goalie: bool = False,
    undo: bool = False,
    discard: bool = False,
    out: FilePath | None = None,
) -> Replay:
    """Enter a result such as "EDM 5 CGY 4 ot", as `rinkside record` does.

    Raises DiscardError if that would take played games out of the playoffs, unless `discard` is true.
    """
    workspace = Workspace(out)
    request = Request(
        line=result,
        on=on,
        correct=correct,
        dice=dice,
        roll=roll,
        undo=undo,
        results=results,
        pulled_goalie=pulled_goalie,
    )
    return _replay(record_job.record(workspace, open_season(workspace, replay).folder, request, discard=discard).stored)


def get_history(replay: str | None = None, *, out: FilePath | None = None) -> pa.Table:
    """Everything that has been entered into a replay, undone entries included."""
    return HISTORY.arrow(history_rows(open_season(Workspace(out), replay)))


def _replay(stored: StoredSeason) -> Replay:
    manifest = stored.manifest
    return Replay(
        stored.name,
        stored.folder,
        str(manifest.season_id),
        manifest.engine,
        manifest.seed,
        manifest.run,
        manifest.finished,
        manifest.champion,
        waiting=GAMES.arrow(game_rows(waiting_games(stored.setup, stored.state), stored.identity)),
        **{name: columns.arrow(stored.tables[name]) for name, columns in REPLAY_TABLES.items()},
    )
