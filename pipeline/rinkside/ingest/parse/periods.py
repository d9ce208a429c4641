"""How long each game went, for a table with no mark of overtime but with numbers that give it away."""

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


def with_periods(columns: Columns, note: Note) -> Columns:
    """The same table with a column for the number of periods, if it needs one and the scores bear one out."""
    if any(role in columns for role in _MARKED) or columns.is_by_hand("decided_in"):
        return columns
    if not (clues := list(_clues(columns))):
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
            table = columns.table
            table.header += ("periods (worked out)",)
            table.rows = [(*row, str(periods(row) or "")) for row in table.rows]
            return Columns(table, columns.by_hand, ignore)
    return columns


def _clues(columns: Columns) -> Iterator[Clue]:
    free = columns.free()
    for index in (*columns.roles.get("score", ()), *columns.roles.get("date", ())[1:], *free):
        if columns.mostly(index, phrases.periods_listed):
            yield _from_cell(index, phrases.periods_listed)
        elif len(columns.values(index)) == 2 and all(map(phrases.mark_of_a_score, columns.values(index))):
            yield _from_cell(index, lambda cell: {"OT": 4, "SO": 5}.get(phrases.mark_of_a_score(cell) or "", 3))
        elif columns.mostly(index, lambda cell: number(cell) == _SIXTY_MINUTES, 0.3):
            yield _from_cell(index, _periods_in_seconds)
    yield from _from_each_side(columns, free)


def _from_cell(index: int, periods: Callable[[str], int | None]) -> Clue:
    return [index], lambda row: periods(row[index])


def _periods_in_seconds(cell: str) -> int | None:
    seconds = number(cell)
    return None if not seconds else 3 + (seconds > _SIXTY_MINUTES) + (seconds == _SIXTY_FIVE_MINUTES)


def _from_each_side(columns: Columns, free: list[int]) -> Iterator[Clue]:
    """Clues from columns that each team has: its goals by period, in sixty minutes or after them; or its points."""
    found: dict[str, tuple[list[int], list[int]]] = {part: ([], []) for part in _PARTS}
    for index in free:
        if split := side_and_rest(header_key(columns.table.header[index])):
            for part in (part for part, pattern in _PARTS.items() if re.fullmatch(pattern, split[1])):
                found[part][split[0]].append(index)
    pairs = {
        part: sides for part, sides in found.items() if len(sides[0]) == len(sides[1]) == 1 + 2 * (part == "period")
    }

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
