"""Finds the replay that a user means, and asks it for standings or games. Commands and functions share these."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from rinkside.errors import OptionError
from rinkside.jobs.arguments import REAL_SCORES_STAND, as_list, parse_day, resolve_season, season_rules
from rinkside.jobs.options.flags import flags_beyond
from rinkside.jobs.options.season import GameFilter, GamesOptions, RealOptions, SpanOptions, StandingsOptions
from rinkside.jobs.options.shared import FilePath
from rinkside.league.results import Game
from rinkside.league.seasons import names_season
from rinkside.notes import note
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.folders.manifest import Kind
from rinkside.store.workspace import Workspace
from rinkside.stored.replay import AnyReplay, open_folder
from rinkside.stored.season import RealSeason, StoredSeason, open_season
from rinkside.tables.listings import GAME_CHANCES
from rinkside.tables.season import GAMES, STANDINGS, game_rows
from rinkside.tables.table import Row, Table
from rinkside.words import counted

PLAYED_KINDS: tuple[Kind, ...] = ("season", "tournament", "war")


@dataclass(frozen=True)
class Answer:
    """A query's rows. A function returns them as Arrow, and a command shows them."""

    replay: AnyReplay
    table: Table
    rows: list[Row]
    games: Sequence[Game] = ()

    def arrow(self) -> pa.Table:
        return self.table.arrow(self.rows)


def standings(reference: str | None, options: StandingsOptions) -> Answer:
    """The table of a replay or of a real season, at the end or on a day."""
    replay = find_replay(Workspace(options.get("out")), reference, options, rules=options.get("rules"))
    day = parse_day("--on", options.get("on"), replay.dates)
    if "rules" in options and "real" not in options:
        raise replay.cannot("--rules")
    replay = replay if day is None else replay.on(day)
    return Answer(replay, STANDINGS, replay.standings(options.get("by")))


def games(reference: str | None, options: GamesOptions) -> Answer:
    """The games of a replay or of a real season: all of them, one team's, or those between several teams."""
    workspace = Workspace(options.get("out"))
    if "chances" not in options and (flags := flags_beyond(options, GameFilter)):
        raise OptionError(f"{flags[0]} changes no score in a list of games. Add --chances, or leave it out.")
    replay = find_replay(workspace, reference, options, rules=options.get("rules"))
    day = parse_day("--on", options.get("on"), replay.dates)
    chosen = [game for game in replay.games(unplayed=options.get("unplayed", False)) if day in (None, game.date)]
    first, last = parse_span(options, replay)
    if day and (first or last):
        raise OptionError("--on names one day, and --from and --through several. Use one or the other.")
    chosen = [game for game in chosen if (first or game.date) <= game.date <= (last or game.date)]
    named = {frozenset(replay.find_teams(text, workspace)) for text in as_list(options.get("team", ()))}
    if len(named) == 1:
        chosen = [game for game in chosen for teams in named if teams & {game.visitor, game.home}]
    elif named:
        pairs = {(one, other) for ones in named for others in named - {ones} for one in ones for other in others}
        chosen = [game for game in chosen if (game.visitor, game.home) in pairs]
    rows = game_rows(chosen, replay.identity)
    if "chances" not in options:
        return Answer(replay, GAMES, rows, chosen)
    from rinkside.jobs.chances import chance_rows

    chances = chance_rows(workspace, replay, chosen, options)
    return Answer(replay, GAME_CHANCES, [row | own for row, own in zip(rows, chances, strict=True)], chosen)


def parse_span(options: SpanOptions, replay: AnyReplay) -> tuple[dt.date | None, dt.date | None]:
    """The days of --from and --through."""
    first = parse_day("--from", options.get("from_date"), replay.dates)
    last = parse_day("--through", options.get("through"), replay.dates)
    if first and last and first > last:
        raise OptionError(f"--from {first} is after --through {last}. Swap them.")
    return first, last


def find_replay(
    workspace: Workspace, reference: str | None, options: RealOptions, rules: str | None = None
) -> AnyReplay:
    """A replay by name or season, or the latest; or the season of --real, under another's `rules` if given."""
    real, league = options.get("real"), options.get("league")
    if real is not None and reference is not None:
        raise OptionError(f"Name a replay or pass --real, not both. Did you mean `--real {real}` alone?")
    if real is not None:
        return _real_season(workspace, real, rules, league)
    if league is not None and reference is not None and names_season(reference):
        reference = str(resolve_season(workspace, reference, league))
    elif league is not None:
        note("--league has no effect here: it says which league a season is of, and no season was named.")
    return open_folder(ReplayFolders(workspace.root).find(reference, PLAYED_KINDS))


def find_season(reference: str | None, out: FilePath | None) -> StoredSeason:
    """A season's replay by name or season, or the latest."""
    return open_season(ReplayFolders(Workspace(out).root).find(reference, ("season",)))


def replay_names(out: FilePath | None) -> list[str]:
    """The names in a workspace, latest first. It reads no database."""
    return ReplayFolders(Workspace(out).root).names()


def _real_season(workspace: Workspace, text: str, borrowed: str | None, league: FilePath | None) -> RealSeason:
    season = resolve_season(workspace, text, league)
    rules, schedule = season_rules(workspace, season, borrowed), workspace.schedule(season)
    if rules.borrowed_from:
        note(REAL_SCORES_STAND)
    if unknown := sum(game.result is not None and game.result.decided_in == "unknown" for game in schedule.games):
        note(f"How {counted(unknown, 'game')} ended is unknown, so they score as regulation results.")
    if level := sum(
        game.result is not None and game.result.decided_in == "shootout" and not game.winner for game in schedule.games
    ):
        note(f"No winner is known for {counted(level, 'shootout')}, so each scores as a tie.")
    return RealSeason.of(rules, schedule)
