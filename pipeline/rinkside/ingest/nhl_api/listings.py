"""A game as either route lists it, before the season's rules are applied."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from rinkside.league.seasons import Season

REGULAR, PLAYOFF = 2, 3
Goals = Annotated[int, Meta(ge=0, le=99)]
# Told how many of a season's requests are done, and how many there are.
Steps = Callable[[int, int], None]


@dataclass(frozen=True)
class Club:
    code: str
    name: str = ""


@dataclass(frozen=True)
class Listing:
    id: int
    date: dt.date
    playoff: bool
    visitor: Club
    home: Club
    state: Literal["final", "unplayed", "cancelled"]
    visitor_goals: int | None
    home_goals: int | None
    period: int | None  # the last one played, a shootout being the fifth
    neutral: bool = False


def season_id(season: Season) -> int:
    """19661967 for 1966-67."""
    return season.year * 10_000 + season.year + 1
