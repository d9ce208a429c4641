"""Replay hockey seasons with dice, under the rules of their era.

The names in `__all__` are the public API, and keep working in every later release. Every submodule is
private: it may change without notice.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rinkside.errors import (
    CardError,
    ClusterError,
    DiceError,
    DiscardError,
    DownloadError,
    IngestError,
    OptionError,
    ReplayError,
    ResultError,
    RinksideError,
    RulesError,
    SeasonError,
    TeamError,
    WorkspaceError,
)

if TYPE_CHECKING:
    from rinkside.api.cards import check_cards, get_cards, get_modifiers, get_true_scores
    from rinkside.api.catalog import get_rules, list_franchises, list_seasons, make_schedule
    from rinkside.api.game import exact_chances, play_game, play_series, series_chances
    from rinkside.api.ingest import download_seasons, ingest_files, restore_seasons
    from rinkside.api.odds import find_runs, game_worth, rank_runs, season_luck, season_odds, season_runs
    from rinkside.api.publish import print_season, write_report
    from rinkside.api.replay import Replay, advance_replay, get_history, open_replay, record_result, replay_season
    from rinkside.api.results import get_games, get_playoffs, get_standings
    from rinkside.api.team import get_recap, get_team
    from rinkside.api.tournament import play_tournament, play_war, tournament_odds
    from rinkside.api.workspace import delete_replay, get_status, list_replays, rename_replay, run_sql, verify_replay

__version__ = "1.1.0"
__all__ = [
    "CardError",
    "ClusterError",
    "DiceError",
    "DiscardError",
    "DownloadError",
    "IngestError",
    "OptionError",
    "Replay",
    "ReplayError",
    "ResultError",
    "RinksideError",
    "RulesError",
    "SeasonError",
    "TeamError",
    "WorkspaceError",
    "advance_replay",
    "check_cards",
    "delete_replay",
    "download_seasons",
    "exact_chances",
    "find_runs",
    "game_worth",
    "get_cards",
    "get_games",
    "get_history",
    "get_modifiers",
    "get_playoffs",
    "get_recap",
    "get_rules",
    "get_standings",
    "get_status",
    "get_team",
    "get_true_scores",
    "ingest_files",
    "list_franchises",
    "list_replays",
    "list_seasons",
    "make_schedule",
    "open_replay",
    "play_game",
    "play_series",
    "play_tournament",
    "play_war",
    "print_season",
    "rank_runs",
    "record_result",
    "rename_replay",
    "replay_season",
    "restore_seasons",
    "run_sql",
    "season_luck",
    "season_odds",
    "season_runs",
    "series_chances",
    "tournament_odds",
    "verify_replay",
    "write_report",
]

# A function's module is loaded on first use, so that importing Rinkside loads no heavy library.
_MODULES = {
    "cards": ("check_cards", "get_cards", "get_modifiers", "get_true_scores"),
    "catalog": ("get_rules", "list_franchises", "list_seasons", "make_schedule"),
    "game": ("exact_chances", "play_game", "play_series", "series_chances"),
    "ingest": ("download_seasons", "ingest_files", "restore_seasons"),
    "odds": ("find_runs", "game_worth", "rank_runs", "season_luck", "season_odds", "season_runs"),
    "publish": ("print_season", "write_report"),
    "replay": ("Replay", "advance_replay", "get_history", "open_replay", "record_result", "replay_season"),
    "results": ("get_games", "get_playoffs", "get_standings"),
    "team": ("get_recap", "get_team"),
    "tournament": ("play_tournament", "play_war", "tournament_odds"),
    "workspace": ("delete_replay", "get_status", "list_replays", "rename_replay", "run_sql", "verify_replay"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"rinkside.api.{module}"), name)
        raise AttributeError(f"module 'rinkside' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
