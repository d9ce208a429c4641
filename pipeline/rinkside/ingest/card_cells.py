"""A card's key, targets and defenses as their owners copy them from the printed card."""

import re
from collections.abc import Collection, Mapping

from rinkside.games.cards import KEY_CELLS, MOST_KEY_GOALS, CardColumn, parse_key
from rinkside.ingest.cells import is_blank, plain, whole_number, yes_or_no
from rinkside.ingest.faults import BadValue, quoted

# Columns headed by numbers. All of 1 to 20 hold each total's goals; a few from 0 up hold each score's totals.
NUMBERED = {
    f"key_{number}": (str(number), f"roll_{number}", f"{number}_goals", f"{number}_goal", f"goals_{number}")
    for number in range(KEY_CELLS + 1)
}
_BY_TOTAL, _BY_GOALS = list(NUMBERED)[1:], list(NUMBERED)[: MOST_KEY_GOALS + 1]
# Cards printed for an era with no overtime, or no shootout, lack these targets. One left out reads LEFT_OUT.
LATER_TARGETS, LEFT_OUT = ("overtime", "shootout"), -1

_PLAIN_RANGES = (
    (r"\s*(?:=>|->|\u2192|(?<![<>])=|:)\s*", ":"),
    (r"\s*(?:-|\bto\b|\.\.)\s*", "-"),
    (r"(?:>=|\u2265)\s*([0-9]+)|([0-9]+)\s*(?:\+|(?:or|and) (?:more|higher|up|over))", rf"\1\2-{KEY_CELLS}"),
    (r"(?:<=|\u2264)\s*([0-9]+)|([0-9]+)\s*(?:or|and) (?:less|lower|under)", r"1-\1\2"),
)
_DATE = re.compile(r"[0-9]{1,2}[-. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-.]+[0-9]+|[0-9]+([-/.])[0-9]+\1[0-9]+.*")


def key_columns(found: Collection[str]) -> list[str]:
    """Which of a table's columns hold the key; none if it has no key."""
    numbered = [column for column in NUMBERED if column in found]
    if "key" in found:
        return ["key"]
    if set(numbered) >= set(_BY_TOTAL):
        return _BY_TOTAL
    return numbered if len(numbered) > 2 and set(numbered) <= set(_BY_GOALS) else []


def card_value(column: CardColumn, cells: Mapping[str, str]) -> object:
    """One of an engine's own fields, from a row."""
    cell = cells.get(column.name, "")
    if column.optional:
        is_named = plain(cell) in (column.name, column.name[0], "star", "\u2605")
        return column.flag(is_named or yes_or_no(cell, column.name))
    if column.kind == "key":
        return _key(cells)
    if column.name in LATER_TARGETS and is_blank(cell):
        return LEFT_OUT
    if column.with_sign:
        printed = re.fullmatch(r"d(?:ef)?\.? ?([+-]?) ?([0-9]+)", plain(cell))
        cell = printed[1] + printed[2] if printed else cell
    elif column.span == (0, KEY_CELLS) and (rolls := re.fullmatch(r"0?1-([0-9]+)", _ranges(cell, column.name))):
        cell = rolls[1]  # a target, as the rolls that make it
    return whole_number(cell, column.name, *column.span)


def _key(cells: Mapping[str, str]) -> tuple[int, ...]:
    columns = key_columns(cells)
    if columns == _BY_TOTAL:
        return tuple(whole_number(cells[column], column, 0, MOST_KEY_GOALS) for column in columns)
    if columns == ["key"]:
        return parse_key(re.sub(r"\s*(?:goals?\b|[|/])", " ", _ranges(cells["key"], "the key")).strip(" ,;"))
    bands = []
    for goals, cell in enumerate(cells.get(column, "") for column in _BY_GOALS):
        if not is_blank(cell):
            totals = re.sub(r"^([0-9]+)[.,]0+$", r"\1", _ranges(cell, f"the column for {goals} goals"))
            bands += [f"{band}:{goals}" for band in re.split(r"[\s,;]+", totals)]
    if not bands:
        raise BadValue("the key is empty. Under each number of goals, write the totals that give it, such as 4-8.")
    return parse_key(" ".join(bands))


def _ranges(cell: str, what: str) -> str:
    """The cell with its ranges written like `18-20`, and a colon before any goals."""
    text = plain(cell).removeprefix("'")
    if _DATE.fullmatch(text) and not re.search(r"\b(to|or|and)\b", text):
        raise BadValue(
            f"{what} is {quoted(cell)}: a spreadsheet made a date of a range. Format the column as text, and retype it."
        )
    for pattern, plainly in _PLAIN_RANGES:
        text = re.sub(pattern, plainly, text)
    return text
