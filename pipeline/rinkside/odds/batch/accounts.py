"""Which games count toward what: a team's record, its record against another team, or a group's against another."""

from dataclasses import dataclass

import numpy as np

from rinkside.odds.kernel import records
from rinkside.odds.kernel.jit import Array, aligned
from rinkside.odds.kernel.scores import HOME, VISITOR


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

    def tally(self, scores: Array) -> Array:
        """Each account's totals as `[column, account, run]`, with the columns of `kernel.records`."""
        runs = scores.shape[1]
        totals = aligned((records.COLUMNS, len(self.starts) - 1, runs), np.int32)
        records.tally(scores, self.starts, self.rows, self.sides, totals, aligned((2, runs), np.int32))
        return totals


@dataclass(frozen=True)
class Ledger:
    """The games of one table: the whole season, or a half of it."""

    teams: Accounts
    meetings: Accounts  # number team * teams + opponent
    odd_games: Array  # for each of `meetings`, 1 if its first game is the one that head-to-head drops

    @staticmethod
    def of(teams: int, rows: Array, visitors: Array, homes: Array) -> "Ledger":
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
        return Ledger(Accounts.of(teams, rows, visitors, homes), meetings, odd_games)
