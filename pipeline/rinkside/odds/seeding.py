"""`league.seeding` for a batch of runs. `runs` always names the run that each column of a list belongs to."""

from functools import cached_property

import numpy as np

from rinkside.odds import lists
from rinkside.odds.accounts import Accounts
from rinkside.odds.kernel.jit import Array
from rinkside.odds.kernel.ranking import TEAM
from rinkside.odds.records import Records
from rinkside.odds.standings import Standings


class Seeding:
    """Tables hold only the teams that can take a berth."""

    def __init__(self, standings: Standings) -> None:
        self.standings = standings
        self.model = model = standings.model
        self.year = model.rules.season.year + 1
        self.groups = {"division": model.rules.divisions, "conference": model.rules.conferences}
        self._eligible = self._mask([team.code for team in model.rules.teams if team.eligible])
        self._tables: dict[str, Array] = {}

    def table(self, name: str) -> Array:
        if name not in self._tables:
            order = self.standings.table(name).order
            self._tables[name] = order if self._eligible.all() else lists.kept(order, self._eligible[order])
        return self._tables[name]

    def members(self, name: str) -> Array:
        """For each team, whether the table may hold it."""
        codes = self.groups["division"].get(name) or self.groups["conference"].get(name)
        return self._eligible & self._mask(codes) if codes else self._eligible

    def by_record(self, entries: Array, runs: Array, priority: Array | None = None) -> Array:
        return self.standings.ranker.rank(entries, runs, priority)

    def by_place(self, entries: Array, runs: Array) -> Array:
        return self.by_record(entries, runs, -lists.look_up(self._places, entries, runs))

    def by_group_record(self, entries: Array, runs: Array) -> Array:
        conferences = self._group_numbers("conference")[entries & TEAM]
        one_conference = (conferences == conferences[:1]).all(axis=0)
        by_division, by_conference = (self._points_taken(kind, entries, runs) for kind in ("division", "conference"))
        return self.by_record(entries, runs, np.where(one_conference, by_division, by_conference))

    @cached_property
    def _places(self) -> Array:
        tables = [self.table(name) for name in self.groups["division"] or ["league"]]
        return lists.positions(tables, len(self.model.teams), self.standings.runs)

    def _points_taken(self, kind: str, entries: Array, runs: Array) -> Array:
        """For each entry, the points that its group took from the other entries' groups."""
        count, group_of = max(len(self.groups[kind]), 1), self._group_numbers(kind)
        visitors, homes = self.model.visitors, self.model.homes
        rows = np.flatnonzero(
            self._eligible[visitors] & self._eligible[homes] & (group_of[visitors] != group_of[homes])
        )
        away, home = group_of[visitors[rows]], group_of[homes[rows]]
        between = Accounts.of(count * count, rows, away * count + home, home * count + away)
        points = Records.of(between, self.standings.scores, self.model.worth).points.reshape(count, count, -1)
        groups, taken = group_of[entries & TEAM], np.zeros(entries.shape, np.int32)
        for other in range(count):
            taken += points[groups, other, runs] * (groups == other).any(axis=0)
        return taken

    def _group_numbers(self, kind: str) -> Array:
        numbers = np.zeros(len(self.model.teams), np.intp)
        for number, codes in enumerate(self.groups[kind].values()):
            numbers[self.model.numbers(codes)] = number
        return numbers

    def _mask(self, codes: list[str]) -> Array:
        mask = np.zeros(len(self.model.teams), bool)
        mask[self.model.numbers(codes)] = True
        return mask


class ListedSeeding(Seeding):
    """A field named by hand, whose order stands in for every record."""

    def __init__(self, standings: Standings) -> None:
        super().__init__(standings)
        self.year, self.groups = 1, {"division": {}, "conference": {}}
        self._eligible = self._mask(list(self.model.plan.field))
        self._tables = {"league": lists.in_every_run(self.model.numbers(self.model.plan.field), standings.runs)}

    def by_record(self, entries: Array, runs: Array, priority: Array | None = None) -> Array:
        keys = -lists.look_up(self._places, entries, runs)
        return lists.sort(entries, keys if priority is None else keys + priority * (len(self.model.teams) + 1))[0]
