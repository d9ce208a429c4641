"""What was entered, the history of entries, and the first periods of a waiting game."""

from collections.abc import Sequence

from rinkside.cli.grid import Column, Grid
from rinkside.cli.page import Page
from rinkside.cli.views.games import show_games
from rinkside.cli.views.journal import show_notes
from rinkside.cli.views.replay import show_outcome
from rinkside.cli.views.scoresheet import show_scoresheet
from rinkside.games.engines import Scoresheet
from rinkside.jobs.season.record import Recorded
from rinkside.league.playoffs.series import Series
from rinkside.league.results import Game, score_line
from rinkside.stored.season import StoredSeason
from rinkside.tables.listings import HISTORY
from rinkside.tables.table import Row
from rinkside.words import counted


def show_recorded(page: Page, recorded: Recorded, *, undone: bool = False) -> None:
    stored, games = recorded.stored, recorded.games
    for choice in recorded.choices:
        page.paragraph(f"{'Undone' if undone else 'Recorded'} in {stored.name}: {choice}", "bold")
    if recorded.choices and not games:
        return
    if len(games) != 1:
        count = f"{len(games):,} results" if games else "nothing new"
        done = "Undid an entry that was set aside" if undone else f"Recorded {count}"
        page.paragraph(f"{done} in {stored.name}.", "bold")
        if games:
            show_games(page, games, stored.state.rules.names)
        return
    game = games[0]
    was = f" It was {score_line(recorded.replaced[0])}." if recorded.replaced else ""
    now = score_line(game) if game.result else f"{score_line(game)} has no result again"
    page.paragraph(f"{'Undone' if undone else 'Recorded'} in {stored.name}: {now}, {game.date}.{was}", "bold")
    show_notes(page, game, stored.notes.get(game.id))
    if sheet := stored.scoresheet(game):
        show_scoresheet(page, sheet, game.visitor, game.home)


def show_effect(page: Page, before: StoredSeason, after: StoredSeason, games: Sequence[Game]) -> None:
    """The whole bracket once a series is drawn or decided; until then, how the games' own series stand."""
    if _outline(before) != _outline(after):
        show_outcome(page, after)
        return
    labels = {game.series for game in games}
    for series in _all_series(after):
        if series.label in labels and series.winner is None and series.games[0].result:
            page.paragraph(_series_standing(series))


def _all_series(stored: StoredSeason) -> list[Series]:
    return stored.state.bracket.series if stored.state.bracket else []


def _outline(stored: StoredSeason) -> object:
    return stored.state.champion, [(series.high, series.low, series.winner) for series in _all_series(stored)]


def _series_standing(series: Series) -> str:
    count, measure = (series.goals, " on goals") if series.length == "goals" else (series.wins, "")
    leader, trailer = sorted((series.high, series.low), key=count, reverse=True)
    teams = f"{leader} and {trailer} are level," if count(leader) == count(trailer) else f"{leader} leads {trailer}"
    return f"{teams} {count(leader)}-{count(trailer)}{measure}."


def show_first_periods(page: Page, started: Sequence[tuple[Game, Scoresheet]]) -> None:
    for game, sheet in started:
        page.paragraph(f"{game.date}, after {counted(len(sheet.result.periods), 'period')}: {score_line(game)}", "bold")
        show_scoresheet(page, sheet, game.visitor, game.home)


def show_history(page: Page, rows: Sequence[Row]) -> None:
    page.data(rows, HISTORY)
    if not rows:
        page.paragraph("No result has been entered.")
        return
    grid = Grid(
        [Column("#"), *(Column(title, left=True) for title in ("Action", "Game", "Date", "Then reads", "Status"))]
    )
    for row in rows:
        score = f"{row['visitor_goals']}-{row['home_goals']}, {row['decided_in']}" if row["decided_in"] else "no entry"
        grid.add(row["entry"], row["action"], row["game_id"], row["date"], row["opponent"] or score, row["status"])
    page.grid(grid)
