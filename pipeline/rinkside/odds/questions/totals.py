"""What is remembered of many runs. It is all whole numbers, so the order of adding cannot matter."""

from dataclasses import dataclass, fields

import numpy as np

from rinkside.odds.batch.season import Batch
from rinkside.odds.kernel.jit import Array


@dataclass(frozen=True)
class Totals:
    """Every array has a row per team."""

    runs: int
    points: Array  # [team, points]: in how many runs
    ranks: Array  # [team, league rank - 1]
    rounds: Array  # [team, place among the format's rounds]: in how many runs it got at least that far
    division_titles: Array
    titles: Array
    wins: Array
    goals_for: Array
    goals_against: Array

    @staticmethod
    def of(batch: Batch) -> "Totals":
        model, records, teams = batch.model, batch.records, len(batch.model.teams)
        most_points = int(model.worth.max() * records.games.max())
        leaders = [ranking.order[0] for ranking in batch.standings.divisions.values()]
        reached = [np.count_nonzero(batch.brackets.furthest >= number, axis=1) for number in model.rounds]
        return Totals(
            len(batch.runs),
            _histograms(records.points, most_points + 1),
            _histograms(batch.standings.league.order, teams).T,
            np.array(reached, np.int64).reshape(-1, teams).T,
            np.bincount(np.array(leaders, np.intp).ravel(), minlength=teams),
            np.bincount(batch.brackets.champions, minlength=teams),
            *(
                values.sum(axis=1, dtype=np.int64)
                for values in (records.wins, records.goals_for, records.goals_against)
            ),
        )

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


def _histograms(values: Array, bins: int) -> Array:
    """For each row, how often each value from 0 came."""
    offsets = np.arange(len(values))[:, None] * bins
    return np.bincount((values + offsets).ravel(), minlength=len(values) * bins).reshape(-1, bins)
