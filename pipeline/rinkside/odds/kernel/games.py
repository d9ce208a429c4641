"""Rolls games in lanes: one game in many runs, or a different pairing in each lane.

Regulation is played in every lane. The lanes still level are then listed, and each pass of extra time plays
that list and shortens it.
"""

from typing import Any

import numpy as np

from rinkside.games.conditions import FIRST_SHOOTOUT_PASS, FURTHER_PASSES
from rinkside.league.rules import Overtime
from rinkside.odds.kernel.dice import Word, game_key, word_at
from rinkside.odds.kernel.engines import Side, Switches, explosions, extra_pass, regulation
from rinkside.odds.kernel.jit import Array, aligned, chosen_by_type, inlined, kernel
from rinkside.odds.kernel.scores import (
    FORMATS,
    HOME,
    NONE,
    OVERTIME,
    REGULATION,
    SHOOTOUT,
    UNLIMITED,
    VISITOR,
    final_score,
    goals,
    with_goals,
)

# Enough lanes that the short last passes of a shootout cost little, and few enough to stay in the cache.
LANES = 4096
_PAIRING_LANES = 512  # each has a matchup of its own to hold
# Rows of the working space: four for extra time, two for pairings' keys, and five for their matchups.
_KEYS_AT, _MATCHUPS_AT, _ROOM_ROWS = 4, 6, 11

Matchup = tuple[Side, Side, int]  # visitor, home, and the home team's lead from game 1 of a total-goals series
ExtraTime = tuple[int, bool]  # the overtime's format, and whether a shootout follows
Pass = tuple[int, int, int, int]  # phase, number, overtimes so far, and the overtime's format

FIXTURE = np.dtype(
    [
        ("row", np.int64),  # of the scores
        ("key", np.uint64),
        ("visitor", np.int64, 2),
        ("home", np.int64, 2),
        ("overtime", np.int64),
        ("shootout", np.bool_),
    ],
    align=True,
)


def _same_in_every_lane(matchups: Any, lane: int) -> Any:
    return matchups


def _own_column(matchups: Any, lane: int) -> Any:
    return (matchups[0, lane], matchups[1, lane]), (matchups[2, lane], matchups[3, lane]), matchups[4, lane]


@chosen_by_type(lambda matchups: _own_column if hasattr(matchups, "ndim") else _same_in_every_lane)
def _matchup(matchups: Matchup | Array, lane: Any) -> Matchup:
    raise TypeError("for compiled code only")


@inlined
def _play_regulation(
    engine: Switches, matchups: Matchup | Array, keys: Array, key: Word, scores: Array, words: Array
) -> None:
    # In a loop of its own, mixing overlaps with itself instead of holding up the game.
    for lane in range(len(scores)):
        words[lane] = word_at(keys[lane] ^ key, 0)
    for lane in range(len(scores)):
        visitor, home, lead = _matchup(matchups, lane)
        visitor_goals, home_goals = regulation(engine, visitor, home, keys[lane] ^ key, words[lane], lead)
        scores[lane] = final_score(visitor_goals, home_goals, REGULATION, 0)
    if engine.explodes:
        for lane in range(len(scores)):
            visitor, home, lead = _matchup(matchups, lane)
            visitor_adds, home_adds = explosions(engine, visitor, home, keys[lane] ^ key, words[lane], lead)
            if visitor_adds | home_adds:
                scores[lane] = with_goals(np.int64(scores[lane]), visitor_adds, home_adds, REGULATION, 0)


@inlined
def _list_level_lanes(matchups: Matchup | Array, scores: Array, lanes: Array) -> int:
    # Every lane is written and the count moves on only for a level one, so there is no branch to mispredict.
    listed: Any = np.uint64(0)
    for lane in range(len(scores)):
        lanes[listed] = lane
        listed += np.uint64(goals(scores[lane], VISITOR) == goals(scores[lane], HOME) + _matchup(matchups, lane)[2])
    return int(np.int64(listed))


@inlined
def _play_pass(
    engine: Switches,
    matchups: Matchup | Array,
    this: Pass,
    keys: Array,
    key: Word,
    scores: Array,
    room: Array,
    waiting: int,
) -> int:
    """Play one pass in the first `waiting` lanes of the list, and return how many stay on it."""
    phase, number, overtimes, overtime = this
    lanes, counters, listed_scores, still_level = room[0], room[1], room[2], room[3]
    # Gathering, playing and scattering are loops of their own so that the middle one vectorises.
    for place in range(waiting):
        counters[place], listed_scores[place] = keys[lanes[place]] ^ key, scores[lanes[place]]
    for place in range(waiting):
        visitor, home, _ = _matchup(matchups, lanes[place])
        visitor_adds, home_adds = extra_pass(engine, visitor, home, counters[place], phase, number, overtime)
        listed_scores[place] = with_goals(np.int64(listed_scores[place]), visitor_adds, home_adds, phase, overtimes)
        still_level[place] = visitor_adds == home_adds
    listed: Any = np.uint64(0)
    for place in range(waiting):
        lane = lanes[place]
        scores[lane], lanes[listed] = listed_scores[place], lane
        listed += still_level[place]
    return int(np.int64(listed))


