"""Cards for teams with no results of their own: last season's, an average one, or a newcomer's."""

from collections.abc import Collection, Mapping
from math import exp
from typing import NamedTuple

from msgspec.structs import replace

from rinkside.games.cards import KEY_CELLS, Card, Engine, FastscoreCard, SimpleCard
from rinkside.league.rules import Rules, Team
from rinkside.ratings.keys import GOALS_PER_SUM, MOST_BLANKS, make_key
from rinkside.ratings.reach import rating_for

USUAL_GOALS = 3.0  # by one team in a game
GOALS_OFF_THE_KEY = 0.15  # about what H-Ice and overtime add to them
# A new club scores about an eighth less than the league, and allows an eighth more.
NEWCOMER_SCORING, NEWCOMER_DEFENSE, NEWCOMER_ROWS = 0.87, 1, 3
# The same in every season: if an era's numbers were higher, its teams would win most overtimes against another's.
# An OT of 7 settles about half of all overtimes, between four-on-four's share and three-on-three's.
LEAGUE_OVERTIME, LEAGUE_SHOOTOUT = 7, 10


class Inherited(NamedTuple):
    cards: dict[str, Card]
    newcomers: list[str]


def average_cards(rules: Rules, engine: Engine, goals: float = USUAL_GOALS) -> dict[str, Card]:
    """The same card for every team, which scores about `goals` a game."""
    card: Card
    if engine == "fastscore":
        half = round(rating_for(goals, rules.overtime) / 2)
        card = FastscoreCard(season=rules.season, team="", offense=half, defense=half)
    else:
        key = _plain_key((goals - GOALS_OFF_THE_KEY) / GOALS_PER_SUM)
        card = SimpleCard(
            season=rules.season,
            team="",
            key=key,
            home_ice=3,
            overtime=LEAGUE_OVERTIME,
            shootout=LEAGUE_SHOOTOUT,
            home_defense=0,
            visitor_defense=0,
        )
    return {team.code: replace(card, team=team.code) for team in rules.teams}


def inherit_cards(rules: Rules, source: Rules, source_cards: Mapping[str, Card]) -> Inherited:
    """Each club's card from another season, through any move or change of name. The rest are newcomers."""
    cards, newcomers = {}, []
    for team in rules.teams:
        if (old := forebear(team, source)) is not None:
            cards[team.code] = source_cards[old]
        else:
            cards[team.code] = replace(newcomer_card(source_cards.values()), record="")
            newcomers.append(team.code)
    return Inherited(cards, newcomers)


def forebear(team: Team, source: Rules) -> str | None:
    """The code that the club had in another season. Where two clubs merged into it, the one that kept its code."""
    same_club = [other.code for other in source.teams if other.lineage == team.lineage]
    # A league file may list a club by its code and name, without extending the club's league.
    same_club += [other.code for other in source.teams if (other.code, other.name) == (team.code, team.name)]
    return team.code if team.code in same_club else next(iter(same_club), None)


def newcomer_card(league: Collection[Card]) -> Card:
    """A card somewhat below the average of these, with any one's heading."""
    simple = [card for card in league if isinstance(card, SimpleCard)]
    fastscore = [card for card in league if isinstance(card, FastscoreCard)]

    def mean(name: str) -> int:
        return round(sum(int(getattr(card, name)) for card in league) / len(league))

    if fastscore:
        offense, defense = mean("offense") - NEWCOMER_ROWS, mean("defense") + NEWCOMER_ROWS
        return replace(fastscore[0], offense=offense, defense=defense, clutch=False)
    return replace(
        simple[0],
        key=_plain_key(NEWCOMER_SCORING * sum(sum(card.key) for card in simple) / len(simple)),
        home_ice=mean("home_ice"),
        overtime=mean("overtime"),
        shootout=mean("shootout"),
        home_defense=mean("home_defense") + NEWCOMER_DEFENSE,
        visitor_defense=mean("visitor_defense") + NEWCOMER_DEFENSE + 1,
    )


def _plain_key(goal_sum: float) -> tuple[int, ...]:
    blanks = round(KEY_CELLS * exp(-max(goal_sum, 0) * GOALS_PER_SUM))
    return make_key(min(blanks, MOST_BLANKS), round(goal_sum))
