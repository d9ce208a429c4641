"""The event deck that `--events` and `--deck` ask for."""

from pathlib import Path
from typing import TYPE_CHECKING

from rinkside.errors import RulesError
from rinkside.jobs.arguments import FilePath
from rinkside.store.files import read_user_text

if TYPE_CHECKING:
    from rinkside.games.events import Deck


def load_deck(events: bool, path: FilePath | None) -> "Deck | None":
    """The user's deck if there is one, else the shipped deck if events are on."""
    if not (events or path):
        return None
    from rinkside.games.events import read_deck, shipped_deck

    return read_deck(read_user_text(Path(path), RulesError), str(path)) if path else shipped_deck()
