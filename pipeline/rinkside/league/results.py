"""A game and its result. Real, rolled and entered games are all this one type."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rinkside.league.rules import NO_OVERTIME, Overtime

Stage = Literal["regular", "round_robin", "playoff"]
Ending = Literal["regulation", "overtime", "shootout", "unknown"]
Source = Literal["dice", "real", "entered"]


class Result(Struct, frozen=True):
    """A final score. A shootout winner's extra goal is in it."""

    visitor_goals: int
    home_goals: int
    decided_in: Ending = "regulation"
    overtimes: int = 0
    source: Source = "real"
    # A forfeit's goals do not count; `no_point` is an overtime loss with the goalie pulled.
    ruling: Literal["forfeit", "no_point"] | None = None
    periods: tuple[tuple[int, int], ...] = ()
    dice: tuple[int, ...] = ()
    event: str | None = None


class Game(Struct, frozen=True):
    """A game between two team codes, played or not."""

    date: dt.date
    visitor: str
    home: str
    stage: Stage = "regular"
    neutral: bool = False
    result: Result | None = None
    source_id: str | None = None
    round: int | None = None
    series: str | None = None
    # Which of their meetings in this building it is; in a series, the game number.
    number: int = 0
    overtime: Overtime = NO_OVERTIME
    # Goals that the home team carries in from game 1 of a total-goals series.
    home_lead: int = 0

    @property
    def id(self) -> str:
        """The game's name within a replay. It does not depend on dates or on row order."""
        teams = f"{self.visitor}@{self.home}"
        if self.stage == "regular":
            return f"{teams}-{self.number}"
        prefix = "RR" if self.stage == "round_robin" else "R"
        return f"{prefix}{'' if self.round is None else self.round}-{teams}-G{self.number}"

    @property
    def winner(self) -> str | None:
        if self.result is None or self.result.visitor_goals == self.result.home_goals:
            return None
        return self.home if self.result.home_goals > self.result.visitor_goals else self.visitor

    def opponent(self, team: str) -> str:
        return self.visitor if team == self.home else self.home

    def goals(self, team: str) -> int:
        """The goals that count for a team: none in a forfeit or an unplayed game."""
        if self.result is None or self.result.ruling == "forfeit":
            return 0
        return self.result.home_goals if team == self.home else self.result.visitor_goals


def in_order(games: Iterable[Game]) -> list[Game]:
    """Games by date, then by teams, so that a file's row order never matters."""
    return sorted(games, key=lambda game: (game.date, game.home, game.visitor, game.source_id or ""))


def regular_season(games: Iterable[Game], overtime: Overtime) -> list[Game]:
    """The regular games in order, each with its meeting number and its day's overtime rule."""
    meetings: Counter[tuple[str, str]] = Counter()
    numbered = []
    for game in in_order(game for game in games if game.stage == "regular"):
        meetings[game.visitor, game.home] += 1
        numbered.append(replace(game, number=meetings[game.visitor, game.home], overtime=overtime.on(game.date)))
    return numbered


def ending_mark(result: Result) -> str:
    """What follows a score in the paper: OT, 3OT, SO, or nothing."""
    if result.ruling == "forfeit":
        return "forfeit"
    if result.decided_in == "overtime":
        return f"{result.overtimes}OT" if result.overtimes > 1 else "OT"
    return "SO" if result.decided_in == "shootout" else ""


def score_line(game: Game) -> str:
    """`EDM 5 at CGY 4 (OT)`, or `EDM at CGY` before it is played."""
    if game.result is None:
        return f"{game.visitor} at {game.home}"
    mark = ending_mark(game.result)
    score = f"{game.visitor} {game.result.visitor_goals} at {game.home} {game.result.home_goals}"
    return f"{score} ({mark})" if mark else score
