"""Who is in which table, by team number. It is worked out once, since a batch asks again and again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rinkside.league.rules import Rules
from rinkside.odds.kernel.jit import Array


@dataclass(frozen=True)
class Groups:
    teams: Mapping[str, Mapping[str, Array]]  # "division" or "conference" -> each one's name -> its teams
    eligible: frozenset[int]  # the teams that can take a berth
    contenders: Mapping[str, frozenset[int]]  # the eligible teams of each division and conference
    touring: Array  # for each team

    @staticmethod
    def of(rules: Rules, codes: Sequence[str], field: Collection[str] = ()) -> "Groups":
        """A `field` named by hand has no divisions or conferences."""
        number = {code: index for index, code in enumerate(codes)}
        eligible = frozenset(number[code] for code in field or (team.code for team in rules.teams if team.eligible))
        teams = {
            kind: {name: np.array([number[code] for code in members]) for name, members in groups.items() if not field}
            for kind, groups in (("division", rules.divisions), ("conference", rules.conferences))
        }
        contenders = {
            name: eligible.intersection(members.tolist())
            for groups in teams.values()
            for name, members in groups.items()
        }
        by_code = rules.by_code
        return Groups(teams, eligible, contenders, np.array([by_code[code].touring for code in codes]))

    def mask(self, teams: Collection[int]) -> Array:
        mask = np.zeros(len(self.touring), bool)
        mask[list(teams)] = True
        return mask

    def group_of(self, kind: str) -> Array:
        """For each team, the number of its division or conference; 0 for all where there are none."""
        numbers = np.zeros(len(self.touring), np.intp)
        for number, members in enumerate(self.teams[kind].values()):
            numbers[members] = number
        return numbers
