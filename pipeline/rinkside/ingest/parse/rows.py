"""A file's games as it states them, before seasons, teams and eras come into it."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from rinkside.ingest.cells import header_key, is_blank, number, yes_or_no
from rinkside.ingest.dates import (
    DateHints,
    date_parts,
    has_short_year,
)
from rinkside.ingest.faults import BadValue, Faults, Note, quoted, some
from rinkside.ingest.open.calendars import EVENT
from rinkside.ingest.open.tables import Cells, Table, is_units_row
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.agreement import confirm_columns
from rinkside.ingest.parse.columns import Columns
from rinkside.ingest.parse.headers import ChosenColumns
from rinkside.ingest.parse.layouts import Layout, Names, choose_layout, whole_games
from rinkside.ingest.parse.meanings import UPSET, Kind, kind, kind_of_league_id
from rinkside.ingest.parse.outcomes import Outcome
from rinkside.ingest.parse.periods import with_endings
from rinkside.ingest.parse.row_dates import DateReader, usual_opening_day
from rinkside.ingest.parse.row_kinds import KindReader
from rinkside.ingest.parse.schedule_tables import TeamList, schedule_tables
from rinkside.ingest.parse.team_facts import TeamFacts, team_facts
from rinkside.words import counted


class GameRow(Struct, gc=False):
    """One game as a file states it. `visitor` and `home` become codes later; a `kind` of None is not stated."""

    line: int
    date: dt.date
    visitor_names: Names
    home_names: Names
    outcome: Outcome
    kind: Kind | None
    neutral: bool
    source_id: str | None
    season: str
    league: str
    time: str  # a cell that may hold the starting time
    visitor: str = ""
    home: str = ""


@dataclass
class GameTable:
    """The games of one table, and what is known of the table as a whole."""

    name: str
    unit: str
    title: str
    layout: str
    repeats: bool
    columns: dict[str, str]  # role -> the headers that fill it
    stuck: list[str]
    columns_read: Columns = field(repr=False, compare=False)
    rows: list[GameRow] = field(default_factory=list)
    short_years: bool = False
    rolled: bool = False
    teams: TeamFacts = field(default_factory=TeamFacts)

    @property
    def is_own_format(self) -> bool:
        return self.columns.get("visitor_goals") == '"visitor_goals"'

    def place(self, row: GameRow) -> str:
        return f"{self.name} {self.unit} {row.line}"

    def lines(self, rows: Sequence[GameRow]) -> str:
        return f"{self.unit}{'s' if len(rows) > 1 else ''} {some([row.line for row in rows], 5)}"


@dataclass(frozen=True)
class RowOptions:
    by_hand: ChosenColumns = field(default_factory=dict)
    dates: DateHints = field(default_factory=DateHints)
    team: str | None = None
    needs_dates: bool = True
    opening_day: Callable[[int], dt.date] = usual_opening_day  # of the season that begins in that year


def read_rows(path: Path | str, options: RowOptions, faults: Faults, note: Note) -> tuple[list[GameTable], TeamList]:
    """The file's tables of games, and any list that names numbered teams."""
    tables, team_list = schedule_tables(path, options.by_hand, note)
    return [_TableReader(table, options, faults, note).listing() for table in tables], team_list


