"""The columns of the output tables. They are a public contract: add to them, but never change one."""

from collections.abc import Mapping
from typing import Any

Row = dict[str, Any]
Columns = Mapping[str, str]  # name -> text, int, long, float, bool, date or ints

STAMP: Columns = {"replay": "text", "league": "text", "season": "text", "engine": "text", "seed": "long", "run": "long"}

GAMES: Columns = {
    "game_id": "text",
    "date": "date",
    "stage": "text",
    "round": "int",
    "series": "text",
    "game_number": "int",
    "visitor": "text",
    "visitor_goals": "int",
    "home": "text",
    "home_goals": "int",
    "neutral": "bool",
    "decided_in": "text",
    "overtimes": "int",
    "visitor_periods": "ints",
    "home_periods": "ints",
    "source": "text",
    "dice": "ints",
    "ruling": "text",
    "event": "text",
    **STAMP,
}

STANDINGS: Columns = {
    "team": "text",
    "team_name": "text",
    "conference": "text",
    "division": "text",
    "games": "int",
    "wins": "int",
    "losses": "int",
    "ties": "int",
    "overtime_losses": "int",
    "points": "int",
    "points_percentage": "float",
    "regulation_wins": "int",
    "overtime_wins": "int",
    "shootout_wins": "int",
    "goals_for": "int",
    "goals_against": "int",
    "division_rank": "int",
    "conference_rank": "int",
    "league_rank": "int",
    "first_half_rank": "int",
    "second_half_rank": "int",
    "playoff_seed": "int",
    "clinched": "text",
    "tiebreak": "text",
    "tiebreak_detail": "text",
    "home_record": "text",
    "road_record": "text",
    "last_ten": "text",
    "streak": "text",
    "real_points": "int",
    **STAMP,
}

BRACKET: Columns = {
    "round": "int",
    "round_name": "text",
    "series": "text",
    "format": "text",
    "high_team": "text",
    "low_team": "text",
    "high_seed": "int",
    "low_seed": "int",
    "high_wins": "int",
    "low_wins": "int",
    "high_goals": "int",
    "low_goals": "int",
    "winner": "text",
    "winner_name": "text",
    "loser": "text",
    "loser_name": "text",
    **STAMP,
}

REPLAY_TABLES: Mapping[str, Columns] = {"games": GAMES, "standings": STANDINGS, "bracket": BRACKET}
