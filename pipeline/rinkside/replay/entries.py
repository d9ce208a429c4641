"""The history of results that a person entered. It only ever grows: an undo is one more entry."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rinkside.league.results import Result


class Entry(Struct, frozen=True):
    """One step of the history. `result` is what the game reads from then on: None once its only entry is undone."""

    action: Literal["enter", "undo"]
    game_id: str
    result: Result | None


def standing_results(history: Sequence[Entry]) -> dict[str, Result]:
    """Each game's entered result as it now stands."""
    latest = {entry.game_id: entry.result for entry in history}
    return {game_id: result for game_id, result in latest.items() if result is not None}


def undo_entry(history: Sequence[Entry], game_id: str | None = None) -> Entry | None:
    """The entry that takes back the latest one still standing, of one game or of any; None if there is none."""
    standing: list[Entry] = []
    for entry in history:
        if entry.action == "enter":
            standing.append(entry)
        elif undone := [index for index, other in enumerate(standing) if other.game_id == entry.game_id]:
            del standing[undone[-1]]
    game_id = game_id or (standing[-1].game_id if standing else None)
    results = [entry.result for entry in standing if entry.game_id == game_id]
    if game_id is None or not results:
        return None
    return Entry("undo", game_id, results[-2] if len(results) > 1 else None)
