"""What a replay is set beside: real life, or where that is unknown, what the cards were expected to do."""

from dataclasses import dataclass

from rinkside.league.campaign import Campaign, real_campaign
from rinkside.league.rules import Rules
from rinkside.ratings.totals import expected_totals, fixtures_of
from rinkside.replay.season import Setup


@dataclass(frozen=True)
class Yardstick:
    points: dict[str, int]  # over the days that the replay has played
    life: Campaign | None  # to the same day

    @property
    def title(self) -> str:
        return "Real" if self.life else "Expected"

    @property
    def phrase(self) -> str:
        return "in life" if self.life else "expected"


def yardstick(setup: Setup, campaign: Campaign, real_rules: Rules) -> Yardstick:
    """`real_rules` are the season's own, whatever the replay borrowed."""
    played = campaign.standings.games
    life = real_campaign(real_rules, setup.schedule)
    if played and all(game.result for game in life.regular if game.date <= played[-1].date):
        life = life.as_of(played[-1].date)
        return Yardstick({team: record.points for team, record in life.standings.records.items()}, life)
    rules, tabletop = setup.rules, setup.tabletop
    expected = expected_totals(tabletop.cards, fixtures_of(played, rules), rules.points, tabletop.house_rules)
    return Yardstick({team: round(totals.points) for team, totals in expected.items()}, None)
