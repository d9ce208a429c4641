"""Enters, corrects and undoes the results of games played by hand."""

from dataclasses import dataclass, replace
from pathlib import Path

from rinkside.errors import DiscardError
from rinkside.jobs.entering import Request, plan_entries
from rinkside.jobs.notes import note
from rinkside.league.results import Game
from rinkside.replay.amending import Amendment, amend
from rinkside.replay.entries import standing_results
from rinkside.store.replay_folder import ReplayFolders
from rinkside.store.season_folder import StoredSeason, load_season, update_season
from rinkside.store.workspace import Workspace
from rinkside.words import counted, listed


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
        entries = plan_entries(stored, request)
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


def _consequences(amendment: Amendment) -> str:
    sentences = []
    if amendment.gained_berths:
        gained, lost = listed(amendment.gained_berths), listed(amendment.lost_berths)
        sentences.append(f"This changes who makes the playoffs: {gained} in, {lost} out.")
    if count := len(amendment.discarded):
        sentences.append(f"It takes {counted(count, 'playoff game')} already played out of the replay.")
    if entered := sum(game.id in amendment.setup.entered for game in amendment.discarded):
        sentences.append(f"You entered {entered} of them, which stay in the history and return if their games do.")
    return " ".join(sentences)
