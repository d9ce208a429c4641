"""Every team's record in every run: `league.standings.records` with arrays `[team, run]` for numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rinkside.odds.batch.accounts import Accounts
from rinkside.odds.kernel.jit import Array
from rinkside.odds.kernel.records import GOALS_AGAINST, GOALS_FOR
from rinkside.odds.kernel.scores import LOSS, OVERTIME, SHOOTOUT, TIE, WIN


@dataclass(frozen=True)
class Records:
    totals: Array  # [column, team, run]
    games: Array  # [team, 1]: the same in every run
    worth: Array

    @staticmethod
    def of(accounts: Accounts, scores: Array, worth: Array) -> "Records":
        return Records(accounts.tally(scores), accounts.games[:, None], worth)

    @cached_property
    def points(self) -> Array:
        points: Array = np.zeros_like(self.totals[WIN])
        for fate in np.flatnonzero(self.worth):
            points += self.worth[fate] * self.totals[fate]
        return points

    @cached_property
    def wins(self) -> Array:
        return self.sum(WIN, WIN + OVERTIME, WIN + SHOOTOUT)

    @property
    def goals_for(self) -> Array:
        return self.sum(GOALS_FOR)

    @property
    def goals_against(self) -> Array:
        return self.sum(GOALS_AGAINST)

    @property
    def share(self) -> Array:
        """Points a game, scaled just enough that whole numbers keep every difference and every tie."""
        share: Array = self.points.astype(np.int64) * int(self.games.max()) ** 2 // np.maximum(self.games, 1)
        return share

    def sum(self, first: int, *others: int) -> Array:
        total: Array = sum((self.totals[column] for column in others), self.totals[first])
        return total

    def columns(self) -> dict[str, Array]:
        """The records under the names that a standings table uses."""
        rewarded = [fate for fate in (LOSS + OVERTIME, LOSS + SHOOTOUT) if self.worth[fate] > self.worth[LOSS]]
        overtime_losses = self.sum(*rewarded) if rewarded else np.zeros_like(self.wins)
        return {
            "games": np.broadcast_to(self.games, self.wins.shape),
            "wins": self.wins,
            "losses": self.sum(LOSS, LOSS + OVERTIME, LOSS + SHOOTOUT) - overtime_losses,
            "ties": self.sum(TIE),
            "overtime_losses": overtime_losses,
            "points": self.points,
            "regulation_wins": self.sum(WIN),
            "overtime_wins": self.sum(WIN + OVERTIME),
            "shootout_wins": self.sum(WIN + SHOOTOUT),
            "goals_for": self.goals_for,
            "goals_against": self.goals_against,
        }


# The tiebreak steps that look at one team's record alone. More is better.
RECORD_STEPS: dict[str, Callable[[Records], Array]] = {
    "points": lambda records: records.points,
    "points_percentage": lambda records: records.share,
    "fewer_games": lambda records: -records.games,
    "wins": lambda records: records.wins,
    "regulation_wins": lambda records: records.sum(WIN),
    "regulation_overtime_wins": lambda records: records.sum(WIN, WIN + OVERTIME),
    "goal_difference": lambda records: records.goals_for - records.goals_against,
    "goals_for": lambda records: records.goals_for,
    "fewer_goals_against": lambda records: -records.goals_against,
}