class _TableReader:
    def __init__(self, table: Table, options: RowOptions, faults: Faults, note: Note) -> None:
        self._table, self._options, self._faults, self._tell = table, options, faults, note
        self._columns = with_endings(Columns(table, options.by_hand, self._note), self._note)
        confirm_columns(self._columns, self._note)
        self._layout: Layout = choose_layout(self._columns, options.team, self._note)
        self._first = {role: indexes[0] for role, indexes in self._columns.roles.items()}
        self._dates = DateReader(
            self._columns, options.dates, options.opening_day, self._note, are_needed=options.needs_dates
        )
        self._section: Kind | None = None
        self._kinds = KindReader(self._columns)

    def _note(self, remark: str) -> None:
        self._tell(f"{self._table.name}: {remark}")

    def listing(self) -> GameTable:
        table, columns = self._table, self._columns
        labels = {role: ", ".join(map(columns.label, indexes)) for role, indexes in columns.roles.items()}
        stuck = [f"{columns.label(index)} is always {next(iter(columns.values(index)))}" for index in columns.stuck]
        listing = GameTable(
            table.name, table.unit, table.title, self._layout.name, self._layout.repeats, labels, stuck, columns
        )
        games, texts = self._games()
        texts, dates = self._dates.read(games, texts)
        listing.short_years = self._options.dates.year is None and any(map(has_short_year, dates))
        for (line, cells, section), text in zip(games, texts, strict=True):
            try:
                if row := self._row(line, cells, section, dates[text], text):
                    listing.rows.append(row)
            except BadValue as error:
                self._faults.add(table.place(line), error)
        listing.teams = team_facts(columns)
        self._kinds.account(self._note, names_groups=bool(listing.teams.conferences or listing.teams.divisions))
        self._account_for_remarks(listing)
        if "link" in columns:
            self._note(f'"vs" in {columns.label(self._first["link"])} is read as neutral ice.')
        listing.rolled = "source" in columns and "dice" in columns.values(self._first["source"])
        if listing.rolled and self._options.needs_dates:
            self._note("these games were rolled with dice. In this workspace they become the season's real results.")
        return listing

    def _account_for_remarks(self, listing: GameTable) -> None:
        """Tell of each remark that a game went wrong, where no later note will."""
        table, columns = self._table, self._columns
        remarks = {*columns.roles.get("notes", ()), *columns.roles.get("remarks", ())}
        for index in {*remarks, *columns.roles.get("status", ()), *columns.roles.get("decided_in", ())}:
            cells = table.column(index)
            if not (upsets := {cell for cell in set(cells) if UPSET.search(cell.lower())}):
                continue
            said = {line: cell for line, cell in zip(table.lines, cells, strict=True) if cell in upsets}
            rows = [row for row in listing.rows if row.line in said and (index in remarks or _is_overruled(row))]
            if rows := [row for row in rows if row.outcome.state != "cancelled" and not row.outcome.ruling]:
                remark = f"{quoted(said[rows[0].line])} ({listing.lines(rows)})"
                self._note(f"{columns.label(index)} says {remark}. A game counts if it has a score.")

    def _games(self) -> tuple[list[tuple[int, Cells, Kind | None]], list[str]]:
        """The rows that are games, and the text of each one's date."""
        games, texts, asides, heading = [], [], [], ""
        teams, is_calendar = self._layout.team_columns, self._table.unit == EVENT
        for line, cells in whole_games(self._columns):
            text = self._dates.text(cells)
            if is_calendar and not self._is_fixture(cells[teams[0]]):
                asides.append(line)
            elif is_calendar or (text and date_parts(text) and cells[teams[0]]) or not self._is_aside(cells, text):
                games.append((line, cells, self._section))
                texts.append(heading if is_blank(text) else text)
            elif len(filled := [cell for cell in cells if cell]) == 1 and date_parts(filled[0]):
                heading = filled[0]
            elif len(filled) == 1 and len(filled[0]) > 4 and (section := kind(filled[0])):
                self._section = section
            else:
                asides.append(line)
        if asides:
            unit = self._table.unit
            self._note(f"passed over {counted(len(asides), unit)} with no game ({unit} {some(asides, 5)}).")
        return games, texts

    def _is_fixture(self, title: str) -> bool:
        return bool(phrases.venue_and_team(title)[0] if "opponent" in self._columns else phrases.matchup(title))

    def _is_aside(self, cells: Cells, date_text: str) -> bool:
        """Whether a row is a heading, a citation or a sum. One with a date or two teams must be a game."""
        filled = [cell for cell in cells if cell]
        if len(filled) == 1:
            return "matchup" not in self._columns or phrases.matchup(filled[0]) is None or bool(self._first.get("date"))
        if any(header_key(cell) in ("total", "totals", "average") for cell in filled[:2]):
            return True
        if date_parts(date_text) and not any(len(cell) > 60 for cell in filled[:1]):
            return False
        named = sum(bool(cells[index]) for index in self._layout.team_columns)
        is_prose = len(filled[0].split()) > 5 and len(filled) < len(cells)
        is_label = len(filled) == 2 and named < 2 and not any(map(number, filled[1:]))
        return not named or is_prose or is_units_row(filled) or (is_label and "date" in self._columns)

    def _row(
        self, line: int, cells: Cells, section: Kind | None, date: dt.date | BadValue, text: str
    ) -> GameRow | None:
        sides, first = self._layout.read(cells), self._first
        if sides is None:
            return None
        if isinstance(date, BadValue):
            raise BadValue(str(date))
        source_id = _source_id(cells[first["id"]]) if "id" in first else None
        stated = self._kinds.read(cells) or section
        stated = stated or (kind_of_league_id(source_id, date.year) if source_id else None)
        neutral = sides.neutral or ("neutral" in first and yes_or_no(cells[first["neutral"]], "neutral"))
        if "link" in first and header_key(cells[first["link"]]) == "vs":
            neutral = True
        season = cells[first["season"]] if "season" in first else ""
        league = cells[first["league"]] if "league" in first else ""
        time = cells[first["time"]] if "time" in first else text
        visitor, home, outcome, _ = sides
        return GameRow(line, date, visitor, home, outcome, stated, neutral, source_id, season, league, time)


def _is_overruled(row: GameRow) -> bool:
    """Whether the row has a score, though its status says that it was not played."""
    return row.outcome.state == "unplayed" and row.outcome.goals not in (None, (0, 0))


def _source_id(cell: str) -> str | None:
    """The source's id for a game. Rinkside's own `game_id` only counts meetings, so it is left out."""
    if is_blank(cell) or "@" in cell:
        return None
    value = number(cell)
    return str(int(value)) if value is not None and value.is_integer() and value < 1e15 else cell
