"""Tells preseason, regular and playoff games apart where a file does not."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from rinkside.ingest.parse.rows import GameRow
from rinkside.ingest.resolve.completeness import is_complete, is_finished
from rinkside.ingest.resolve.endings import has_result
from rinkside.league.results import Game
from rinkside.league.rules import Rules

Rows = Sequence[GameRow]
Listed = TypeVar("Listed", GameRow, Game)
# What else we have of the season. It is asked for only if the file does not settle the matter.
Known = Callable[[], Sequence[Game]]
_PLAYOFF_WORDS = re.compile(r"play.?offs?|post.?season", re.IGNORECASE)
_SPRING = range(3, 7)
_PLAYOFF_MONTHS = range(2, 7)
_LONGEST_PRESEASON = dt.timedelta(days=35)
_LONGEST_PLAYOFFS = dt.timedelta(days=90)
_LONGEST_REST = dt.timedelta(days=7)


def assign_stages(rows: Rows, rules: Rules, known: Known, title: str) -> None:
    """Give each row its kind. The rows are in date order."""
    _place_tournaments(rows, known)
    if all(row.kind is None for row in rows):
        _follow_source_seasons(rows)
    if any(row.kind is None for row in rows) and not any(row.kind in ("playoff", "round_robin") for row in rows):
        _find_preseason(rows, rules, known)
        for row in _find_playoffs([row for row in rows if row.kind != "exhibition"], rules, known, title):
            row.kind = row.kind or "playoff"
    for row in rows:
        row.kind = row.kind or "regular"
    steps = rules.playoffs.steps if rules.playoffs else ()
    if any(step.play == "round-robin" for step in steps) and not any(row.kind == "round_robin" for row in rows):
        _find_round_robin([row for row in rows if row.kind == "playoff"])


def false_playoffs(rows: Rows) -> list[GameRow]:
    """The games marked as playoffs whose teams both have regular games still to come. The rows are in date order."""
    if not (marked := [row for row in rows if row.kind == "playoff"]):
        return []
    last = {team: row.date for row in rows if row.kind in (None, "regular") for team in (row.visitor, row.home)}
    return [row for row in marked if all(last.get(team, row.date) > row.date for team in _pair(row))]


def possible_playoffs(rows: Rows, rules: Rules) -> list[GameRow]:
    """Springtime games read as regular that follow a level season of no set length: too few to tell a series by."""
    if rules.games_per_team or not rules.playoffs or any(row.kind != "regular" for row in rows):
        return []
    counts = team_counts(counted := due(rows))
    quota = min((counts[team.code] for team in rules.teams if team.eligible), default=0)
    regular, extra = _split(counted, quota)
    follows = bool(regular and extra) and regular[-1].date < extra[0].date and extra[0].date.month in _PLAYOFF_MONTHS
    return extra if follows and is_exact(regular, rules, quota) and _is_knockout(extra) else []


def _place_tournaments(rows: Rows, known: Known) -> None:
    """A tournament is the playoffs if it ends both teams' winter. Any other is part of the regular season."""
    if tournaments := [row for row in rows if row.kind == "tournament"]:
        last = {team: row.date for row in rows if row.kind in (None, "regular") for team in _pair(row)}
        last = last or {team: game.date for game in known() if game.stage == "regular" for team in _pair(game)}
        for row in tournaments:
            ends_it = row.date.month in _PLAYOFF_MONTHS and all(
                last.get(team, dt.date.min) < row.date for team in _pair(row)
            )
            row.kind = "playoff" if ends_it and last else "regular"


def _follow_source_seasons(rows: Rows) -> None:
    """Some sources number the preseason and the playoffs as seasons of their own, around the largest."""
    sizes = Counter(row.season for row in rows)
    if not 1 < len(sizes) <= 4 or not all(label.isdecimal() and len(label) < 4 for label in sizes):
        return
    main = [row.date for row in rows if row.season == sizes.most_common(1)[0][0]]
    before, after = [row for row in rows if row.date < main[0]], [row for row in rows if row.date > main[-1]]
    if sum(sizes[label] for label in {row.season for row in (*before, *after)}) == len(before) + len(after):
        for row in before:
            row.kind = "exhibition"
        for row in after:
            row.kind = "playoff"


def surplus_playoffs(games: Sequence[Game], rules: Rules) -> list[Game]:
    """Games called regular that follow every team's full season, and form a knockout. They are in date order."""
    if rules.games_per_team is None or rules.playoffs is None:
        return []
    regular, extra = _split([game for game in games if game.stage == "regular"], rules.games_per_team)
    follows = bool(regular and extra) and extra[0].date > regular[-1].date
    return extra if follows and is_exact(regular, rules, rules.games_per_team) and _is_knockout(extra) else []


def due(rows: Rows) -> list[GameRow]:
    """The rows less those whose day came and went with no game."""
    latest = max((row.date for row in rows if has_result(row.outcome)), default=dt.date.min)
    return [row for row in rows if has_result(row.outcome) or (row.date >= latest and row.outcome.state != "postponed")]


