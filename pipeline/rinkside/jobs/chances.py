"""The exact chances of every game in a list, from the cards that its replay or its season has."""

import dataclasses
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from rinkside.games.conditions import Conditions
from rinkside.games.exact import outcome_chances
from rinkside.games.scores import Chances
from rinkside.jobs.odds.start import latest_of_unfinished
from rinkside.jobs.options.flags import flags_beyond, only
from rinkside.jobs.options.season import GameFilter, GamesOptions, SetupOptions
from rinkside.jobs.season.setup import make_setup
from rinkside.league.results import Game
from rinkside.league.rules import PLAYOFF_OVERTIME
from rinkside.notes import note
from rinkside.replay.tabletop import Tabletop
from rinkside.store.workspace import Workspace
from rinkside.stored.replay import AnyReplay
from rinkside.stored.season import RealSeason
from rinkside.tables.table import Row
from rinkside.words import listed


def chance_rows(workspace: Workspace, replay: AnyReplay, games: Sequence[Game], options: GamesOptions) -> list[Row]:
    """The chance of each ending of each game, as it stood before the game was played."""
    tabletop = _tabletop(workspace, replay, options)
    if tabletop.deck is not None:
        note("These chances are for games with no event.")

    @cache
    def chances(visitor: str, home: str, conditions: Conditions) -> Chances:
        return outcome_chances(tabletop.cards[visitor], tabletop.cards[home], conditions, tabletop.house_rules)

    # A real playoff game that fits no series of the bracket has not been given its overtime.
    games = [
        replace(game, overtime=PLAYOFF_OVERTIME) if game.stage == "playoff" and game.round is None else game
        for game in games
    ]
    found = (chances(game.visitor, game.home, tabletop.conditions(game)) for game in games)
    return [{"visitor_win": one.visitor_win, "home_win": one.home_win, **one._asdict()} for one in found]


def _tabletop(workspace: Workspace, replay: AnyReplay, options: GamesOptions) -> Tabletop:
    if not isinstance(replay, RealSeason):
        if flags := flags_beyond(options, GameFilter, "chances"):
            raise replay.cannot(listed(flags, "or"))
        return replay.tabletop
    season = replay.rules.season
    known_through = latest_of_unfinished(workspace, season) if "forecast" in options else None
    settings = only({**options, "seed": 0, "through": None, "real_through": known_through}, SetupOptions)
    setup = make_setup(workspace, season, settings)[0]
    return dataclasses.replace(setup.tabletop, cards=setup.forecast.expected) if setup.forecast else setup.tabletop
