"""A made-up season with known results, to write out in the layouts of other leagues' files."""

import csv
import datetime as dt
import io
import random
from itertools import permutations
from typing import NamedTuple

CLUBS = ["Alder Bay", "Birch", "Cedar Falls", "Dogwood", "Elm Park", "Fir Lake"]


class Played(NamedTuple):
    number: int
    date: dt.date
    visitor: str
    home: str
    visitor_goals: int | None
    home_goals: int | None
    ending: int  # regulation, overtime, shootout
    is_playoff: bool = False

    @property
    def is_played(self):
        return self.home_goals is not None

    def mark(self, *words):
        return words[self.ending] if self.is_played else ""


def season(year=2030, clubs=CLUBS, to_come=0, final=0):
    """A double round robin with a game every other day, less the last results; then so many games of a final."""
    chance, games = random.Random(year), []
    pairs = chance.sample(list(permutations(clubs, 2)), len(clubs) * (len(clubs) - 1))
    for number, (visitor, home) in enumerate([*pairs, *[clubs[:2]] * final], 1):
        is_playoff = number > len(pairs)
        ending, low = 0 if is_playoff else (0, 0, 1, 0, 2)[number % 5], chance.randrange(4)
        goals = [low, low + (1 if ending else chance.randint(1, 4))]
        goals = goals if is_playoff else [None] * 2 if number > len(pairs) - to_come else chance.sample(goals, 2)
        day = dt.date(year, 11, 13) + dt.timedelta(2 * number + 60 * is_playoff)
        games.append(Played(number, day, visitor, home, *goals, ending, is_playoff))
    return games


def expected(games):
    return [
        (
            game.date,
            game.visitor,
            game.home,
            game.is_playoff,
            game.visitor_goals,
            game.home_goals,
            game.mark("regulation", "overtime", "shootout"),
        )
        for game in games
    ]


def found(reading):
    """What was read, in the form of `expected`."""
    return [
        (game.date, part.rules.names[game.visitor], part.rules.names[game.home], game.stage == "playoff", *ending)
        for part in reading.parts
        for game in part.games
        for result in [game.result]
        for ending in [(result.visitor_goals, result.home_goals, result.decided_in) if result else (None, None, "")]
    ]


def as_csv(records, separator=",", header=True):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([*[list(records[0])] * header, *(record.values() for record in records)])
    return text.getvalue()


def plain(game):
    return {
        "date": game.date,
        "visitor": game.visitor,
        "visitor_goals": game.visitor_goals,
        "home": game.home,
        "home_goals": game.home_goals,
        "decided_in": game.mark("", "OT", "SO"),
    }