def team_counts(rows: Iterable[GameRow | Game]) -> Counter[str]:
    return Counter(team for row in rows for team in (row.visitor, row.home))


def is_exact(rows: Iterable[GameRow | Game], rules: Rules, quota: int | None) -> bool:
    counts = team_counts(rows)
    return all(counts[team.code] == quota for team in rules.teams if team.eligible)


def _pair(row: GameRow | Game) -> frozenset[str]:
    return frozenset((row.visitor, row.home))


def _find_preseason(rows: Rows, rules: Rules, known: Known) -> None:
    counted = due(rows)
    opener = _opening_day(counted, rules, known) if counted else None
    if opener and opener - counted[0].date <= _LONGEST_PRESEASON:
        for row in rows:
            if row.date < opener:
                row.kind = row.kind or "exhibition"


def _opening_day(rows: Rows, rules: Rules, known: Known) -> dt.date | None:
    """The season's first day, for a file that may begin before it."""
    quota, counts = rules.games_per_team, team_counts(rows).values()
    if quota is None or is_exact(rows, rules, quota):
        return None
    if is_complete(known(), rules):
        fixtures = {(game.date, _pair(game)) for game in known()}
        is_that_season = max(counts) > quota or any((row.date, _pair(row)) in fixtures for row in rows)
        return min(game.date for game in known()) if is_that_season else None
    if min(counts) <= quota:
        return None
    days = sorted({row.date for row in rows if row.date - rows[0].date <= _LONGEST_PRESEASON}, reverse=True)
    return next((day for day in days if _is_one_season([row for row in rows if row.date >= day], rules)), None)


def _is_one_season(rows: Rows, rules: Rules) -> bool:
    regular, extra = _split(rows, rules.games_per_team or 0)
    are_playoffs = _is_knockout(extra) and len(_without_lone_games(extra, rules)) == len(extra)
    return are_playoffs and is_exact(regular, rules, rules.games_per_team)


def _find_playoffs(rows: Rows, rules: Rules, known: Known, title: str) -> Rows:
    counted = due(rows)
    if not counted:
        return []
    if (stopped := rules.stopped_after) and stopped.year == rules.season.year + 1:
        return [row for row in rows if row.date > stopped and has_result(row.outcome)]
    counts = team_counts(counted)
    quota = rules.games_per_team or min((counts[team.code] for team in rules.teams if team.eligible), default=0)
    regular, extra = _split(counted, quota) if quota and (rules.games_per_team or rules.playoffs) else (counted, [])
    is_full = is_exact(regular, rules, quota)
    extra = _without_lone_games(extra, rules)
    if extra and _is_knockout(extra) and sum((is_full, bool(rules.games_per_team), _are_series(extra))) >= 2:
        return extra
    # Where the length is not given: a level season, then series. A bronze game or a play-out makes them no knockout.
    if extra and is_full and not rules.games_per_team and extra[0].date > regular[-1].date and _are_long_series(extra):
        return extra
    if not rules.games_per_team and rules.playoffs and (closing := _closing_series(counted)):
        return closing
    if rules.games_per_team and is_full and not extra:
        return []
    if is_finished(known(), rules):
        late = list(filter(_after_the_season(known()), rows))
        meetings = Counter(map(_pair, late)) + Counter(_pair(game) for game in known() if game.stage != "regular")
        # A lone game with no score is more likely one that was called off.
        return [
            row for row in late if has_result(row.outcome) or meetings[_pair(row)] > 1 or _PLAYOFF_WORDS.search(title)
        ]
    if surplus := _surplus_after_known(counted, rules, known()):
        return surplus
    known_playoffs = {(game.date, _pair(game)) for game in known() if game.stage != "regular"}
    known_regular = {(game.date, _pair(game)) for game in known() if game.stage == "regular"}
    if not extra or not rules.games_per_team:
        is_new = not any((row.date, _pair(row)) in known_regular for row in rows)
        if is_new and _is_knockout(counted) and (_PLAYOFF_WORDS.search(title) or _look_like_playoffs(counted, rules)):
            return rows
    return [row for row in rows if (row.date, _pair(row)) in known_playoffs]


def _closing_series(rows: Rows) -> Rows:
    """The playoffs after an uneven season: the longest last stretch that is a knockout of long series."""
    for start, (before, row) in enumerate(pairwise(rows), 1):
        if (
            before.date < row.date
            and row.date.month in _PLAYOFF_MONTHS
            and rows[-1].date - row.date < _LONGEST_PLAYOFFS
        ):
            stretch = rows[start:]
            meetings = Counter(map(_pair, stretch))
            series = [each for each in stretch if meetings[_pair(each)] > 1]
            # A game on its own is a bronze game, or the first of a series, only if both teams have had a series.
            first_day = {team: each.date for each in reversed(series) for team in _pair(each)}
            lone = [each for each in stretch if meetings[_pair(each)] == 1]
            fits = all(first_day.get(team, each.date) < each.date for each in lone for team in _pair(each))
            if fits and len(first_day) >= 4 and _are_long_series(series) and _is_knockout(series):
                return stretch
    return []


