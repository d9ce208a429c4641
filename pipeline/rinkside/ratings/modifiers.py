"""The historical modifier, which lets teams of a high-scoring season and a low-scoring one meet halfway."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from itertools import permutations

from rinkside.games.cards import Card, FastscoreCard, SimpleCard
from rinkside.games.exact.fastscore import goals_in
from rinkside.games.exact.scores import mean_goals
from rinkside.games.exact.simple import base_scores
from rinkside.games.fastscore import PERIODS
from rinkside.games.house_rules import SimpleOptions
from rinkside.league.seasons import Season

LARGEST_MODIFIER = 20


class AverageTeam:
    """The mean of a season's cards, in regulation time on neutral ice."""

    def __init__(self, cards: Collection[Card]) -> None:
        self._cards = cards
        self._defenses = Counter(map(_defense, cards))
        self._goals_at = cache(self._mean_goals)
        self.goals = self.goals_against(self, 0)

    def goals_against(self, opponent: "AverageTeam", modifier: int) -> float:
        defenses = opponent._defenses
        return sum(count * self._goals_at(defense + modifier) for defense, count in defenses.items()) / defenses.total()

    def modifier_against(self, opponent: "AverageTeam") -> int:
        """The whole number that brings this team nearest to the midpoint of the two seasons' goals a game."""
        midpoint = (self.goals + opponent.goals) / 2

        def miss(modifier: int) -> float:
            return round(abs(self.goals_against(opponent, modifier) - midpoint), 9)

        # Goals never fall as the modifier rises, so walking towards the midpoint finds the best.
        modifier, step = 0, 1 if self.goals_against(opponent, 0) < midpoint else -1
        while abs(modifier) < LARGEST_MODIFIER and miss(modifier + step) < miss(modifier):
            modifier += step
        return modifier

    def _mean_goals(self, shift: int) -> float:
        return sum(_goals(card, shift) for card in self._cards) / len(self._cards)


def derive_modifiers(cards: Mapping[Season, Collection[Card]]) -> dict[tuple[Season, Season], int]:
    """The modifier of a team from the first season against a team from the second, for every two seasons."""
    teams = {season: AverageTeam(own) for season, own in cards.items()}
    return {(own, other): teams[own].modifier_against(teams[other]) for own, other in permutations(sorted(teams), 2)}


def _defense(card: Card) -> int:
    return card.visitor_defense if isinstance(card, SimpleCard) else card.defense


def _goals(card: Card, shift: int) -> float:
    if isinstance(card, FastscoreCard):
        return mean_goals(goals_in(PERIODS, card.offense + shift))
    return sum(map(mean_goals, base_scores(card, shift, SimpleOptions())))
