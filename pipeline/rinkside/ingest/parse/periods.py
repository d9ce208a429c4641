"""How each game ended, for a table that does not say but has numbers that give it away."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from rinkside.ingest.cells import header_key, number
from rinkside.ingest.faults import BadValue, Note, ignore, some
from rinkside.ingest.open.tables import Cells
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.columns import Columns
from rinkside.ingest.parse.headers import side_and_rest
from rinkside.ingest.parse.outcomes import OutcomeReader

# The columns that tell, and a row's number of periods from them. A shootout is the fifth.
Clue = tuple[list[int], Callable[[Cells], int | None]]

_MARKED = ("decided_in", "overtime", "shootout", "overtimes", "period", "minutes")
_PARTS = {
    "period": r"(p|per|period)?[123]|(1st|2nd|3rd|first|second|third)(period)?",
    "regulation": r"(normaltime|reg(ulation|ulartime)?|rt|60)?",
    "overtime": r"ot|overtime",
    "shootout": r"so|shootout|penalties",
    "points": r"pts|points",
}
_SIXTY_MINUTES, _SIXTY_FIVE_MINUTES = 3600, 3900


def with_endings(columns: Columns, note: Note) -> Columns:
    """The same table, with a column for what its numbers tell and its words do not."""
    return columns if columns.is_by_hand("decided_in") else _with_shootout_winners(_with_periods(columns, note), note)


def _with_column(columns: Columns, name: str, cell: Callable[[Cells], object]) -> Columns:
    table = columns.table
    table.header += (f"{name} (worked out)",)
    table.rows = [(*row, str(cell(row) or "")) for row in table.rows]
    return Columns(table, columns.by_hand, ignore)


def _with_shootout_winners(columns: Columns, note: Note) -> Columns:
    """Where a shootout leaves the score level, each team's goals in it name the winner."""
    sides = _side_columns(columns).get("shootout")
    if not sides or not ("visitor_goals" in columns and "home_goals" in columns):
        return columns
    shots, goals = [side[0] for side in sides], [columns.roles[role][0] for role in ("visitor_goals", "home_goals")]

    def verdict(row: Cells) -> str:
        visitor, home = (number(row[index]) or 0 for index in shots)
        is_told = visitor != home and row[goals[0]] == row[goals[1]] != ""
        return f"{'home' if home > visitor else 'away'} win SO" if is_told else ""

    if not any(map(verdict, columns.sample)):
        return columns
    note(f"the winners of shootouts are taken from {some(list(map(columns.label, shots)))}.")
    return _with_column(columns, "status", verdict)


def _with_periods(columns: Columns, note: Note) -> Columns:
    """Add the number of periods, if nothing marks overtime and the scores bear a clue out."""
    if any(role in columns for role in _MARKED) or not (clues := list(_clues(columns))):
        return columns
    outcomes, margins = OutcomeReader(columns), []
    for row in columns.sample:
        with suppress(BadValue):
            if (outcome := outcomes.read(row)).ending:
                return columns
            if outcome.goals and outcome.goals != (0, 0):
                margins.append((row, abs(outcome.goals[0] - outcome.goals[1])))
    for indexes, periods in clues:
        longer = [margin for row, margin in margins if (periods(row) or 0) > 3]
        if 1 in longer and len(longer) < len(margins) and 20 * sum(margin > 1 for margin in longer) <= len(longer):
            note(f"overtime is worked out from {some(list(map(columns.label, indexes)))}.")
            return _with_column(columns, "periods", periods)
    return columns


def _clues(columns: Columns) -> Iterator[Clue]:
    for index in (*columns.roles.get("score", ()), *columns.roles.get("date", ())[1:], *columns.free()):
        if columns.mostly(index, phrases.periods_listed):
            yield _from_cell(index, phrases.periods_listed)
        elif len(columns.values(index)) == 2 and all(map(phrases.mark_of_a_score, columns.values(index))):
            yield _from_cell(index, lambda cell: {"OT": 4, "SO": 5}.get(phrases.mark_of_a_score(cell) or "", 3))
        elif columns.mostly(index, lambda cell: number(cell) == _SIXTY_MINUTES, 0.3):
            yield _from_cell(index, _periods_in_seconds)
    for index in columns.roles.get("score", ())[1:]:
        yield _from_cell(index, _periods_after_sixty)
    yield from _from_each_side(columns)


def _from_cell(index: int, periods: Callable[[str], int | None]) -> Clue:
    return [index], lambda row: periods(row[index])


def _periods_after_sixty(cell: str) -> int | None:
    found = phrases.score(cell)
    return 3 + (found.goals[0] == found.goals[1]) if found and found.goals else None


def _periods_in_seconds(cell: str) -> int | None:
    seconds = number(cell)
    return None if not seconds else 3 + (seconds > _SIXTY_MINUTES) + (seconds == _SIXTY_FIVE_MINUTES)


def _side_columns(columns: Columns) -> dict[str, tuple[list[int], list[int]]]:
    """The visitor's columns and the home team's, for each part of a game that both have in full."""
    found: dict[str, tuple[list[int], list[int]]] = {part: ([], []) for part in _PARTS}
    for index in columns.free():
        if split := side_and_rest(header_key(columns.table.header[index])):
            for part in (part for part, pattern in _PARTS.items() if re.fullmatch(pattern, split[1])):
                found[part][split[0]].append(index)
    return {part: sides for part, sides in found.items() if set(map(len, sides)) == {3 if part == "period" else 1}}


def _from_each_side(columns: Columns) -> Iterator[Clue]:
    """Clues from columns that each team has: its goals by period, in sixty minutes or after them; or its points."""
    pairs = _side_columns(columns)

    def totals(row: Cells, part: str) -> list[float]:
        return [sum(number(row[index]) or 0 for index in side) for side in pairs.get(part, ())]

    def clue(part: str, went_on: Callable[[list[float]], bool]) -> Clue:
        used = sorted(index for each in (part, "shootout") for side in pairs.get(each, ()) for index in side)

        def periods(row: Cells) -> int | None:
            if part != "overtime" and all(number(row[side[0]]) is None for side in pairs[part]):
                return None
            return 5 if any(totals(row, "shootout")) else 3 + went_on(totals(row, part))

        return used, periods

    yield from (clue(part, lambda goals: goals[0] == goals[1]) for part in ("regulation", "period") if part in pairs)
    yield from (clue(part, went_on) for part, went_on in (("overtime", any), ("points", all)) if part in pairs)
