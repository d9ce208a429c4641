"""Picks out a file's tables of games, with or without a header that we know, and any list of teams."""

import re
from pathlib import Path

from rinkside.errors import IngestError
from rinkside.ingest.cells import header_key, is_blank, number
from rinkside.ingest.dates import date_parts
from rinkside.ingest.faults import Note, some
from rinkside.ingest.open.files import name_of, open_file
from rinkside.ingest.open.limits import check_teams
from rinkside.ingest.open.tables import Cells, Table, find_tables, headers_shown, positions
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.headers import ChosenColumns, header_roles, is_schedule_header
from rinkside.ingest.parse.meanings import status

# A team's number in some source -> its names.
TeamList = dict[str, tuple[str, ...]]

_TEAM_LIST = {
    "team_id": ("id",),
    "abbreviation": ("abbr", "abbrev", "tricode", "code", "team_abbr"),
    "full_name": ("name", "team"),
    "team_name": ("nickname",),
}
_PERIOD = re.compile(r"(p|per|period|drittel|era|период)[123]|(1st|2nd|3rd)(period)?")
_DATE_PARTS = ("year", "month", "day")


def schedule_tables(path: Path | str, by_hand: ChosenColumns, note: Note) -> tuple[list[Table], TeamList]:
    def is_header(cells: Cells) -> bool:
        return is_schedule_header(cells, by_hand) or _is_team_list(cells)

    def limit_teams(table: Table) -> None:
        for index in header_roles(table.header, by_hand).get("home", ())[:1]:
            check_teams(
                table.name, len(set(map(phrases.bare_name, {row[index] for row in table.rows if index < len(row)})))
            )

    found = [table for raw_table in open_file(path) for table in find_tables(raw_table, is_header, limit_teams)]
    tables = [table for table in found if table.header and is_schedule_header(table.header, by_hand)]
    lists = [table for table in found if table.header and not is_schedule_header(table.header, by_hand)]
    others = [table for table in found if not table.header and table.rows]
    if not tables and not lists:
        tables = [_with_header(path, others, by_hand, note)]
    elif passed := [table.name for table in others if table.unit != "record"]:
        note(f"Passed over {some(passed)}: no header there names a visitor and a home team.")
    if not any(table.rows for table in (*tables, *lists)):
        raise IngestError(f"{name_of(path)} has a header but no games. Save or export it again.")
    team_list = {key: names for table in lists for key, names in _team_list(table).items()}
    for table in tables:
        if table.remark:
            note(f"{table.name}: {table.remark}")
    return [
        _with_whole_scores(_with_whole_dates(_with_spaced_teams(table))) for table in tables if table.rows
    ], team_list


def _is_team_list(cells: Cells) -> bool:
    found = positions(cells, _TEAM_LIST)
    return "team_id" in found and len(found) > 1 and "date" not in header_roles(cells, {})


def _team_list(table: Table) -> TeamList:
    found = positions(table.header, _TEAM_LIST)
    key = found.pop("team_id")
    return {row[key]: tuple(row[index] for index in found.values()) for row in table.rows}


def _with_spaced_teams(table: Table) -> Table:
    roles = header_roles(table.header, {})
    for index in roles.get("matchup", ()) if not {"home", "opponent"} & roles.keys() else ():
        if spaced := phrases.spaced_matchups(set(table.column(index))):
            table.rows = [(*row[:index], spaced.get(row[index], row[index]), *row[index + 1 :]) for row in table.rows]
    return table


def _with_whole_dates(table: Table) -> Table:
    """Join a year, a month and a day in columns of their own into one date."""
    found = positions(table.header, dict.fromkeys(_DATE_PARTS, ()))
    if len(found) == len(_DATE_PARTS) and "date" not in map(header_key, table.header):
        table.header = ("date", *table.header)
        table.rows = [("-".join(row[found[part]] for part in _DATE_PARTS).strip("-"), *row) for row in table.rows]
    return table


def _with_whole_scores(table: Table) -> Table:
    """Add up a score that is given only period by period: `1:0`, `0:1`, `0:0`, then overtime and the shootout."""
    periods = [index for index, name in enumerate(table.header) if _PERIOD.fullmatch(header_key(name))]
    roles = header_roles(table.header, {})
    if len(periods) == 3 and not {"score", "goals", "home_goals"} & roles.keys():
        parts = [*periods, *roles.get("overtime", ())[:1], *roles.get("shootout", ())[:1]]
        table.header += ("score",)
        table.rows = [(*row, _added_up([row[index] for index in parts])) for row in table.rows]
    return table


