"""Applies entered results to a season, and says what else they change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rinkside.league.results import Game, Result
from rinkside.league.season_state import SeasonState
from rinkside.replay.season import Setup, play_season


@dataclass(frozen=True)
class Amendment:
    setup: Setup
    state: SeasonState
    discarded: list[Game]  # other games that had been played, and no longer are
    gained_berths: list[str]
    lost_berths: list[str]


def amend(setup: Setup, before: SeasonState, entered: Mapping[str, Result]) -> Amendment:
    """Play the season again with these entered results.

    Every game that is still on the schedule keeps its result, since its dice do not depend on any other.
    """
    edited = {game_id for game_id in {*entered, *setup.entered} if entered.get(game_id) != setup.entered.get(game_id)}
    played = {game.id: game for game in before.played}
    setup = replace(setup, entered=entered)
    if setup.plan.through is not None and before.bracket is not None:
        # A longer series moves the next round to later days, and those games must stay played.
        days = [game.date for game in play_season(setup.with_plan(through=None)).played if game.id in played]
        setup = setup.with_plan(through=max([setup.plan.through, *days]))
    after = play_season(setup)
    kept = {game.id: game.result for game in after.played}
    discarded = [game for game in played.values() if game.id not in edited and kept.get(game.id) != game.result]
    settled = before.bracket is not None and after.bracket is not None
    gained, lost = after.seeds.keys() - before.seeds.keys(), before.seeds.keys() - after.seeds.keys()
    return Amendment(setup, after, discarded, sorted(gained) if settled else [], sorted(lost) if settled else [])
