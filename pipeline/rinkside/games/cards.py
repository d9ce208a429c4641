"""A team as each game knows it: a Simple Seasons card, or Fastscore ratings."""

import re
from itertools import groupby
from typing import Literal

from msgspec import Struct

from rinkside.errors import CardError, OptionError, did_you_mean
from rinkside.league.seasons import Season

Engine = Literal["simple", "fastscore"]
ENGINE_NAMES: dict[Engine, str] = {"simple": "Simple Seasons", "fastscore": "Fastscore"}
KEY_CELLS = 20
MOST_KEY_GOALS = 15  # the many-season kernel keeps a key's cell in four bits


class _Heading(Struct, frozen=True, kw_only=True):
    season: Season
    team: str
    name: str = ""
    record: str = ""
    gender: str = "men"
    level: str = "pro"


class SimpleCard(_Heading, frozen=True, kw_only=True):
    key: tuple[int, ...]  # goals for roll totals 1 to 20
    home_ice: int
    overtime: int
    shootout: int
    home_defense: int
    visitor_defense: int


class FastscoreCard(_Heading, frozen=True, kw_only=True):
    offense: int
    defense: int
    clutch: bool = False


Card = SimpleCard | FastscoreCard


def parse_engine(text: str) -> Engine:
    for engine in ENGINE_NAMES:
        if text.lower() == engine:
            return engine
    raise OptionError(f'No engine "{text}".{did_you_mean(text, ENGINE_NAMES)} Accepted: {", ".join(ENGINE_NAMES)}.')


def engine_of(card: Card) -> Engine:
    return "simple" if isinstance(card, SimpleCard) else "fastscore"


def key_bands(key: tuple[int, ...]) -> list[tuple[str, int]]:
    """The key as it is printed: (`4-8`, 2) for each run of totals with the same goals."""
    bands = []
    for goals, cells in groupby(enumerate(key, 1), key=lambda cell: cell[1]):
        totals = [total for total, _ in cells]
        bands.append((f"{totals[0]}-{totals[-1]}" if len(totals) > 1 else str(totals[0]), goals))
    return bands


def format_key(key: tuple[int, ...]) -> str:
    return " ".join(f"{totals}:{goals}" for totals, goals in key_bands(key))


def parse_key(text: str) -> tuple[int, ...]:
    """Read `1:0 2-3:1 4-20:2`, which must give each total from 1 to 20 once."""
    goals_at: dict[int, int] = {}
    for band in re.split(r"[\s,;]+", text.strip()):
        match = re.fullmatch(r"([0-9]{1,3})(?:[-\u2013]([0-9]{1,3}))?:([0-9]{1,3})", band)
        if not match:
            raise CardError(f'"{band}" is not a band of the key. Write totals, a colon and goals, such as 4-8:2.')
        first, last, goals = int(match[1]), int(match[2] or match[1]), int(match[3])
        if not 1 <= first <= last <= KEY_CELLS or goals > MOST_KEY_GOALS:
            raise CardError(f'"{band}" is out of range: totals run from 1 to 20, goals from 0 to {MOST_KEY_GOALS}.')
        if repeated := [total for total in range(first, last + 1) if total in goals_at]:
            raise CardError(f"The key gives total {repeated[0]} twice. Give each total once.")
        goals_at |= dict.fromkeys(range(first, last + 1), goals)
    if missing := [str(total) for total in range(1, KEY_CELLS + 1) if total not in goals_at]:
        raise CardError(f"The key has no goals for {', '.join(missing)}. Cover every total from 1 to 20.")
    return tuple(goals_at[total] for total in range(1, KEY_CELLS + 1))
