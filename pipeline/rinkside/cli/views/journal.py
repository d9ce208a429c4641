"""A game's scorers, goalies and note, and the question about a name that is nearly a known one."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rinkside.cli.output import ask
from rinkside.cli.page import Page
from rinkside.jobs.journal import NearMissError
from rinkside.jobs.season.entering import Request
from rinkside.league.results import Game
from rinkside.replay.journal import GameNotes

Done = TypeVar("Done")


def show_notes(page: Page, game: Game, notes: GameNotes | None) -> None:
    if notes:
        for line in (*notes.lines((game.visitor, game.home)), *filter(str.strip, notes.note.splitlines())):
            page.text(line, indent="  ")


def asking_names(request: Request, attempt: Callable[[Request], Done]) -> Done:
    """Make the attempt, and at a terminal ask about each near miss. No lock is held while it waits."""
    if not sys.stdin.isatty():
        return attempt(request)
    spellings: dict[str, str] = {}
    while True:
        try:
            return attempt(replace(request, spellings=spellings))
        except NearMissError as miss:
            answer = ask(f"{miss} [Y/n]")
            spellings[miss.typed] = (
                miss.known if answer is not None and answer.lower() in ("", "y", "yes") else miss.typed
            )
