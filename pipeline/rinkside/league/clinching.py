"""Who has clinched what, and who is out. A mark may come late, but is never wrong.

A team's worst case has it lose every game left while everyone else wins theirs and takes every
tiebreak; its best case is the reverse. No real ending is outside those two.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import astuple

from rinkside.league.playoffs.bracket import project_bracket
from rinkside.league.playoffs.seeding import Seeding
from rinkside.league.results import Game
from rinkside.league.rules import Rules
from rinkside.league.season_state import SeasonState
from rinkside.league.standings.records import Record
from rinkside.league.standings.tables import Half, Standings, rank_tables, split_halves
from rinkside.league.standings.tiebreaks import Ranker

MARK_WORDS = {"p": "first overall", "z": "conference", "y": "division", "x": "playoff berth", "e": "eliminated"}
# Each team's cases rank the whole league twice, which is too slow to be worth it for a huge one.
_MOST_TEAMS = 100


class _Reach(NamedTuple):
    """The least and the most that a team can finish with, on the chain's first step."""

    least: Fraction
    most: Fraction


def clinch_marks(state: SeasonState) -> dict[str, str]:
    standings, rules = state.standings, state.rules
    eligible = [team.code for team in rules.teams if team.eligible]
    if not standings.games:
        return {}
    if standings.final:
        marks = {team: _mark(team, standings, set(state.seeds)) for team in eligible}
        return {team: mark for team, mark in marks.items() if mark}
    if rules.tiebreaks[0] not in ("points", "points_percentage") or len(eligible) > _MOST_TEAMS:
        return {}
    periods = [(standings.records, state.regular)]
    halves = zip(standings.halves, split_halves(rules, state.regular), strict=True)
    periods += [(half.records, games) for half, games in halves]
    reaches = [_reaches(rules, records, games) for records, games in periods]
    marks = {team: _mark_so_far(team, rules, reaches) for team in eligible}
    return {team: mark for team, mark in marks.items() if mark}


def _mark_so_far(team: str, rules: Rules, reaches: Sequence[Mapping[str, _Reach]]) -> str | None:
    worst = _case(team, rules, reaches, best=False)
    worst_field = _field(worst)
    if worst_field is None:
        return None
    if (mark := _mark(team, worst, worst_field)) != "e":
        return mark
    best_field = _field(_case(team, rules, reaches, best=True))
    return "e" if best_field is not None and team not in best_field else None


def _mark(team: str, standings: Standings, field: set[str]) -> str | None:
    if standings.rules.playoffs and team not in field:
        return "e"
    for mark, rankings in (
        ("p", [standings.league]),
        ("z", standings.conferences.values()),
        ("y", standings.divisions.values()),
    ):
        if any(ranking.order[0] == team for ranking in rankings):
            return mark
    return "x" if team in field else None


def _reaches(rules: Rules, records: Mapping[str, Record], schedule: Sequence[Game]) -> dict[str, _Reach]:
    scheduled = Counter(team for game in schedule for team in (game.visitor, game.home))
    earnings = astuple(rules.points)
    reaches = {}
    for team, record in records.items():
        left = scheduled[team] - record.games
        scale = max(scheduled[team], 1) if rules.tiebreaks[0] == "points_percentage" else 1
        reaches[team] = _Reach(
            *(Fraction(record.points + left * each, scale) for each in (min(earnings), max(earnings)))
        )
    return reaches


def _case(team: str, rules: Rules, reaches: Sequence[Mapping[str, _Reach]], *, best: bool) -> Standings:
    whole, *halves = (_ranker(team, reach, rules, best=best) for reach in reaches)
    return rank_tables(rules, whole, [Half({}, half.rank(half.records)) for half in halves], final=True)


def _ranker(team: str, reaches: Mapping[str, _Reach], rules: Rules, *, best: bool) -> Ranker:
    def finish(other: str) -> tuple[Fraction, bool]:
        favoured = (other == team) == best
        return reaches[other].most if favoured else reaches[other].least, favoured

    records = {other: Record(points=place) for place, other in enumerate(sorted(reaches, key=finish))}
    return Ranker(records, [], ["points"], rules.points)


def _field(standings: Standings) -> set[str] | None:
    """The teams that qualify; None if the format passes over a team for one below it, so that cases prove nothing."""
    if (playoffs := standings.rules.playoffs) is None:
        return set()
    seeding = Seeding.from_standings(standings)
    field = set(project_bracket(playoffs, seeding).seeds)
    narrowest = seeding.groups["division"] or seeding.groups["conference"] or ["league"]
    for name in [] if standings.halves else narrowest:
        qualified = [team in field for team in seeding.tables[name]]
        if qualified != sorted(qualified, reverse=True):
            return None
    return field
