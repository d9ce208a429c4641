"""Fastscore's first periods of a waiting game, for the user to finish in another game. Nothing is recorded."""

from msgspec.structs import replace

from rinkside.errors import OptionError
from rinkside.games.engines import Sheet, check_periods
from rinkside.jobs.entering import Request, chosen_game
from rinkside.league.results import Game
from rinkside.replay.progress import waiting_games
from rinkside.store.season_folder import StoredSeason


def require_periods(stored: StoredSeason, periods: int) -> None:
    check_periods(periods)
    if stored.manifest.engine != "fastscore":
        season = stored.manifest.season_id
        raise OptionError(
            f'"{stored.name}" uses Simple Seasons, which has no periods. Start a replay with --engine fastscore, or '
            f"use `rinkside game VISITOR HOME --season {season} --engine fastscore --periods {periods}`."
        )


def first_periods(stored: StoredSeason, request: Request, periods: int) -> list[tuple[Game, Sheet]]:
    """The game named or else every waiting one, each with its score so far, and its scoresheet."""
    require_periods(stored, periods)
    named = request != Request()
    started = []
    for game in [chosen_game(stored, request)] if named else waiting_games(stored.setup, stored.campaign):
        tabletop = stored.setup.tabletop_for(game)
        if request.dice is None:
            sheet = tabletop.sheet(game, periods=periods)
        else:
            sheet = tabletop.scripted_sheet(game, list(request.dice), periods)
        started.append((replace(game, result=sheet.result), sheet))
    return started
