"""A table's dates, with what the rest of the table tells of them: the year, the time zone, the first day."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

from rinkside.errors import IngestError
from rinkside.ingest.cells import header_key, is_blank, number
from rinkside.ingest.dates import (
    AmbiguousDates,
    DateHints,
    date_parts,
    lacks_year,
    names_weekday,
    read_dates,
)
from rinkside.ingest.faults import BadValue, Note, ignore, quoted
from rinkside.ingest.open.tables import Cells, headers_shown
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.columns import Columns
from rinkside.league.seasons import NHL, Season, is_season

NO_DATE = dt.date.min
_MONTH_AND_DAY = re.compile(r"^(0?[1-9]|1[0-2])([0-3][0-9])$")  # betting archives write 1010 for 10 October
_SEASON_LABEL = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}[-\u2013/](?:[0-9]{2}){1,2}(?![-/]?[0-9])")


Games = Sequence[tuple[int, Cells, object]]  # each begins with its line and its cells


def usual_opening_day(year: int) -> dt.date:
    return dt.date(year, 10, 10)


@lru_cache
def label_year(label: str) -> int | None:
    """The autumn that a season's label names. A bare year is no use, as some sources mean the spring by it."""
    return int(label.rpartition(":")[2][:4]) if is_season(label) else None


class DateReader:
    def __init__(
        self, columns: Columns, hints: DateHints, opening_day: Callable[[int], dt.date], note: Note, *, are_needed: bool
    ) -> None:
        self._columns, self._table, self._hints, self._note = columns, columns.table, hints, note
        self._opening_day, self._are_needed = opening_day, are_needed
        self._first = {role: indexes[0] for role, indexes in columns.roles.items()}
        self._utc_time = self._find_utc_time()

    def read(self, games: Games, texts: list[str]) -> tuple[list[str], dict[str, dt.date | BadValue]]:
        """The games' date texts, made whole; and each one's date, or what is wrong with it."""
        texts = _filled_down(texts)
        texts = self._from_day_numbers(texts) if "day" in self._first else self._with_years(games, texts)
        return texts, self._dates(games, texts)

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

    def text(self, cells: Cells) -> str:
        for index in self._columns.roles.get("date", ()):
            if not is_blank(cells[index]):
                if "day" in self._first:
                    return cells[index]
                time = "" if self._utc_time is None or ":" in cells[index] else cells[self._utc_time]
                return f"{cells[index]} {time}" if ":" in time else _MONTH_AND_DAY.sub(r"\1/\2", cells[index])
        found = phrases.matchup(cells[self._first["matchup"]]) if "matchup" in self._first else None
        return found.date if found else ""

    def _dates(self, games: Games, texts: list[str]) -> dict[str, dt.date | BadValue]:
        table, distinct = self._table, dict.fromkeys(texts)
        if self._are_needed and texts and not any(distinct):
            raise IngestError(
                f"{table.name} has no dates, which a schedule needs; it has {headers_shown(table.header)}. "
                "Add them, or name their column with --columns date=..."
            )
        header = table.header[self._first["date"]] if "date" in self._first else ""
        hints = replace(self._hints, utc=_says_utc(header) or self._utc_time is not None)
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
        return dates | {"": missing if self._are_needed else NO_DATE}

    def _only_season(self) -> int | None:
        labels = Counter[str]() if "season" not in self._first else self._columns.values(self._first["season"])
        return label_year(next(iter(labels))) if len(labels) == 1 else None

    def _from_day_numbers(self, texts: list[str]) -> list[str]:
        year = self._hints.year or self._only_season() or self._season_in_title(True)
        if not self._are_needed:
            return [""] * len(texts)
        if year is None:
            raise IngestError(f"{self._table.name} numbers its days, and has no dates. Name the season with --season.")
        first = self._opening_day(year)
        self._note(f"the days are numbers, and day 1 is taken as {first}.")
        days = {text: int(day) for text in set(texts) if (day := number(text) or 0) in range(1, 367)}
        return [str(first + dt.timedelta(days[text] - 1)) if text in days else text for text in texts]

    def _with_years(self, games: Games, texts: list[str]) -> list[str]:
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
            found = read_dates(texts, replace(self._hints, year=year), note)
            return {text: day for text, day in found.items() if isinstance(day, dt.date)}

        if autumn := label_year(label):
            return dates(autumn, self._note)
        if not texts or (spring := int(number(label) or 0)) not in range(1900, 2200):
            return {}
        fits = {year: sum(starmap(names_weekday, dates(year).items())) for year in (spring - 1, spring)}
        year = max(fits, key=lambda year: (fits[year], year == self._hints.year))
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


def _says_utc(header: str) -> bool:
    return re.search("utc|gmt", header_key(header)) is not None


def _filled_down(texts: list[str]) -> list[str]:
    """Fill in the dates of a list that gives each day once. One blank among repeated dates is not that."""
    given = [text for text in texts if text]
    if not texts or not texts[0] or 4 * len(given) > 3 * len(texts) or len(set(given)) < len(given):
        return texts
    last = ""
    return [last := text or last for text in texts]
