"""What a playoff format may ask of the regular season: tables, places and orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rinkside.league.results import Game
from rinkside.league.rules import Points
from rinkside.league.standings.records import tally
from rinkside.league.standings.tables import Standings


@dataclass(frozen=True)
class Seeding:
    """The tables and orders that seed a bracket. They hold only the teams that can take a berth."""

    tables: Mapping[str, Sequence[str]]  # "league", "half1", "half2" and each group's name
    by_record: Callable[[Sequence[str]], list[str]]
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)  # "division" -> the divisions' names
    year: int = 1  # the spring of the playoffs
    games: Sequence[Game] = ()
    points_system: Points = field(default_factory=Points)
    stronger_groups: Sequence[str] = ()  # what `by_group_record` would find, where there are no games to count

    @staticmethod
    def from_standings(standings: Standings) -> "Seeding":
        rules = standings.rules
        eligible = {team.code for team in rules.teams if team.eligible}
        rankings = {"league": standings.league, **standings.conferences, **standings.divisions}
        rankings |= {f"half{number}": half.ranking for number, half in enumerate(standings.halves, 1)}
        return Seeding(
            {name: [team for team in ranking.order if team in eligible] for name, ranking in rankings.items()},
            lambda teams: standings.ranker.rank(teams).order,
            {"division": list(standings.divisions), "conference": list(standings.conferences)},
            rules.season.year + 1,
            standings.games,
            rules.points,
        )

    @staticmethod
    def as_listed(teams: Sequence[str]) -> "Seeding":
        """A field whose order stands in for every record."""
        rank = {team: position for position, team in enumerate(teams)}
        return Seeding({"league": list(teams)}, lambda some: sorted(some, key=rank.__getitem__))

    def group_of(self, team: str, kind: str) -> str:
        """The team's division or conference; the league where there is none."""
        return next((name for name in self.groups.get(kind, ()) if team in self.tables[name]), "league")

    def by_place(self, teams: Sequence[str]) -> list[str]:
        """By finishing position in each team's own division; equal places by record."""
        place = {team: self.tables[self.group_of(team, "division")].index(team) for team in teams}
        return self._best_first({team: -place[team] for team in teams})

    def by_group_record(self, teams: Sequence[str]) -> list[str]:
        """By the points that each team's division took from the others'; across conferences, its conference."""
        one_conference = len({self.group_of(team, "conference") for team in teams}) == 1
        group = {team: self.group_of(team, "division" if one_conference else "conference") for team in teams}
        if self.stronger_groups:
            return self._best_first({team: group[team] in self.stronger_groups for team in teams})
        member_of = {member: name for name in group.values() for member in self.tables[name]}
        between = [
            game
            for game in self.games
            if game.home in member_of and game.visitor in member_of and member_of[game.home] != member_of[game.visitor]
        ]
        records = tally(member_of, between, self.points_system)
        return self._best_first(
            {team: sum(records[member].points for member in self.tables[group[team]]) for team in teams}
        )

    def by_round_robin(self, teams: Sequence[str], games: Sequence[Game]) -> list[str]:
        """By points in those games; level teams by their regular-season record."""
        return self._best_first(
            {team: record.points for team, record in tally(teams, games, self.points_system).items()}
        )

    def _best_first(self, scores: Mapping[str, int]) -> list[str]:
        return [
            team
            for score in sorted(set(scores.values()), reverse=True)
            for team in self.by_record([team for team in scores if scores[team] == score])
        ]
