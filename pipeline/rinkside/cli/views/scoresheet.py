"""A game's scoresheet, with every die."""

from itertools import zip_longest

from rinkside.cli.grid import Column, Grid
from rinkside.cli.page import Page
from rinkside.games.engines import Sheet
from rinkside.games.scoresheet import legend, sheet_rows

_CELL_ROOM = 12


def show_scoresheet(page: Page, sheet: Sheet, visitor: str, home: str, *, with_legend: bool = True) -> None:
    header, *rows = sheet_rows(sheet, visitor, home)
    grid = Grid([Column(title, left=title in ("Team", "OT", "SO")) for title in header], may_cut=False)
    for team, *cells in rows:
        # A long shootout runs down the page rather than off its edge.
        parts = [[cell] if page.format == "markdown" or len(cell) <= _CELL_ROOM else cell.split(", ") for cell in cells]
        for line in zip_longest([team], *parts, fillvalue=""):
            grid.add(*line)
    page.grid(grid)
    if sheet.result.event:
        page.text(f"Event: {sheet.result.event}")
    if with_legend:
        page.text(legend(sheet), "dim")
