"""How a season is named."""

import re

from msgspec import Struct

from rinkside.errors import SeasonError

NHL = "nhl"
LEAGUE_CODE = r"[A-Za-z][A-Za-z0-9_]{0,19}"
_SPELLING = re.compile(rf"(?:({LEAGUE_CODE}):)?([12][0-9]{{3}})(?:[-/\u2013]([0-9]{{2}})|[-/\u2013]?([0-9]{{4}}))")


class Season(Struct, frozen=True, order=True):
    """One season of one league, known by the autumn in which it began."""

    league: str
    year: int

    @property
    def label(self) -> str:
        """The season without its league: `1974-75`."""
        return f"{self.year}-{(self.year + 1) % 100:02}"

    @property
    def slug(self) -> str:
        """A spelling that is valid in a file name on every platform."""
        return str(self).replace(":", "-")

    def __str__(self) -> str:
        return self.label if self.league == NHL else f"{self.league}:{self.label}"


def parse_season(text: str, league: str = NHL) -> Season:
    """Read `2021-22`, `2021-2022`, `20212022` or `wha:1974-75`."""
    match = _SPELLING.fullmatch(str(text).strip())
    if not match:
        raise SeasonError(f'"{text}" is not a season. Write it like 2021-22, or wha:1974-75 for another league.')
    prefix, start, short_end, long_end = match.groups()
    season = Season((prefix or league).lower(), int(start))
    if not str(season.year + 1).endswith(short_end or long_end):
        raise SeasonError(f'"{text}" is not a season: its years must follow each other, as in {season}.')
    return season


def is_season(text: str) -> bool:
    """Whether the text has the shape of a season."""
    return _SPELLING.fullmatch(text.strip()) is not None
