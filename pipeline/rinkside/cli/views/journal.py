"""A game's scorers, goalies and note."""

from rinkside.cli.page import Page
from rinkside.league.results import Game
from rinkside.replay.journal import GameNotes


def show_notes(page: Page, game: Game, notes: GameNotes | None) -> None:
    if notes:
        for line in (*notes.lines((game.visitor, game.home)), *filter(str.strip, notes.note.splitlines())):
            page.text(line, indent="  ")
