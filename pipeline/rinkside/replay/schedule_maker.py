"""Makes a balanced schedule: who meets how often, who hosts, and on which day."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from rinkside.errors import OptionError
from rinkside.games.dice import text_key
from rinkside.league.results import Game, in_order

Meetings = Mapping[tuple[str, str], int]
_TEAMS_PER_DAILY_GAME = 4  # about half of the teams play on a day


def balanced_meetings(teams: Sequence[str], games_each: int, seed: int) -> Meetings:
    """How often each pair of teams meets.

    Every team gets the same number of games, and no pair meets more than once more than another.
    """
    count = len(teams)
    if count * games_each % 2:
        raise OptionError(
            f"{count} teams cannot each play {games_each} games. With an odd number of teams, use an even --games."
        )
    circle = sorted(teams, key=lambda team: text_key(f"{seed}|{team}"))
    full_rounds, extra = divmod(games_each, count - 1)

    def meets_once_more(seats_apart: int) -> bool:
        return min(seats_apart, count - seats_apart) <= extra // 2 or (extra % 2 == 1 and 2 * seats_apart == count)

    pairs = combinations(range(count), 2)
    return {(circle[one], circle[other]): full_rounds + meets_once_more(other - one) for one, other in pairs}


def make_schedule(meetings: Meetings, first_day: dt.date, seed: int, last_day: dt.date | None = None) -> list[Game]:
    """Put the meetings on days.

    Nobody plays twice in a day, and each team's home and road games differ by one at most.
    """
    numbered = [(pair, number) for pair, count in Counter(_hosts(meetings)).items() for number in range(count)]
    numbered.sort(key=lambda game: (game[1], text_key(f"{seed}|{game[0][0]}|{game[0][1]}|{game[1]}")))
    pairs = [pair for pair, _ in numbered]
    per_day = max(len({team for pair in pairs for team in pair}) // _TEAMS_PER_DAILY_GAME, 1)
    days = _fill_days(pairs, per_day)
    if last_day is not None and len(days) > (last_day - first_day).days + 1:
        days = _fill_days(pairs, len(pairs))
    span = (last_day - first_day).days if last_day else len(days) - 1
    if span < len(days) - 1:
        raise OptionError(
            f"These games need {len(days)} days, and there are {max(span + 1, 0)}. Allow more, or use fewer --games."
        )
    return in_order(
        Game(first_day + dt.timedelta(days=index * span // max(len(days) - 1, 1)), visitor, home)
        for index, day in enumerate(days)
        for visitor, home in day
    )


def _hosts(meetings: Meetings) -> list[tuple[str, str]]:
    """(visitor, home) for each game. A pair shares its games evenly; odd ones are dealt along trails."""
    games: list[tuple[str, str]] = []
    odd: dict[str, list[str]] = {}
    for (one, other), count in meetings.items():
        games += [(one, other), (other, one)] * (count // 2)
        if count % 2:
            odd.setdefault(one, []).append(other)
            odd.setdefault(other, []).append(one)

    def walk(team: str) -> None:
        """Deal odd games along a trail. Each team on the way hosts the one before it and visits the one after."""
        while odd[team]:
            host = odd[team].pop()
            odd[host].remove(team)
            games.append((team, host))
            team = host

    # A trail from a team with an odd number of them left ends at another such team. Loops remain after that.
    for team in odd:
        if len(odd[team]) % 2:
            walk(team)
    for team in odd:
        walk(team)
    return games


def _fill_days(pairs: list[tuple[str, str]], per_day: int) -> list[list[tuple[str, str]]]:
    """Give each game a day. Each day goes to the teams with the most games left, which keeps everyone's pace alike."""
    left = Counter(team for pair in pairs for team in pair)
    days = []
    while pairs:
        busy: set[str] = set()
        today: dict[int, tuple[str, str]] = {}
        for index, pair in sorted(enumerate(pairs), key=lambda game: -left[game[1][0]] - left[game[1][1]]):
            if len(today) < per_day and busy.isdisjoint(pair):
                busy.update(pair)
                today[index] = pair
        left.subtract(busy)
        days.append(list(today.values()))
        pairs = [pair for index, pair in enumerate(pairs) if index not in today]
    return days