@inlined
def _play_lanes(
    engine: Switches, matchups: Matchup | Array, rule: ExtraTime, keys: Array, key: Word, scores: Array, room: Array
) -> None:
    """Play one game in every lane. A lane's dice come from its own key and the common `key`."""
    overtime, shootout = rule
    _play_regulation(engine, matchups, keys, key, scores, room[0])
    waiting = _list_level_lanes(matchups, scores, room[0]) if overtime != NONE or shootout else 0
    passes = engine.playoff_passes if overtime == UNLIMITED else engine.passes
    played, overtimes, shootout_pass = 0, 0, FIRST_SHOOTOUT_PASS
    while waiting:
        if overtime == UNLIMITED or (overtime != NONE and played < passes):
            overtimes = played // passes + 1
            this = OVERTIME, played + FURTHER_PASSES * ((overtime != UNLIMITED) & (played > 0)), overtimes, overtime
            played += 1
        elif shootout:
            this = SHOOTOUT, shootout_pass, overtimes, overtime
            shootout_pass += 1
        else:
            return
        waiting = _play_pass(engine, matchups, this, keys, key, scores, room, waiting)


@inlined
def _seat(sides: Array, faces: Array, visitor: Word, home: Word, matchups: Array, lane: int) -> None:
    """Give a lane the two sides that these cards make against each other."""
    visitor_meets, home_meets = faces[VISITOR, home], faces[HOME, visitor]
    for word in range(2):
        matchups[word, lane] = sides[VISITOR, visitor, visitor_meets, word]
        matchups[2 + word, lane] = sides[HOME, home, home_meets, word]


@kernel
def roll_fixtures(engine: Switches, fixtures: Array, run_keys: Array, scores: Array, room: Array) -> None:
    """Fill each fixture's row of `scores[game, run]`."""
    for index in range(len(fixtures)):
        game = fixtures[index]
        matchup = (game.visitor[0], game.visitor[1]), (game.home[0], game.home[1]), 0
        for first in range(0, len(run_keys), LANES):
            keys, row = run_keys[first : first + LANES], scores[game.row][first : first + LANES]
            _play_lanes(engine, matchup, (game.overtime, game.shootout), keys, game.key, row, room)


@kernel
def roll_drawn_fixtures(
    engine: Switches,
    sides: Array,
    faces: Array,
    fixtures: Array,
    teams: tuple[Array, Array],
    cards: Array,
    run_keys: Array,
    scores: Array,
    room: Array,
) -> None:
    """`roll_fixtures` where each run has its own `cards[team, run]`. `teams` are each row's visitor and home team."""
    matchups = room.view(np.int64)[_MATCHUPS_AT:]
    for lane in range(_PAIRING_LANES):
        matchups[4, lane] = 0
    for index in range(len(fixtures)):
        game = fixtures[index]
        for first in range(0, len(run_keys), _PAIRING_LANES):
            keys, row = run_keys[first:], scores[game.row][first : first + _PAIRING_LANES]
            visiting, hosting = cards[teams[VISITOR][game.row]][first:], cards[teams[HOME][game.row]][first:]
            for lane in range(len(row)):
                _seat(sides, faces, np.uint64(visiting[lane]), np.uint64(hosting[lane]), matchups, lane)
            _play_lanes(engine, matchups, (game.overtime, game.shootout), keys, game.key, row, room)


@kernel
def roll_pairings(
    engine: Switches,
    sides: Array,
    faces: Array,
    team_keys: Array,
    name: tuple[int, int, int],
    rule: ExtraTime,
    visitors: Array,
    homes: Array,
    leads: Array,
    run_keys: Array,
    scores: Array,
    room: Array,
) -> None:
    """Fill `scores[pair, run]` for teams that differ from run to run. `name` is the stage's tag, round and number."""
    stage, round_number, number = name
    matchups = room.view(np.int64)[_MATCHUPS_AT:]
    for pair in range(len(scores)):
        for first in range(0, len(run_keys), _PAIRING_LANES):
            row = scores[pair][first : first + _PAIRING_LANES]
            visiting, hosting, lead = visitors[pair][first:], homes[pair][first:], leads[pair][first:]
            keys, home_keys, own_run_keys = room[_KEYS_AT], room[_KEYS_AT + 1], run_keys[first:]
            for lane in range(len(row)):
                visitor, home = np.uint64(visiting[lane]), np.uint64(hosting[lane])
                keys[lane], home_keys[lane] = team_keys[visitor], team_keys[home]
                _seat(sides, faces, visitor, home, matchups, lane)
                matchups[4, lane] = lead[lane]
            for lane in range(len(row)):
                keys[lane] = own_run_keys[lane] ^ game_key(stage, keys[lane], home_keys[lane], round_number, number)
            _play_lanes(engine, matchups, rule, keys, np.uint64(0), row, room)


def make_room() -> Array:
    """Working space for either kernel. The padding keeps its rows from competing for the same cache lines."""
    return aligned((_ROOM_ROWS, LANES + 24), np.uint64)


def extra_time(overtime: Overtime) -> ExtraTime:
    return FORMATS.index(overtime.format), overtime.shootout
