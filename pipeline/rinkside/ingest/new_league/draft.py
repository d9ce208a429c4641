"""A league's definition, worked out from all its games: the stored ones, and those of the files being read."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from rinkside.ingest.new_league.assumptions import SHOOTOUTS, overtime_of, playoffs_of, tiebreaks_of, visitors_of
from rinkside.ingest.new_league.league_text import is_untouched, league_text
from rinkside.ingest.new_league.naming import Roll, league_name
from rinkside.league.eras.definition import Era, LeagueFile, PointsSettings, TeamEntry
from rinkside.league.results import Game
from rinkside.league.seasons import NHL, Season, parse_season

Roster = dict[str, TeamEntry]
_UNGROUPED = "Independent"
_KEPT_WORDS = ("league", "division", "conference", "half1", "half2", "final", "semifinal", "quarterfinal", "record")


class Draft:
    """A league that ingest makes, or made before. Once its user has edited it, only teams and seasons are added."""

    def __init__(self, base: LeagueFile, text: str, stored: Callable[[int], Sequence[Game]]) -> None:
        self.base, self.old_text = base, text
        self.is_edited = bool(text) and not is_untouched(text)
        self.roll = Roll(base.teams)
        self.games: dict[int, list[Game]] = {}  # the files', by year
        self.points: PointsSettings | None = None
        self.replaces = False
        self.divisions, self.conferences = _memberships(base)
        self._stored = stored

    @staticmethod
    def new(code: str, file_name: str) -> "Draft":
        words = f"{code} {file_name}".lower()
        gender = "women" if "women" in words else None
        level = "college" if "ncaa" in words or "college" in words else None
        return Draft(LeagueFile(code=code, name=league_name(code), gender=gender, level=level), "", lambda _: [])

    def text(self) -> str:
        """The league file. It is the old one, comments and all, if the files have brought nothing new."""
        games = {year: self._all_games(year) for year in self._years()}
        rosters = self._rosters(games)
        first, newest = (Season(NHL, year).label for year in (min(games), max(games)))
        made = replace(self.base, first_season=first, newest_season=newest, teams=_spans(rosters))
        made = self._with_groups(made)
        if not self.is_edited:
            made = self._with_rules(made, games, rosters)
        elif self.points:
            made = replace(made, points=self.points)
        elif all(roster == self._old_roster(year) for year, roster in rosters.items()) and (first, newest) == (
            self.base.first_season,
            self.base.newest_season,
        ):
            return self.old_text
        return league_text(made, edited=self.is_edited)

    def _years(self) -> range:
        labels = [self.base.first_season, self.base.newest_season, *(team.first for team in self.base.teams)]
        years = [*self.games, *(parse_season(label).year for label in labels if label)]
        return range(min(years), max(years) + 1)

    def _all_games(self, year: int) -> list[Game]:
        new = self.games.get(year, [])
        stored = [] if new and self.replaces else self._stored(year)
        listed = {(game.date, game.visitor, game.home): game for game in stored}
        listed |= {
            key: game for game in new if (key := (game.date, game.visitor, game.home)) not in listed or game.result
        }
        return list(listed.values())

    def _old_roster(self, year: int) -> Roster:
        label = Season(NHL, year).label
        if not self.base.teams or not (self.base.first_season or label) <= label <= (self.base.newest_season or label):
            return {}
        teams = (team for team in self.base.teams if (team.first or label) <= label <= (team.through or label))
        return {team.code: replace(team, first=None, through=None) for team in teams}

    def _rosters(self, games: Mapping[int, Sequence[Game]]) -> dict[int, Roster]:
        rosters: dict[int, Roster] = {}
        for year, own in games.items():
            visitors, before = visitors_of(own), rosters.get(year - 1, {})
            codes = {team for game in own for team in (game.visitor, game.home)}
            roster = {
                code: replace(self.roll.teams[code], touring=code in visitors)
                for code in codes
                if code in self.roll.teams
            }
            members = {code: team for code, team in before.items() if not team.touring}
            if 3 * len(roster) < 2 * len(members):  # only a part of the season is here
                roster = {code: replace(team, touring=False) for code, team in roster.items()} | members
            if self.is_edited:
                kept = {
                    code: replace(team, aliases=self.roll.teams[code].aliases)
                    for code, team in self._old_roster(year).items()
                }
                roster = kept if kept and year not in self.games else roster | kept
            rosters[year] = roster or self._old_roster(year)
        return rosters

    def _with_groups(self, made: LeagueFile) -> LeagueFile:
        codes = list(dict.fromkeys(team.code for team in made.teams))
        divisions = _groups(codes, self.divisions) if self.base.divisions or not self.is_edited else {}
        conferences = _groups(codes, self.conferences) if self.base.conferences or not self.is_edited else {}
        if divisions and conferences:
            homes = {
                name: {self.conferences.get(code, _UNGROUPED) for code in members}
                for name, members in divisions.items()
            }
            if all(len(names) == 1 for names in homes.values()):
                conferences = _groups(list(divisions), {name: names.pop() for name, names in homes.items()})
                conferences = {f"{name} teams" if name in divisions else name: own for name, own in conferences.items()}
            else:
                divisions = {}  # they are levels, such as a college's Division I
        return replace(made, divisions=divisions or None, conferences=conferences or None)

    def _with_rules(
        self, made: LeagueFile, games: Mapping[int, Sequence[Game]], rosters: Mapping[int, Roster]
    ) -> LeagueFile:
        members = {
            year: [code for code, team in roster.items() if not team.touring] for year, roster in rosters.items()
        }
        shown = {year: overtime for year, own in games.items() if (overtime := overtime_of(own))}
        chosen = self.points or (self.base.points if self.base.points and self.base.points.loss is not None else None)
        eras = {}
        for year, own in games.items():
            overtime = shown[min(shown, key=lambda other: abs(other - year))] if shown else SHOOTOUTS
            points = chosen or PointsSettings(2, tie=1)
            if points.overtime_win is None:  # where nothing ends level, the point for a tie goes to the loser
                points = replace(points, overtime_loss=points.tie if overtime.shootout else points.loss or 0)
            eras[year] = Era(overtime=overtime, points=points, tiebreaks=tiebreaks_of(own, members[year]))
        newest = eras[max(eras)]
        with_playoffs = [own for own in games.values() if any(game.stage == "playoff" for game in own)]
        is_unequal = "points_percentage" in (newest.tiebreaks or ())
        return replace(
            made,
            overtime=newest.overtime,
            points=newest.points,
            tiebreaks=newest.tiebreaks,
            eras=tuple(replace(era, only=Season(NHL, year).label) for year, era in eras.items() if era != newest),
            playoffs=playoffs_of(
                with_playoffs[-1] if with_playoffs else (), min(map(len, members.values())), is_unequal=is_unequal
            ),
        )


def _memberships(base: LeagueFile) -> tuple[dict[str, str], dict[str, str]]:
    """Each team's division, and its conference."""
    divisions = base.divisions or {}
    return (
        {code: name for name, codes in divisions.items() for code in codes},
        {
            code: name
            for name, members in (base.conferences or {}).items()
            for member in members
            for code in divisions.get(member, (member,))
        },
    )


def _groups(members: Sequence[str], group_of: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, tuple[str, ...]] = {}
    for member in members:
        name = group_of.get(member, _UNGROUPED)
        name = name.title() if name in _KEPT_WORDS else name
        groups[name] = (*groups.get(name, ()), member)
    ordered = sorted(groups, key=lambda name: (name == _UNGROUPED, name.casefold()))
    return {name: groups[name] for name in ordered} if len(groups.keys() - {_UNGROUPED}) > 1 else {}


def _spans(rosters: Mapping[int, Roster]) -> tuple[TeamEntry, ...]:
    """An entry for each run of seasons in which a team stays the same."""
    entries = []
    for code in sorted({code for roster in rosters.values() for code in roster}):
        seasons = {year: roster.get(code) for year, roster in rosters.items()}
        for team, run in groupby(seasons, seasons.get):
            years = list(run)
            first, last = (
                None if year == end else Season(NHL, year).label
                for year, end in ((years[0], min(rosters)), (years[-1], max(rosters)))
            )
            entries += [replace(team, first=first, through=last)] if team else []
    return tuple(entries)
