"""A table in the order that the user asked for."""

from typing import get_args

from rinkside.errors import OptionError
from rinkside.jobs.subjects import Subject
from rinkside.league.rules import Rules
from rinkside.league.standings.sections import Grouping, groupings, sections
from rinkside.notes import note
from rinkside.tables.table import Row


def choose_grouping(rules: Rules, by: str | None) -> Grouping:
    """The layout asked for if the season has it, and otherwise the season's usual one."""
    fitting = groupings(rules)
    return next((grouping for grouping in fitting if grouping == by), fitting[0])


def grouped_rows(subject: Subject, by: str | None) -> list[Row]:
    """In league order, unless a grouping is named."""
    rows, rules = subject.standings_rows(), subject.state.rules
    if by is None:
        return rows
    if by not in get_args(Grouping):
        raise OptionError(f'--by cannot be "{by}". Accepted: {", ".join(get_args(Grouping))}.')
    if (grouping := choose_grouping(rules, by)) != by:
        note(f"{rules.season} has no {by} table, so this one is by {grouping}.")
    by_team = {row["team"]: row for row in rows}
    return [by_team[team] for section in sections(subject.state, grouping) for team in section.teams]
