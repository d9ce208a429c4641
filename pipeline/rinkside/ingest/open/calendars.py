"""An iCalendar file as a table: a row for each event."""

import datetime as dt
import re
import unicodedata
from contextlib import suppress
from zoneinfo import ZoneInfo

from rinkside.errors import IngestError
from rinkside.ingest.dates import eastern
from rinkside.ingest.faults import quoted
from rinkside.ingest.open.limits import check_shape
from rinkside.ingest.open.raw import RawTable

EVENT = "event"
_LINK = r"(?:^| )(?:@|at|vs?\.?) "
# Calendars put a label before the teams, and a promotion or a remark after them.
_BEFORE = re.compile(r"^(?:\[[^]]*\]|[^:@]*[^:@0-9]:(?= ))\s*")
_AFTER = re.compile(r" [-\u2013\u2014|] (?![0-9]+\b).*| \[(?![0-9]).*\]$| \([^()0-9]{4,}\)$|, [^0-9].*")
# A line of an event's description: `W 4-2`, `Final: 3-2 OT`.
_RESULT = re.compile(
    r"^(?:[WLT],?|(?i:final|result|score):?) +[0-9]{1,2} ?[-\u2013:] ?[0-9]{1,2}\b.{0,12}$", re.MULTILINE
)
_BRACKETED = re.compile(r"(.+) \(([0-9]{1,2})\)( .+) \(([0-9]{1,2})\)(.*)")
_SPORT = re.compile(rf" ?\b(?:(?:wo)?men.?s (?:ice )?|ice )hockey(?={_LINK})", re.IGNORECASE)


def looks_like_calendar(start: str) -> bool:
    return start[:15].upper() == "BEGIN:VCALENDAR"


def read_calendar(name: str, text: str) -> RawTable:
    from icalendar import Calendar

    check_shape(name, text.count("BEGIN:VEVENT"))
    # A space at a line's end counts only where the line is folded.
    lines = re.sub(r"(?<! ) +\n(?![ \t])", "\n", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff \r\n")))
    rows = []
    try:
        for calendar in Calendar.from_ical(lines.encode(), multiple=True):
            zone = _zone(str(calendar.get("X-WR-TIMEZONE", "")))
            for event in calendar.walk("VEVENT"):
                teams, remarks = _title_parts(str(event.get("SUMMARY", "")))
                if "RRULE" in event and re.search(_LINK, teams):
                    raise IngestError(f"{name}: the event {quoted(teams)} repeats. Give each game an event of its own.")
                state = "cancelled" if str(event.get("STATUS", "")).upper() == "CANCELLED" else ""
                result = _RESULT.search(str(event.get("DESCRIPTION", "")))
                score = re.sub("(?i)^(result|score):? +", "", result[0]) if result else ""
                rows.append([*_day_and_time(event.decoded("DTSTART", None), zone), teams, state, remarks, score])
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise IngestError(f"{name} is a damaged calendar ({str(error)[:100]}). Export it again.") from None
    if not rows:
        raise IngestError(f"{name} is a calendar with no events, or was cut short. Export it again.")
    bracketed = [(row, found) for row in rows if (found := _BRACKETED.fullmatch(row[2]))]
    if any("0" in (found[2], found[4]) for _, found in bracketed):  # so they are goals, and not ranks or seeds
        for row, found in bracketed:
            row[2] = "{} {}{} {}{}".format(*found.groups())
    # A club's own calendar may give only the other team: `at Boston`.
    is_log = 2 * sum(bool(re.match(_LINK, row[2], re.IGNORECASE)) for row in rows) > len(rows)
    header = ["date", "time", "opponent" if is_log else "game", "status", "notes", "result"]
    return RawTable(name, enumerate([header, *rows]), EVENT)


def _zone(name: str) -> dt.tzinfo:
    with suppress(KeyError, ValueError, OSError):
        if "/" in name and not name.startswith("Etc/"):
            return ZoneInfo(name)
    return eastern()


def _day_and_time(start: object, zone: dt.tzinfo) -> tuple[str, str]:
    """The local start. A time in UTC is put into the calendar's own zone."""
    if not isinstance(start, dt.datetime):
        return str(start or ""), ""
    if start.tzname() == "UTC":
        start = start.astimezone(zone)
    return str(start.date()), f"{start:%H:%M}"


def _title_parts(title: str) -> tuple[str, str]:
    """An event's title as its teams, and whatever else it says."""
    kept = (char for char in title[:300] if unicodedata.category(char) != "So" and char not in "\ufe0f\u200d")
    text, remarks = " ".join("".join(kept).split()), []
    if (before := _BEFORE.match(text)) and not re.search(_LINK, before[0]):
        text, remarks = text[before.end() :], [before[0]]
    link = re.search(rf"{_LINK}| [-\u2013] ", text, re.IGNORECASE)
    if link and (after := _AFTER.search(text, link.end())):
        text, remarks = text[: after.start()], [*remarks, after[0]]
    return _SPORT.sub("", text).strip(), "; ".join(remark.strip(" -\u2013\u2014|:,[]()") for remark in remarks)
