"""The history of a replay's entered results, as a table."""

from rinkside.store.season_folder import StoredSeason
from rinkside.store.tables import Columns, Row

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
