"""Lists of teams that differ from run to run, as arrays `[position, run]`."""

import numpy as np

from rinkside.odds.kernel.jit import Array
from rinkside.odds.kernel.ranking import SORT_LANES, TEAM, sort_lists


def in_every_run(teams: Array, runs: int) -> Array:
    return np.repeat(teams.astype(np.int32)[:, None], runs, axis=1)


def cells(entries: Array, runs: Array, width: int) -> Array:
    """Where each entry's team is in a flattened `[team, run]` table. `runs` names the run of each column."""
    flat: Array = (entries & TEAM) * np.intp(width) + runs
    return flat


def look_up(table: Array, entries: Array, runs: Array) -> Array:
    return table.take(cells(entries, runs, table.shape[1]))


def sort(entries: Array, keys: Array) -> tuple[Array, Array]:
    """The entries by falling key, equal ones as they were; and which are level with the one above."""
    ordered, level = np.empty(entries.shape, np.int32), np.empty(entries.shape, bool)
    room = np.empty((2, SORT_LANES), np.int32)
    sort_lists(np.ascontiguousarray(entries, np.int32), np.ascontiguousarray(keys, np.int64), ordered, level, room)
    return ordered, level


def positions(lists: list[Array], teams: int, runs: int) -> Array:
    """Each team's place from 1, as `[team, run]`, in the last of the lists that holds it; 0 if none does."""
    places = np.zeros((teams, runs), np.int32)
    for entries in lists:
        places.ravel()[cells(entries, np.arange(runs), runs)] = np.arange(1, len(entries) + 1)[:, None]
    return places


def kept(entries: Array, keep: Array) -> Array:
    """The entries that `keep` marks, of which each run must have equally many."""
    if keep.all():
        return entries
    counts = keep.sum(axis=0, dtype=np.int32)
    if counts.min() != counts.max():
        raise UnevenLists(counts)
    return sort(entries, keep)[0][: counts[0]] if counts[0] else entries[:0]


class UnevenLists(Exception):
    """A list is longer in some runs than in others, so those runs have to be played apart."""

    def __init__(self, lengths: Array) -> None:
        self.lengths = lengths
