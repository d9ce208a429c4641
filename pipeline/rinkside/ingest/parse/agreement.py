"""Holds the columns to the scores: a header proposes a meaning, and the games must agree with it."""

import re
from collections.abc import Callable
from itertools import combinations

from rinkside.ingest.cells import as_bool, header_key, number
from rinkside.ingest.faults import BadValue, Note
from rinkside.ingest.open.tables import Cells
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.columns import NAME_THE_GOALS, SCORE_ROLES, Columns
from rinkside.ingest.parse.headers import role_of
from rinkside.ingest.parse.meanings import is_overtime_mark
from rinkside.words import counted

Goals = tuple[int, int]
Scored = list[tuple[Cells, Goals]]

_FEW = 5
_WORDED = ("decided_in", "status", "notes")
_GOAL_PAIRS = (("visitor_goals", "home_goals"), ("goals_for", "goals_against"))
_GOAL_WORDS = re.compile("goal(?!ie|tender)|score(?!r)|result")


def confirm_columns(columns: Columns, note: Note) -> None:
    """Take its role from each column that the scores contradict, and mention unused numbers that look like scores."""
    scored = [(row, goals) for row in columns.sample if (goals := _goals(columns, row)) and goals != (0, 0)]
    for role in (*_SAYS_EXTRA_TIME, "played", "upset"):
        for index in list(columns.roles.get(role, ())) if not _is_users_choice(columns, role) else ():
            if objection := _objection(role, index, scored):
                columns.roles[role].remove(index)
                note(f"{columns.label(index)} is not used: {objection}.")
    columns.roles = {role: indexes for role, indexes in columns.roles.items() if indexes}
    _mention_rival_endings(columns, scored, note)
    if not any(map(columns.is_by_hand, (*SCORE_ROLES, "goals_for"))):
        _mention_unused_scores(columns, bool(scored), note)


def _is_users_choice(columns: Columns, role: str) -> bool:
    return columns.is_by_hand(role) or (role in ("overtime", "shootout") and columns.is_by_hand("decided_in"))


def _goals(columns: Columns, row: Cells) -> Goals | None:
    for roles in _GOAL_PAIRS:
        if all(role in columns for role in roles):
            try:
                one, other = (phrases.goals(row[columns.roles[role][0]])[0] for role in roles)
            except BadValue:
                return None
            return None if one is None or other is None else (one, other)
    if "score" in columns:
        return found.goals if (found := phrases.score(row[columns.roles["score"][0]])) else None
    game = phrases.matchup(row[columns.roles["matchup"][0]]) if "matchup" in columns else None
    return game.score.goals if game else None


def _is_past_sixty(cell: str) -> bool:
    try:
        return (phrases.minutes(cell) or 0) > 60
    except BadValue:
        return False


_SAYS_EXTRA_TIME: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("overtime", "overtimes", "shootout"), phrases.extra_periods),
    **dict.fromkeys(_WORDED, is_overtime_mark),
    "period": lambda cell: (number(cell) or 0) > 3,
    "minutes": _is_past_sixty,
}


def _objection(role: str, index: int, scored: Scored) -> str | None:
    """Why the column cannot mean what its role says, if the games show that."""
    if role in ("played", "upset"):
        denied = sum((as_bool(row[index]) is False) == (role == "played") for row, _ in scored)
        if denied >= _FEW and 2 * denied > len(scored):
            return f"it would set aside {denied:,} of {len(scored):,} games with a score"
        return None
    margins = [abs(goals[0] - goals[1]) for row, goals in scored if _SAYS_EXTRA_TIME[role](row[index])]
    wide = [margin for margin in margins if margin > 1]
    # OT written out is a row's own word, and gets a row's own warning. Only many of them condemn the column.
    is_spelt = role in _WORDED
    if 3 * len(wide) > len(margins) and (len(wide) >= _FEW if is_spelt else len(wide) > 1 or max(wide) > 3):
        return f"it would mean overtime in games won by as many as {max(wide)} goals"
    if len(margins) == len(scored) >= _FEW and not is_spelt:
        return "it would mean overtime in every game"
    return None


def _mention_rival_endings(columns: Columns, scored: Scored, note: Note) -> None:
    """Where columns differ on which games went past sixty minutes, any of them is believed, so say so."""
    marked = {
        index: {number for number, (row, _) in enumerate(scored) if says(row[index])}
        for role, says in _SAYS_EXTRA_TIME.items()
        for index in columns.roles.get(role, ())
    }
    shootouts = [index for index in marked if index in columns.roles.get("shootout", ())]
    # A flag for overtime may leave out the shootouts that another column marks.
    apart = set().union(*(marked.pop(index) for index in shootouts)) if "overtime" in columns else set()
    for index, other in combinations([index for index, games in marked.items() if games], 2):
        one, two = marked[index] - apart, marked[other] - apart
        if differing := (one - two if index in shootouts else two - one if other in shootouts else one ^ two):
            note(
                f"{columns.label(index)} and {columns.label(other)} differ on overtime in "
                f"{counted(len(differing), 'game')}. If one of them is something else, use --columns decided_in=..."
            )
            return


def _mention_unused_scores(columns: Columns, has_scores: bool, note: Note) -> None:
    header = columns.table.header
    unused = [index for index in columns.free() if columns.mostly(index, _could_be_goals, 0.9)]
    if has_scores:
        used = [index for role in (*SCORE_ROLES, *_GOAL_PAIRS[1]) for index in columns.roles.get(role, ())]
        rivals = [
            index
            for index in unused
            if role_of(header[index]) in (*SCORE_ROLES, *_GOAL_PAIRS[1], "goals")
            and all(columns.values(index) != columns.values(other) for other in used)
        ]
        if rivals and used:
            note(f"the scores are from {_labels(columns, used)}, not {_labels(columns, rivals)}. {NAME_THE_GOALS}")
        return
    if "goals_for" in columns and "goals_against" not in columns:
        return  # each team's goals are on a row of their own
    named = [index for index in columns.free() if _GOAL_WORDS.search(header_key(header[index]))]
    named = [index for index in named if columns.mostly(index, re.compile("[1-9]").search, 1e-9)]
    counts = [index for index in unused if columns.mostly(index, lambda cell: as_bool(cell) is None, 1e-9)]
    if maybe := list(dict.fromkeys([*named, *counts])):
        note(f"no scores were found, though {_labels(columns, maybe)} may hold them. {NAME_THE_GOALS}")


def _could_be_goals(cell: str) -> bool:
    found = phrases.score(cell)
    return number(cell) in range(20) or (found is not None and found.goals is not None and max(found.goals) < 20)


def _labels(columns: Columns, indexes: list[int]) -> str:
    return ", ".join(map(columns.label, indexes[:6]))
