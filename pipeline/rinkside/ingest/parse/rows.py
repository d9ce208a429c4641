"""A file's games as it states them, before seasons, teams and eras come into it."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import starmap
from pathlib import Path

from msgspec import Struct

from rinkside.errors import IngestError, did_you_mean
from rinkside.ingest.cells import as_bool, header_key, is_blank, number, yes_or_no
from rinkside.ingest.dates import (
    AmbiguousDates,
    DateHints,
    date_parts,
    has_short_year,
    lacks_year,
    names_weekday,
    read_dates,
)
from rinkside.ingest.faults import BadValue, Faults, Note, ignore, quoted, some
from rinkside.ingest.open.calendars import EVENT
from rinkside.ingest.open.tables import Cells, Table, headers_shown, is_units_row
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.agreement import confirm_columns
from rinkside.ingest.parse.columns import Columns
from rinkside.ingest.parse.headers import ChosenColumns
from rinkside.ingest.parse.layouts import Layout, Names, choose_layout, whole_games
from rinkside.ingest.parse.meanings import UPSET, Kind, kind, kind_of_league_id, sure_kind
from rinkside.ingest.parse.outcomes import Outcome
from rinkside.ingest.parse.schedule_tables import TeamList, schedule_tables
from rinkside.ingest.parse.team_facts import TeamFacts, team_facts
from rinkside.league.seasons import NHL, Season, is_season
from rinkside.words import counted

NO_DATE = dt.date.min
_KIND_ROLES = ("stage", "playoff", "event")
# Where columns differ, the one that says more is right: a tournament may be an exhibition.
_KINDS: tuple[Kind, ...] = ("exhibition", "round_robin", "playoff", "tournament", "regular")
_MONTH_AND_DAY = re.compile(r"^(0?[1-9]|1[0-2])([0-3][0-9])$")  # betting archives write 1010 for 10 October
_SEASON_LABEL = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}[-\u2013/](?:[0-9]{2}){1,2}(?![-/]?[0-9])")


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


def usual_opening_day(year: int) -> dt.date:
    return dt.date(year, 10, 10)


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
        self._columns = Columns(table, options.by_hand, self._note)
        confirm_columns(self._columns, self._note)
        self._layout: Layout = choose_layout(self._columns, options.team, self._note)
        self._first = {role: indexes[0] for role, indexes in self._columns.roles.items()}
        self._utc_time = self._find_utc_time()
        self._section: Kind | None = None
        self._kinds = [(role, index) for role in _KIND_ROLES for index in self._columns.roles.get(role, ())]
        self._strange_kinds: set[str] = set()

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
        texts = self._from_day_numbers(texts) if "day" in columns else self._with_years(games, texts)
        dates = self._dates(games, texts)
        listing.short_years = self._options.dates.year is None and any(map(has_short_year, dates))
        for (line, cells, section), text in zip(games, texts, strict=True):
            try:
                if row := self._row(line, cells, section, dates[text], text):
                    listing.rows.append(row)
            except BadValue as error:
                self._faults.add(table.place(line), error)
        self._account_for_words(listing)
        listing.teams = team_facts(columns)
        listing.rolled = "source" in columns and "dice" in columns.values(self._first["source"])
        if listing.rolled and self._options.needs_dates:
            self._note("these games were rolled with dice. In this workspace they become the season's real results.")
        return listing

    def _account_for_words(self, listing: GameTable) -> None:
        """Say what was made of the words that no header explains."""
        columns = self._columns
        if events := columns.roles.get("event"):
            self._note(f"the kind of game is read from {some(list(map(columns.label, events)))}.")
        for index in events or ():
            if columns.mostly(index, lambda cell: sure_kind(cell) == "regular"):
                self._strange_kinds |= {cell for cell in columns.values(index) if not sure_kind(cell)}
        if self._strange_kinds and not listing.teams.conferences and (strange := sorted(self._strange_kinds)):
            kinds = some(list(map(quoted, strange)))
            self._note(f"{kinds} is no kind of game that we know. Those games count; delete them if they should not.")
        if "link" in columns:
            self._note(f'"vs" in {columns.label(self._first["link"])} is read as neutral ice.')
        for index in {*columns.roles.get("notes", ()), *columns.roles.get("remarks", ())}:
            upsets = {cell for cell in set(self._table.column(index)) if UPSET.search(cell.lower())}
            said = (
                {
                    line: row[index]
                    for line, row in zip(self._table.lines, self._table.rows, strict=True)
                    if row[index] in upsets
                }
                if upsets
                else {}
            )
            rows = [row for row in listing.rows if row.line in said and not row.outcome.ruling] if said else []
            if rows := [row for row in rows if row.outcome.state != "cancelled"]:
                self._note(
                    f"{columns.label(index)} says {quoted(said[rows[0].line])} ({listing.lines(rows)}). "
                    "A game counts if it has a score."
                )

    def _games(self) -> tuple[list[tuple[int, Cells, Kind | None]], list[str]]:
        """The rows that are games, and the text of each one's date."""
        games, texts, asides, heading = [], [], [], ""
        teams, is_calendar = self._layout.team_columns, self._table.unit == EVENT
        for line, cells in whole_games(self._columns):
            text = self._date_text(cells)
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
        return games, _filled_down(texts)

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

    def _find_utc_time(self) -> int | None:
        """A column of times that belongs with the dates, where either header says UTC."""
        header = self._table.header
        for index, name in enumerate(header):
            if "time" in header_key(name) and self._columns.mostly(index, lambda cell: re.match("[0-9]{1,2}:", cell)):
                dates = self._columns.roles.get("date", ())
                if any(_says_utc(header[date]) for date in dates) or (_says_utc(name) and self._is_only_time(index)):
                    return index
        return None

    def _is_only_time(self, index: int) -> bool:
        return [other for other, name in enumerate(self._table.header) if "time" in header_key(name)] == [index]

    def _date_text(self, cells: Cells) -> str:
        for index in self._columns.roles.get("date", ()):
            if not is_blank(cells[index]):
                if "day" in self._first:
                    return cells[index]
                time = "" if self._utc_time is None or ":" in cells[index] else cells[self._utc_time]
                return f"{cells[index]} {time}" if ":" in time else _MONTH_AND_DAY.sub(r"\1/\2", cells[index])
        found = phrases.matchup(cells[self._first["matchup"]]) if "matchup" in self._first else None
        return found.date if found else ""

    def _dates(self, games: list[tuple[int, Cells, Kind | None]], texts: list[str]) -> dict[str, dt.date | BadValue]:
        table, distinct = self._table, dict.fromkeys(texts)
        if self._options.needs_dates and texts and not any(distinct):
            raise IngestError(
                f"{table.name} has no dates, which a schedule needs; it has {headers_shown(table.header)}. "
                "Add them, or name their column with --columns date=..."
            )
        header = table.header[self._first["date"]] if "date" in self._first else ""
        hints = replace(self._options.dates, utc=_says_utc(header) or self._utc_time is not None)
        year = hints.year or self._only_season() or self._season_in_title(any(map(lacks_year, distinct)))
        try:
            dates = read_dates(distinct, replace(hints, year=year), self._note)
        except AmbiguousDates as error:
            raise IngestError(f"{table.place(games[texts.index(error.text)][0])}: {error}") from None
        is_timed = any((found := date_parts(text)) and found.minutes is not None for text in distinct)
        if (hints.utc or "time" in header_key(header)) and not is_timed:
            self._note(
                f"{quoted(header)} has dates with the time cut off. If they are UTC dates, evening games are a day "
                "late, which this file cannot put right."
            )
        missing = BadValue("the date is empty. Fill it in, or delete the row.")
        return dates | {"": missing if self._options.needs_dates else NO_DATE}

    def _only_season(self) -> int | None:
        labels = Counter[str]() if "season" not in self._first else self._columns.values(self._first["season"])
        return int(next(iter(labels)).split(":")[-1][:4]) if len(labels) == 1 and all(map(is_season, labels)) else None

    def _from_day_numbers(self, texts: list[str]) -> list[str]:
        year = self._options.dates.year or self._only_season() or self._season_in_title(True)
        if not self._options.needs_dates:
            return [""] * len(texts)
        if year is None:
            raise IngestError(f"{self._table.name} numbers its days, and has no dates. Name the season with --season.")
        first = self._options.opening_day(year)
        self._note(f"the days are numbers, and day 1 is taken as {first}.")
        days = {text: int(day) for text in set(texts) if (day := number(text) or 0) in range(1, 367)}
        return [str(first + dt.timedelta(days[text] - 1)) if text in days else text for text in texts]

    def _with_years(self, games: list[tuple[int, Cells, Kind | None]], texts: list[str]) -> list[str]:
        """Complete the dates that have no year from the season beside each."""
        yearless = set(filter(lacks_year, set(texts))) if "season" in self._first else set()
        if not yearless:
            return texts
        labels = [cells[self._first["season"]] for _, cells, _ in games]
        whole: dict[tuple[str, str], str] = {}
        for label in dict.fromkeys(labels):
            own = {text: None for text, other in zip(texts, labels, strict=True) if other == label and text in yearless}
            with suppress(AmbiguousDates):  # which is raised again, with its line
                whole |= {(label, text): str(day) for text, day in self._in_season(own, label).items()}
        return [whole.get(key, key[1]) for key in zip(labels, texts, strict=True)]

    def _in_season(self, texts: Collection[str], label: str) -> dict[str, dt.date]:
        """The dates in a labelled season. A bare year is its spring, unless the weekdays or --season say its autumn."""

        def dates(year: int, note: Note = ignore) -> dict[str, dt.date]:
            found = read_dates(texts, replace(self._options.dates, year=year), note)
            return {text: day for text, day in found.items() if isinstance(day, dt.date)}

        if is_season(label):
            return dates(int(label.split(":")[-1][:4]), self._note)
        if not texts or (spring := int(number(label) or 0)) not in range(1900, 2200):
            return {}
        fits = {year: sum(starmap(names_weekday, dates(year).items())) for year in (spring - 1, spring)}
        year = max(fits, key=lambda year: (fits[year], year == self._options.dates.year))
        self._note(f"the dates have no year, so the season {label} is read as {Season(NHL, year)}.")
        return dates(year, self._note)

    def _season_in_title(self, is_needed: bool) -> int | None:
        """The one season that the title or the file's name gives, for dates with no year."""
        if not is_needed:
            return None
        labels = [
            label for label in _SEASON_LABEL.findall(f"{self._table.title} {self._table.name}") if is_season(label)
        ]
        if len({label[:4] for label in labels}) != 1:
            return None
        self._note(f"the dates have no year, so they are read as {labels[0]}, from the title or the file's name.")
        return int(labels[0][:4])

    def _row(
        self, line: int, cells: Cells, section: Kind | None, date: dt.date | BadValue, text: str
    ) -> GameRow | None:
        sides, first = self._layout.read(cells), self._first
        if sides is None:
            return None
        if isinstance(date, BadValue):
            raise BadValue(str(date))
        source_id = _source_id(cells[first["id"]]) if "id" in first else None
        stated = (self._kind(cells) if self._kinds else None) or section
        stated = stated or (kind_of_league_id(source_id, date.year) if source_id else None)
        neutral = sides.neutral or ("neutral" in first and yes_or_no(cells[first["neutral"]], "neutral"))
        if "link" in first and header_key(cells[first["link"]]) == "vs":
            neutral = True
        if "exhibition" in first and as_bool(cells[first["exhibition"]]):
            stated = "exhibition"
        season = cells[first["season"]] if "season" in first else ""
        league = cells[first["league"]] if "league" in first else ""
        time = cells[first["time"]] if "time" in first else text
        visitor, home, outcome, _ = sides
        return GameRow(line, date, visitor, home, outcome, stated, neutral, source_id, season, league, time)

    def _kind(self, cells: Cells) -> Kind | None:
        said = [self._kind_in(role, cells[index]) for role, index in self._kinds]
        return said[0] if len(said) == 1 else next((each for each in _KINDS if each in said), None)

    def _kind_in(self, role: str, cell: str) -> Kind | None:
        if is_blank(cell):
            return None
        if role == "playoff":
            return "regular" if as_bool(cell) is False else "playoff"
        found = sure_kind(cell) if role == "event" else kind(cell)
        if found is None and role == "stage" and cell not in self._strange_kinds:
            if did_you_mean(cell, ("regular", "playoff", "preseason")) and len(cell.split()) == 1:
                raise BadValue(f"the kind of game is {quoted(cell)}. Write regular, playoff or preseason.")
            self._strange_kinds.add(cell)
        return found


def _says_utc(header: str) -> bool:
    return re.search("utc|gmt", header_key(header)) is not None


def _source_id(cell: str) -> str | None:
    """The source's id for a game. Rinkside's own `game_id` only counts meetings, so it is left out."""
    if is_blank(cell) or "@" in cell:
        return None
    value = number(cell)
    return str(int(value)) if value is not None and value.is_integer() and value < 1e15 else cell


def _filled_down(texts: list[str]) -> list[str]:
    """Fill in the dates of a list that gives each day once. One blank among repeated dates is not that."""
    given = [text for text in texts if text]
    if not texts or not texts[0] or 4 * len(given) > 3 * len(texts) or len(set(given)) < len(given):
        return texts
    last = ""
    return [last := text or last for text in texts]
