"""One cell as people and spreadsheets write it: text, a whole number, yes or no."""

import html
import re
import unicodedata
from functools import lru_cache

from rinkside.ingest.faults import BadValue, quoted
from rinkside.league.teams import fold

_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ufeff\ud800-\udfff]")
_NOTHING = frozenset(
    {"", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "<na>", "nat", "null", "none", "\\n"}
)
_NUMBER = re.compile(r"[+-]?([0-9]{1,20}([.,][0-9]{0,20})?|\.[0-9]{1,20})(e[+-]?[0-9]{1,2})?")
_YES = frozenset({"true", "t", "yes", "y", "x", "*", "\u2713", "vrai", "oui", "wahr", "ja"})
_NO = frozenset({"false", "f", "no", "n", "faux", "non", "falsch", "nein"})
# Schedules repeat a few thousand values a great many times.
CACHE_SIZE = 1 << 16


@lru_cache(CACHE_SIZE)
def clean(cell: str) -> str:
    """The text that a person sees: single spaces, and no control characters."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).split())


@lru_cache(CACHE_SIZE)
def plain(cell: str) -> str:
    """Lower case, with full-width characters and typeset dashes as their ASCII kin."""
    return re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", cell).casefold())


@lru_cache(CACHE_SIZE)
def header_key(header: str) -> str:
    """A header for comparing: `Home Team`, `home_team` and `homeTeam` are one, but `PP%` is not `PP`."""
    return fold(header.replace("%", "pct"))


def without_markup(cell: str) -> str:
    return clean(html.unescape(re.sub(r"<[^<>]*>", "", cell)))


def is_blank(cell: str) -> bool:
    """Whether it is empty, or one of the words that programs write for no value."""
    return plain(cell) in _NOTHING


@lru_cache(CACHE_SIZE)
def number(cell: str) -> float | None:
    """The number in a cell, if any. `4.0`, `4,0` and `+4` are 4; `(4)` and `4-` are an accountant's -4."""
    text = re.sub(r"^\((.+)\)$|^([0-9.,]+)-$", r"-\1\2", plain(cell).removeprefix("'"))
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def whole_number(cell: str, what: str, least: int, most: int) -> int:
    grouped = re.fullmatch(r"[1-9][0-9]{0,2}([,. ][0-9]{3})+", cell) and most >= 1000
    value = number(re.sub("[,. ]", "", cell) if grouped else cell)
    if value is None or not value.is_integer() or not least <= value <= most:
        raise BadValue(f"{what} is {quoted(cell) if cell else 'empty'}. Write a whole number from {least} to {most}.")
    return int(value)


def as_bool(cell: str) -> bool | None:
    """Yes or no in any usual spelling; a blank is no. None if it is neither."""
    word = plain(cell).rstrip(".")
    if word in _YES or number(cell) == 1:
        return True
    return False if word in _NO or number(cell) == 0 or is_blank(cell) else None


def yes_or_no(cell: str, what: str) -> bool:
    if (answer := as_bool(cell)) is None:
        raise BadValue(f"{what} is {quoted(cell)}. Write true or false.")
    return answer
