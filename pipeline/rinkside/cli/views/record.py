"""What was entered, the history of entries, and the first periods of a waiting game."""

from collections.abc import Sequence

from msgspec.structs import replace

from rinkside.cli.grid import Column, Grid
from rinkside.cli.page import Page
from rinkside.cli.views.games import show_games
from rinkside.cli.views.scoresheet import show_scoresheet
from rinkside.games.engines import Sheet
from rinkside.jobs.lookup import replay_subject
from rinkside.jobs.record import HISTORY_COLUMNS, Recorded
from rinkside.league.results import Game, score_line
from rinkside.store.tables import Row


def show_recorded(page: Page, recorded: Recorded, *, undone: bool = False) -> None:
    stored, games = recorded.stored, recorded.games
    if len(games) != 1:
        count = f"{len(games):,} results" if games else "nothing new"
        page.paragraph(
            f"{'Undid an entry that was set aside' if undone else f'Recorded {count}'} in {stored.name}.", "bold"
        )
        if games:
            show_games(page, games, stored.campaign.rules.names)
        return
    game = games[0]
    was = f" It was {score_line(recorded.replaced[0])}." if recorded.replaced else ""
    now = score_line(game) if game.result else f"{score_line(game)} has no result again"
    page.paragraph(f"{'Undone' if undone else 'Recorded'} in {stored.name}: {now}, {game.date}.{was}", "bold")
    if sheet := replay_subject(stored).sheet(game):
        show_scoresheet(page, sheet, game.visitor, game.home)


def show_previews(page: Page, previews: Sequence[tuple[Game, Sheet]]) -> None:
    for game, sheet in previews:
        periods, score = len(sheet.result.periods), score_line(replace(game, result=sheet.result))
        page.paragraph(f"{game.date}, after {periods} period{'s' * (periods > 1)}: {score}", "bold")
        show_scoresheet(page, sheet, game.visitor, game.home)


def show_history(page: Page, rows: Sequence[Row]) -> None:
    page.data(rows, HISTORY_COLUMNS)
    if not rows:
        page.paragraph("No result has been entered.")
        return
    grid = Grid(
        [Column("#"), *(Column(title, left=True) for title in ("Action", "Game", "Date", "Then reads", "Status"))]
    )
    for row in rows:
        score = f"{row['visitor_goals']}-{row['home_goals']}, {row['decided_in']}" if row["decided_in"] else "no entry"
        grid.add(row["entry"], row["action"], row["game_id"], row["date"], score, row["status"])
    page.grid(grid)