def _surplus_after_known(rows: Rows, rules: Rules, known: Sequence[Game]) -> list[GameRow]:
    """The playoffs of a file that takes up where the known games leave off."""
    if not (before := [game for game in known if game.date < rows[0].date]):
        return []
    surplus = surplus_playoffs([*before, *(Game(row.date, row.visitor, row.home) for row in rows)], rules)
    return [row for row in rows if surplus and row.date >= surplus[0].date]


def _split(rows: Sequence[Listed], quota: int) -> tuple[list[Listed], list[Listed]]:
    """The games within each team's quota, and those after it."""
    regular: list[Listed] = []
    extra: list[Listed] = []
    counts: Counter[str] = Counter()
    in_playoffs: set[str] = set()
    for row, meet_again in zip(rows, _meet_again(rows), strict=True):
        visitor, home = row.visitor, row.home
        full = (counts[visitor] >= quota) + (counts[home] >= quota)
        # With a game missing from the file, one of the two may still be short when their series begins.
        if full == 2 or (full and meet_again) or visitor in in_playoffs or home in in_playoffs:
            extra.append(row)
            in_playoffs.update((visitor, home))
        else:
            regular.append(row)
            counts[visitor] += 1
            counts[home] += 1
    return regular, extra


def _without_lone_games(rows: Rows, rules: Rules) -> list[GameRow]:
    """Keep lone games out of the playoffs: where series take two or more, one before a team's first is regular."""
    if rules.playoffs is None or any(step.play in (1, "round-robin") for step in rules.playoffs.steps):
        return list(rows)
    meetings, games = Counter(map(_pair, rows)), team_counts(rows)
    tiebreakers = {special.date for special in rules.special_games if special.ruling == "tiebreaker"}
    first_day = {team: row.date for row in reversed(rows) for team in _pair(row)}
    return [
        row
        for row in rows
        if meetings[_pair(row)] > 1
        or row.date in tiebreakers
        or all(games[team] == 1 for team in _pair(row))
        or any(first_day[team] < row.date for team in _pair(row))
    ]


def _meet_again(rows: Sequence[GameRow | Game]) -> list[bool]:
    """For each game, whether both teams' next game is against each other."""
    following: dict[str, int] = {}
    again = [False] * len(rows)
    for index in reversed(range(len(rows))):
        row = rows[index]
        again[index] = following.get(row.visitor, -1) == following.get(row.home, -2)
        following[row.visitor] = following[row.home] = index
    return again


def _is_knockout(rows: Sequence[GameRow | Game]) -> bool:
    """Teams play one opponent at a time, and only one of the two goes on."""
    opponent: dict[str, str] = {}
    beaten: set[str] = set()
    for row in rows:
        for team, other in ((row.visitor, row.home), (row.home, row.visitor)):
            if team in beaten:
                return False
            if opponent.setdefault(team, other) != other:
                beaten.add(opponent[team])
                opponent[team] = other
    return True


def _are_series(rows: Rows) -> bool:
    return len(rows) >= 2 * len({_pair(row) for row in rows})


def _are_long_series(rows: Rows) -> bool:
    return len(rows) >= 3 * len({_pair(row) for row in rows}) and 2 * sum(_meet_again(rows)) > len(rows)


def _look_like_playoffs(rows: Rows, rules: Rules) -> bool:
    unbroken = all(later.date - row.date <= 2 * _LONGEST_REST for row, later in pairwise(rows))
    in_spring = rows[0].date.month in _SPRING or (rows[0].date.month == 2 and len(rows) >= 4)
    return rules.playoffs is not None and len(rules.teams) > 2 and in_spring and unbroken and _are_series(rows)


def _after_the_season(known: Sequence[Game]) -> Callable[[GameRow], bool]:
    """Whether a game comes after both teams' last regular game. That game itself may be dated a day late."""
    last = {team: game for game in known if game.stage == "regular" for team in (game.visitor, game.home)}

    def is_after(row: GameRow) -> bool:
        finales = [last[team] for team in (row.visitor, row.home) if team in last]
        return all(
            (row.date - game.date).days > ((game.visitor, game.home) == (row.visitor, row.home)) for game in finales
        )

    return is_after


def _find_round_robin(rows: Rows) -> None:
    """Mark the round robin: the first meetings with no second straight after, which no series has."""
    met: set[frozenset[str]] = set()
    counts, last_day = team_counts(rows), {team: row.date for row in rows for team in _pair(row)}
    for row, meet_again in zip(rows, _meet_again(rows), strict=True):
        goes_on = max(last_day[row.visitor], last_day[row.home]) > row.date
        if _pair(row) not in met and not meet_again and goes_on and min(counts[row.visitor], counts[row.home]) > 1:
            row.kind = "round_robin"
        met.add(_pair(row))
