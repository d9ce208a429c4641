"""Cards and house rules as the words that the kernel plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from rinkside.errors import CardError
from rinkside.games.cards import Card
from rinkside.games.engines import engine_for
from rinkside.games.house_rules import HouseRules
from rinkside.odds.kernel.engines import Switches, kernel_for
from rinkside.odds.kernel.jit import Array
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
    return [tabletop.cards[team] for team in teams]


def kernel_switches(tabletop: Tabletop) -> Switches:
    return kernel_for(tabletop.engine).switches(tabletop.house_rules.of(tabletop.engine))


def make_venue(cards: Sequence[Card], house_rules: HouseRules, *, neutral: bool) -> Venue:
    engine = engine_for(*cards).name
    kernel, options = kernel_for(engine), house_rules.of(engine)
    by_role = np.array([kernel.defenses_met(card, options, neutral=neutral) for card in cards]).T
    distinct = np.unique(by_role)
    sides = [
        [[kernel.pack_side(card, options, int(met), 0, at_home=at_home) for met in distinct] for card in cards]
        for at_home in (False, not neutral)  # as the visitor, and as the home team
    ]
    return Venue(np.array(sides, np.int64), np.ascontiguousarray(np.searchsorted(distinct, by_role), np.uint16))
