"""Moves an unfinished replay along. Its only state is the day that it has been played through."""

import datetime as dt

from rinkside.league.results import Game
from rinkside.league.season_state import SeasonState
from rinkside.replay.season import Setup, play_season


def advance_to(setup: Setup, target: dt.date | None) -> tuple[Setup, SeasonState]:
    """Play through the target day, or to the end, but never past a game that waits for its result."""
    open_ended = setup.with_plan(through=None)
    ahead = play_season(open_ended)
    stop = min((game.date for game in ahead.unplayed), default=None)
    if target is not None and any(game.date > target for game in ahead.games):
        stop = min(stop or target, target)
    if stop is None:
        return open_ended, ahead
    setup = setup.with_plan(through=max(stop, setup.plan.through or stop))
    return setup, play_season(setup)


def waiting_games(setup: Setup, state: SeasonState) -> list[Game]:
    """The games whose day has come and that only a person can settle."""
    through = setup.plan.through
    due = [game for game in state.unplayed if through is None or game.date <= through]
    return sorted(due, key=lambda game: game.date)
