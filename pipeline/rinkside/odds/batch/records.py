"""`league.standings.records` for a batch of runs: which games count toward what, and their totals `[team, run]`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import pairwise
from operator import iadd

import numpy as np

from rinkside.odds.kernel import records
from rinkside.odds.kernel.jit import Array, aligned
from rinkside.odds.kernel.records import GOALS_AGAINST, GOALS_FOR
from rinkside.odds.kernel.scores import HOME, LOSS, OVERTIME, SHOOTOUT, TIE, VISITOR, WIN


@dataclass(frozen=True)
class Accounts:
    """Sets of games to add up. Account `a` is `rows[starts[a]:starts[a + 1]]`, each seen from one of its `sides`."""

    starts: Array
    rows: Array
    sides: Array

    @staticmethod
    def of(count: int, rows: Array, visitors: Array, homes: Array) -> "Accounts":
        """Put each of `rows` in the visitor's account and in the home team's, keeping their order."""
        owners = np.column_stack((visitors, homes)).ravel()
        order = np.argsort(owners, kind="stable")
        starts = np.searchsorted(owners[order], np.arange(count + 1))
        sides = np.tile((VISITOR, HOME), len(rows))
        return Accounts(*(part.astype(np.int32) for part in (starts, np.repeat(rows, 2)[order], sides[order])))

    @property
    def games(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def _bundles(self) -> Array:
        """The games as `kernel.records.tally` takes them. Row 0 pads a short bundle."""
        bundles, size = [], records.GAMES_AT_ONCE
        for account, (start, stop) in enumerate(pairwise(self.starts)):
            for side in (VISITOR, HOME):
                rows = self.rows[start:stop][self.sides[start:stop] == side].tolist()
                parts = (rows[first : first + size] for first in range(0, len(rows) or 1, size))
                bundles += [[account, side, len(part), *part, *[0] * (size - len(part))] for part in parts]
        return np.array(bundles, np.uint32).reshape(-1, 3 + size)

    def tally(self, scores: Array) -> Array:
        """Each account's totals as `[column, account, run]`, with the columns of `kernel.records`."""
        totals = aligned((records.COLUMNS, len(self.starts) - 1, scores.shape[1]), np.int32)
        records.tally(scores, self._bundles, totals)
        return totals


@dataclass(frozen=True)
class TableGames:
    """The games of one table: the whole season, or a half of it."""

    teams: Accounts
    meetings: Accounts  # number team * teams + opponent
    odd_games: Array  # for each of `meetings`, 1 if its first game is the one that head-to-head drops

    @staticmethod
    def of(teams: int, rows: Array, visitors: Array, homes: Array) -> "TableGames":
        """Sort the games in `rows`, which are in date order, by team and by pair of teams."""
        pairs, mirrored = visitors * teams + homes, homes * teams + visitors
        hosted = np.bincount(pairs, minlength=teams * teams)
        # The odd game is the first one in the building that held more of the pair's games.
        is_odd = np.zeros(len(rows), bool)
        is_odd[np.unique(pairs, return_index=True)[1]] = True
        is_odd &= hosted[pairs] > hosted[mirrored]
        odd_first = np.argsort(~is_odd, kind="stable")
        odd_games = np.zeros(teams * teams, np.int8)
        odd_games[pairs[is_odd]] = odd_games[mirrored[is_odd]] = 1
        meetings = Accounts.of(teams * teams, rows[odd_first], pairs[odd_first], mirrored[odd_first])
        return TableGames(Accounts.of(teams, rows, visitors, homes), meetings, odd_games)


@dataclass(frozen=True)
class Records:
    totals: Array  # [column, team, run]
    games: Array  # [team, 1]: the same in every run
    points_system: Array
    deducted: Array | None  # [team, 1]
    _sums: dict[tuple[int, ...], Array] = field(default_factory=dict)

    @staticmethod
    def of(accounts: Accounts, scores: Array, points_system: Array, deducted: Array | None = None) -> "Records":
        return Records(accounts.tally(scores), accounts.games[:, None], points_system, deducted)

    @cached_property
    def points(self) -> Array:
        earning = {each: np.flatnonzero(self.points_system == each) for each in self.points_system if each}
        parts = [each * self.sum(*outcomes.tolist()) for each, outcomes in earning.items()]
        points: Array = reduce(iadd, parts) if parts else np.zeros_like(self.totals[WIN])
        if self.deducted is not None and self.deducted.any():
            points -= self.deducted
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
        scale = (self.games > 0) * int(self.games.max()) ** 2
        share: Array = self.points.astype(np.int64) * scale // np.maximum(self.games, 1)
        return share

    def sum(self, *columns: int) -> Array:
        """Sums are kept, since points, wins and the tiebreak steps share theirs."""
        if columns not in self._sums:
            last = self.totals[columns[-1]]
            self._sums[columns] = self.sum(*columns[:-1]) + last if len(columns) > 1 else last
        return self._sums[columns]

    def columns(self) -> dict[str, Array]:
        """The records under the names that a standings table uses."""
        rewarded = [
            outcome
            for outcome in (LOSS + OVERTIME, LOSS + SHOOTOUT)
            if self.points_system[outcome] > self.points_system[LOSS]
        ]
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
