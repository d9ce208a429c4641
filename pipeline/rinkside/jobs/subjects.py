"""A season to look at: a stored replay, or the real results."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from rinkside.errors import OptionError, SeasonError
from rinkside.games.engines import Scoresheet
from rinkside.jobs.arguments import REAL_SCORES_STAND, FilePath, resolve_season, season_rules
from rinkside.jobs.lookup import replay_title
from rinkside.league.results import Game, in_order
from rinkside.league.season_state import SeasonState, real_points, real_season
from rinkside.league.teams import find_team
from rinkside.notes import note
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.season_folder import StoredSeason, load_season
from rinkside.store.workspace import Workspace
from rinkside.tables import season as rows
from rinkside.tables.table import Row
from rinkside.words import counted


@dataclass(frozen=True)
class Subject:
    """A season to look at. `replay` is None for real results."""

    title: str
    state: SeasonState
    schedule: list[Game]
    identity: Row
    replay: StoredSeason | None = None

    def on(self, day: dt.date | None) -> "Subject":
        """The same season with its table as it stood on a day."""
        if day is None:
            return self
        first = self.state.regular[0].date if self.state.regular else day
        if day < first:
            note(f"No game had been played by {day}: the season began on {first}.")
        elif self.replay and (reached := self.replay.setup.plan.through) and reached < day:
            note(f'"{self.replay.name}" has been played only through {reached}.')
        return replace(self, title=f"{self.title}, on {day}", state=self.state.as_of(day))

    def standings_rows(self) -> list[Row]:
        return rows.standings_rows(self.state, real_points(self.state.standings, self.schedule), self.identity)

    def bracket_rows(self) -> list[Row]:
        return rows.bracket_rows(self.state.bracket, self.state.rules.names, self.identity)

    def games(self, team: str | None = None, day: dt.date | None = None, *, unplayed: bool = False) -> list[Game]:
        """A replay lists what it has played, unless asked for what is `unplayed`; a real season lists everything."""
        if unplayed:
            games = self.state.unplayed
        else:
            games = self.state.played if self.replay else _real_games(self.state, self.schedule)
        code = find_team(self.state.rules, team).code if team else None
        return [game for game in games if code in (None, game.visitor, game.home) and day in (None, game.date)]

    def sheet(self, game: Game) -> Scoresheet | None:
        """The scoresheet that a game's stored dice make, if it had any."""
        if self.replay is None or game.result is None or not game.result.dice:
            return None
        return self.replay.setup.tabletop_for(game).scripted_sheet(game, game.result.dice)


def open_subject(
    workspace: Workspace,
    folder: Path | None,
    real: str | None,
    *,
    rules: str | None = None,
    league: FilePath | None = None,
) -> Subject:
    if folder is None:
        return real_subject(workspace, str(real), rules, league)
    if rules is not None:
        raise OptionError(
            "A replay keeps the rules that it was played under. Use --rules with --real, or with `replay`."
        )
    return replay_subject(load_season(ReplayFolders(workspace.root), folder))


def replay_subject(stored: StoredSeason) -> Subject:
    title = replay_title(stored.name, stored.manifest, stored.state.rules.league_name)
    return Subject(title, stored.state, list(stored.setup.schedule), stored.identity, stored)


def real_subject(
    workspace: Workspace, text: str, borrowed: str | None = None, league: FilePath | None = None
) -> Subject:
    season = resolve_season(workspace, text, league)
    rules, schedule = season_rules(workspace, season, borrowed), workspace.schedule(season)
    title = f"{season.label} {rules.league_name}, {'generated schedule' if schedule.generated else 'real results'}"
    if rules.borrowed_from:
        title += f" under {rules.borrowed_from} rules"
        note(REAL_SCORES_STAND)
    if unknown := sum(game.result is not None and game.result.decided_in == "unknown" for game in schedule.games):
        note(f"How {counted(unknown, 'game')} ended is unknown, so they score as regulation results.")
    identity = rows.identify(None, season, None, None, None)
    return Subject(title, real_season(rules, schedule.games), schedule.games, identity)


def require_results(subject: Subject) -> None:
    if subject.replay is None and not subject.state.standings.games:
        season = subject.state.rules.season
        raise SeasonError(
            f"There are no real regular-season results for {season}. Get them with `rinkside download` or "
            f"`rinkside ingest`, or roll your own with `rinkside replay {season}`."
        )


def _real_games(state: SeasonState, schedule: list[Game]) -> list[Game]:
    """Playoff games that fit the bracket carry their round and series; any others are listed all the same."""
    fitted = {(game.date, game.home): game for game in state.played if game.stage != "regular"}
    meetings: Counter[frozenset[str]] = Counter()
    postseason = []
    for game in in_order(game for game in schedule if game.stage != "regular"):
        meetings[pair := frozenset((game.visitor, game.home))] += 1
        postseason.append(fitted.get((game.date, game.home)) or replace_fields(game, number=meetings[pair]))
    return state.regular + postseason
