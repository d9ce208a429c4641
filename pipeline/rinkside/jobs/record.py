"""Enters, corrects and undoes the results of games played by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from rinkside.errors import DiscardError, OptionError, ResultError
from rinkside.games.engines import Sheet
from rinkside.jobs.arguments import Day, FilePath, parse_day
from rinkside.jobs.notes import note
from rinkside.league.explanations import listed
from rinkside.league.results import Game
from rinkside.league.teams import TeamFinder
from rinkside.replay.amending import Amendment, amend
from rinkside.replay.entries import Entry, standing_results, undo_entry
from rinkside.replay.matching import find_game, legal_result
from rinkside.replay.progress import waiting_games
from rinkside.replay.typed_results import parse_pair, parse_result
from rinkside.store.replay_folder import ReplayFolders
from rinkside.store.season_folder import StoredSeason, load_season, update_season
from rinkside.store.tables import Columns, Row
from rinkside.store.workspace import Workspace

HISTORY_COLUMNS: Columns = {
    "entry": "int",
    "action": "text",
    "game_id": "text",
    "date": "date",
    "visitor_goals": "int",
    "home_goals": "int",
    "decided_in": "text",
    "status": "text",
}


@dataclass(frozen=True, kw_only=True)
class Request:
    """What the user wants recorded. `line` is a result, or only two teams with `dice`, `roll` or `undo`."""

    line: str = ""
    on: Day | None = None
    correct: bool = False
    dice: Sequence[int] | None = None
    roll: bool = False
    undo: bool = False
    results: FilePath | None = None
    pulled_goalie: bool = False


@dataclass(frozen=True)
class Recorded:
    stored: StoredSeason
    games: list[Game]  # those that were entered or undone, as they now stand
    replaced: list[Game]  # those of them that had another result before


def record(workspace: Workspace, folder: Path, request: Request, *, discard: bool = False) -> Recorded:
    """Raises DiscardError, and changes nothing, if played games would go and `discard` does not allow it."""
    folders = ReplayFolders(workspace.root)
    with folders.locked():
        stored = load_season(folders, folder)
        entries = _plan_entries(request)(stored, request)
        history = [*stored.history, *entries]
        amendment = amend(stored.setup, stored.campaign, standing_results(history))
        if amendment.discarded and not discard:
            raise DiscardError(_consequences(amendment))
        changed = replace(stored, setup=amendment.setup, history=history, campaign=amendment.campaign)
        changed = update_season(folders, changed) if entries else stored
    if amendment.discarded or amendment.gained_berths:
        note(_consequences(amendment))
    ids = {entry.game_id for entry in entries}
    before = [game for game in stored.campaign.played if game.id in ids]
    return Recorded(changed, [game for game in changed.campaign.games if game.id in ids], before)


def preview(stored: StoredSeason, request: Request, periods: int) -> list[tuple[Game, Sheet]]:
    """The first periods of the waiting games, for the user to finish in another game. Nothing is recorded."""
    setup = stored.setup
    named = request.line or request.dice is not None
    games = [_chosen_game(stored, request)] if named else waiting_games(setup, stored.campaign)
    if request.dice is not None:
        return [(games[0], setup.tabletop_for(games[0]).scripted_sheet(games[0], list(request.dice), periods))]
    return [(game, setup.tabletop_for(game).sheet(game, periods=periods)) for game in games]


def previewed_games(previews: Sequence[tuple[Game, Sheet]]) -> list[Game]:
    return [replace_fields(game, result=sheet.result) for game, sheet in previews]


def history_rows(stored: StoredSeason) -> list[Row]:
    """Every entry ever made. One is `set aside` while its game is not in the replay, and returns if the game does."""
    games = {game.id: game for game in stored.campaign.games}
    latest = {entry.game_id: number for number, entry in enumerate(stored.history, 1)}
    rows = []
    for number, entry in enumerate(stored.history, 1):
        game = games.get(entry.game_id)
        in_effect = game is not None and (entry.result is None or game.result == entry.result)
        status = "superseded" if latest[entry.game_id] != number else "stands" if in_effect else "set aside"
        score = {name: getattr(entry.result, name, None) for name in ("visitor_goals", "home_goals", "decided_in")}
        where = {"game_id": entry.game_id, "date": game and game.date}
        rows.append({"entry": number, "action": entry.action, **where, **score, "status": status})
    return rows


def _plan_entries(request: Request) -> Callable[[StoredSeason, Request], list[Entry]]:
    ways = {
        "--results": request.results is not None,
        "--dice": request.dice is not None,
        "--roll": request.roll,
        "--undo": request.undo,
    }
    chosen = [flag for flag, given in ways.items() if given]
    if len(chosen) > 1 or (request.results is not None and request.line):
        raise OptionError(
            f"{listed(chosen if len(chosen) > 1 else [*chosen, 'a typed result'])} do not go together. Use one."
        )
    return {"--results": _from_file, "--dice": _from_dice, "--roll": _from_dice, "--undo": _undoing}.get(
        "".join(chosen), _from_line
    )


def _from_line(stored: StoredSeason, request: Request) -> list[Entry]:
    setup, campaign = stored.setup, stored.campaign
    waiting = next(iter(waiting_games(setup, campaign)), None)
    reported = parse_result(request.line, TeamFinder(setup.rules), waiting)
    teams = (reported.first, reported.second)
    game = find_game(setup, campaign, teams, parse_day("--on", request.on), correct=request.correct)
    result = replace_fields(reported.result_in(game), ruling="no_point" if request.pulled_goalie else None)
    return [Entry("enter", game.id, legal_result(game, result, setup.rules))]


def _from_dice(stored: StoredSeason, request: Request) -> list[Entry]:
    game = _chosen_game(stored, request)
    tabletop = stored.setup.tabletop_for(game)
    if request.dice is None:
        result = tabletop.sheet(game).result
    else:
        result = replace_fields(tabletop.scripted_sheet(game, list(request.dice)).result, source="entered")
    return [Entry("enter", game.id, legal_result(game, result, stored.setup.rules))]


def _from_file(stored: StoredSeason, request: Request) -> list[Entry]:
    from rinkside.jobs.results_file import results_from_file

    before = stored.setup.entered
    entered = results_from_file(stored.setup, Path(str(request.results)))
    return [Entry("enter", game_id, result) for game_id, result in entered.items() if before.get(game_id) != result]


def _undoing(stored: StoredSeason, request: Request) -> list[Entry]:
    game = _chosen_game(stored, replace(request, correct=True)) if request.line else None
    if (entry := undo_entry(stored.history, game.id if game else None)) is None:
        which = f" for {game.visitor} at {game.home} on {game.date}" if game else ""
        raise ResultError(f"No entered result{which} is left to undo. `rinkside record --history` lists them.")
    return [entry]


def _chosen_game(stored: StoredSeason, request: Request) -> Game:
    setup, campaign, day = stored.setup, stored.campaign, parse_day("--on", request.on)
    if request.line:
        return find_game(
            setup, campaign, parse_pair(request.line, TeamFinder(setup.rules)), day, correct=request.correct
        )
    if day or request.correct:
        raise OptionError("--on and --correct need the game's two teams, such as `rinkside record EDM CGY --correct`.")
    if not (waiting := waiting_games(setup, campaign)):
        raise ResultError(nothing_waits(stored))
    return waiting[0]


def nothing_waits(stored: StoredSeason) -> str:
    remedy = (
        "Go on with `rinkside advance`." if stored.campaign.unplayed else "It is finished; --correct changes a game."
    )
    return f'No game of "{stored.name}" is waiting for a result. {remedy}'


def _consequences(amendment: Amendment) -> str:
    sentences = []
    if amendment.gained_berths:
        gained, lost = listed(amendment.gained_berths), listed(amendment.lost_berths)
        sentences.append(f"This changes who makes the playoffs: {gained} in, {lost} out.")
    if count := len(amendment.discarded):
        sentences.append(f"It takes {count} playoff game{'s' * (count > 1)} already played out of the replay.")
    if entered := sum(game.id in amendment.setup.entered for game in amendment.discarded):
        sentences.append(f"You entered {entered} of them, which stay in the history and return if their games do.")
    return " ".join(sentences)
