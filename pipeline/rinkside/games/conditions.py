"""What a game needs to know besides the two cards and the dice."""

from msgspec import Struct

from rinkside.league.rules import Overtime


class Conditions(Struct, frozen=True):
    overtime: Overtime
    neutral: bool = False
    # Added to each side's roll (Simple Seasons) or rating (Fastscore) between cards of different seasons.
    visitor_modifier: int = 0
    home_modifier: int = 0
    # In game 2 of a total-goals series, overtime comes when the total is level, not the game.
    home_lead: int = 0

    def level(self, visitor_goals: int, home_goals: int) -> bool:
        return visitor_goals == home_goals + self.home_lead