def _added_up(periods: list[str]) -> str:
    goals = [found.goals if (found := phrases.score(cell)) else None for cell in periods]
    if None in goals[:3]:
        return "" if not any(goals) else " ".join(periods)  # which is no score, and is refused as such
    first = second = 0
    for period, (one, other) in enumerate(filter(None, goals)):
        is_shootout = period > 2 and max(one, other) > 1  # only its winner gets a goal
        first, second = (
            (first + (one > other), second + (other > one)) if is_shootout else (first + one, second + other)
        )
    return f"{first}-{second}"


def _with_header(path: Path | str, tables: list[Table], by_hand: ChosenColumns, note: Note) -> Table:
    """Give a header to a table with no known one: the row above its first date, if there is such a row."""
    table = max(tables, key=lambda table: len(table.rows), default=None)
    if table is None:
        raise IngestError(f"{name_of(path)} holds no table. Save or export it again.")
    start = next((index for index, row in enumerate(table.rows[:60]) if _could_be_a_game(row)), None)
    above = table.rows[start - 1] if start else ()
    if start is None:
        start, above = table.rows.index(table.likely_header()) + 1, table.likely_header()
        if not by_hand and sum(map(bool, above)) < 2:
            raise IngestError(
                f"{table.name} holds no table of games. It needs a date, a visitor and a home team a row."
            )
        if not by_hand:
            raise IngestError(
                f"{table.name} does not look like a schedule: it has {headers_shown(above)}. It needs a date, "
                "a visitor and a home team; name their columns with --columns date=...,visitor=...,home=..."
            )
    table.lines, table.rows = table.lines[start:], table.rows[start:]
    if sum(map(bool, above)) >= 2 + (sum(map(bool, table.rows[0] if table.rows else ())) > 2):
        table.header = above
    elif table.rows:
        table.header = _guessed_header(table)
        if "visitor" in table.header and not {"visitor", "home"} & by_hand.keys():
            note(f"{table.name} has no header, so the first team is taken as the visitor. --columns can say otherwise.")
    return table


def _could_be_a_game(row: Cells) -> bool:
    dated = any((found := date_parts(cell)) and (len(found.parts) == 3 or found.order) for cell in row)
    return dated and (sum(map(bool, row)) > 2 or any(map(phrases.matchup, row)))


def _guessed_header(table: Table) -> Cells:
    """Make up a header from the cells: two columns of names, and two of small numbers or one of scores."""
    header = [""] * len(table.rows[0])
    columns = [[cell for row in table.rows[:50] if not is_blank(cell := row[index])] for index in range(len(header))]
    teams: list[int] = []
    for index, cells in enumerate(columns):
        if len(teams) < 2 and _could_be_teams(cells) and not any(_restates(table, index, team) for team in teams):
            teams.append(index)
    if len(teams) == 2:
        header[teams[0]], header[teams[1]] = "visitor", "home"
        goals = [i for i, cells in enumerate(columns) if i > teams[0] and cells and number(cells[0]) in range(30)]
        for index in goals[:2]:
            header[index] = "G"
    for index, cells in enumerate(columns):
        if cells and not header[index] and (found := phrases.score(cells[0])) and found.goals and "G" not in header:
            header[index] = "score"
            break
    dates = [index for index, cells in enumerate(columns) if cells and not header[index] and date_parts(cells[0])]
    if dates:
        header[dates[0]] = "date"
    return tuple(header)


def _restates(table: Table, index: int, team: int) -> bool:
    """Whether a column names the same team again, as the last part of a link does."""
    pairs = [[header_key(phrases.bare_name(row[i])) for i in (index, team)] for row in table.rows[:50] if row[index]]
    return 2 * sum(one == other for one, other in pairs) > len(pairs)


def _could_be_teams(cells: list[str]) -> bool:
    """Whether most cells look like teams. Not all need to, since a code such as `TB` also marks a shootout."""
    return sum(map(_could_be_a_team, cells)) > len(cells) / 2


def _could_be_a_team(cell: str) -> bool:
    is_filler = re.fullmatch(
        r"at|vs?\.?|(mon|tue|wed|thu|fri|sat|sun)(\.|\w*day)?|[0-9][0-9]?(:| ?[ap]m).*", cell, re.IGNORECASE
    )
    is_other = (
        is_filler
        or phrases.is_link(cell)
        or date_parts(cell)
        or status(cell)
        or phrases.score(cell)
        or phrases.matchup(cell)
    )
    return bool(re.search(r"[^\W\d]", cell)) and number(cell) is None and not is_other
