"""Cards and house rules as the words that the kernel plays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from rinkside.errors import CardError
from rinkside.games.cards import Card, FastscoreCard, SimpleCard, engine_of
from rinkside.games.conditions import Conditions
from rinkside.games.fastscore import ratings
from rinkside.games.house_rules import HouseRules
from rinkside.games.simple import defenses
from rinkside.league.rules import NO_OVERTIME
from rinkside.odds.kernel import fastscore, simple
from rinkside.odds.kernel.engines import Engine, Side
from rinkside.odds.kernel.jit import Array
from rinkside.odds.kernel.scores import HOME, VISITOR
from rinkside.replay.tabletop import Tabletop


@dataclass(frozen=True)
class Venue:
    """Every matchup on home ice, or on neutral ice. An opponent matters only through one number, its defense."""

    sides: Array  # [role, team, defense, word]
    faces: Array  # [role, opponent]: which of the defenses a team in that role meets

    def side(self, role: int, teams: Array, opponents: Array) -> Array:
        return cast(Array, self.sides[role, teams, self.faces[role, opponents]])


def team_cards(tabletop: Tabletop, teams: Sequence[str]) -> list[Card]:
    if missing := [team for team in teams if team not in tabletop.cards]:
        raise CardError(f"{missing[0]} has no card. Give it one with --cards FILE.")
    cards = [tabletop.cards[team] for team in teams]
    if len({engine_of(card) for card in cards}) > 1:
        raise CardError("A Simple Seasons card cannot play Fastscore ratings. Use one engine for every team.")
    return cards


def kernel_engine(tabletop: Tabletop) -> Engine:
    if tabletop.engine == "fastscore":
        return fastscore.Fastscore()
    options = tabletop.house_rules.simple
    explodes = options.natural_rolls and options.exploding_twenties
    return simple.Simple(options.natural_rolls, options.home_ice_answers, explodes)


def make_venue(cards: Sequence[Card], house_rules: HouseRules, *, neutral: bool) -> Venue:
    if isinstance(cards[0], SimpleCard):
        return _simple_venue(cast(Sequence[SimpleCard], cards), neutral)
    return _fastscore_venue(cast(Sequence[FastscoreCard], cards), house_rules, neutral)


def _simple_venue(cards: Sequence[SimpleCard], neutral: bool) -> Venue:
    return _venue(
        [defenses(card, card, neutral=neutral) for card in cards],
        lambda role, team, defense: simple.pack_side(cards[team], defense, at_home=role == HOME and not neutral),
    )


def _fastscore_venue(cards: Sequence[FastscoreCard], house_rules: HouseRules, neutral: bool) -> Venue:
    options, conditions = house_rules.fastscore, Conditions(NO_OVERTIME, neutral)
    # A team's rating against itself, less its offense, is what it adds to any opponent's rating.
    added = [[rating - card.offense for rating in ratings(card, card, conditions, options)] for card in cards]
    return _venue(
        added,
        lambda _, team, defense: fastscore.pack_side(
            cards[team].offense + defense, clutch=options.clutch and cards[team].clutch
        ),
    )


def _venue(defense_met: Sequence[Sequence[int]], pack: Callable[[int, int, int], Side]) -> Venue:
    """`defense_met[opponent][role]` is the defense that a team in that role meets."""
    by_role = np.array(defense_met).T
    distinct = np.unique(by_role)
    sides = [
        [[pack(role, team, int(defense)) for defense in distinct] for team in range(len(defense_met))]
        for role in (VISITOR, HOME)
    ]
    return Venue(np.array(sides, np.int64), np.ascontiguousarray(np.searchsorted(distinct, by_role), np.uint16))
