"""Adds scores up: a season's into each team's record, and a playoff game's into the state of its series."""

import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple

from rinkside.odds.kernel.jit import Array, kernel, vectorised
from rinkside.odds.kernel.scores import HOME, OUTCOMES, TIE, VISITOR, goals, outcome

# A record's columns: how often each outcome came, then these.
GOALS_FOR, GOALS_AGAINST = OUTCOMES, OUTCOMES + 1
COLUMNS = OUTCOMES + 2

TOTAL_GOALS = 0  # in place of the wins that a series needs

# So many games are added up at a time, in two 32-bit words: one for goals, and one with four bits for each outcome.
GAMES_AT_ONCE = 14


@vectorised
def _add_games(scores: Array, rows: tuple[int, ...], count: int, side: int, records: Array, account: int) -> None:
    for run in range(scores.shape[1]):
        outcomes = totals = 0
        for game in range(GAMES_AT_ONCE):
            score = scores[rows[game], run]
            outcomes += 1 << 4 * outcome(score, side) if game < count else 0
            totals += goals(score, side) | goals(score, 1 - side) << 16 if game < count else 0
        for column in range(OUTCOMES):
            records[column, account, run] += np.uint32(outcomes) >> 4 * column & 15
        records[GOALS_FOR, account, run] += np.uint32(totals) & 0xFFFF
        records[GOALS_AGAINST, account, run] += np.uint32(totals) >> 16


@kernel
def tally(scores: Array, bundles: Array, records: Array) -> None:
    """Fill `records[column, account, run]`. A bundle is an account, its side, a count of games, and their rows.

    Each account has at least one bundle, and its bundles are together.
    """
    for index in range(len(bundles)):
        bundle = bundles[index]
        account, side, count, rows = bundle[0], bundle[1], bundle[2], to_fixed_tuple(bundle[3:], GAMES_AT_ONCE)
        for column in range(COLUMNS if index == 0 or account != bundles[index - 1, 0] else 0):
            for run in range(scores.shape[1]):
                records[column, account, run] = 0
        # With the side a constant, the compiler can see that everything fits in 32 bits.
        if side == HOME:
            _add_games(scores, rows, count, HOME, records, account)
        else:
            _add_games(scores, rows, count, VISITOR, records, account)


@kernel
def count_game(
    scores: Array, homes: Array, highs: Array, wins_needed: int, leads: Array, turns: Array, going: Array
) -> tuple[int, int]:
    """Add one game to each series, in flat arrays. A lead is the high team's, in goals or in wins.

    Returns how many series go on, and how many games used up no turn to host, as a real tie does not.
    """
    still_going = idle = 0
    for lane in range(len(scores)):
        score, was_going = scores[lane], going[lane]
        if wins_needed == TOTAL_GOALS:
            margin, takes_turn = goals(score, HOME) - goals(score, VISITOR), True
        else:
            margin, takes_turn = (
                (outcome(score, HOME) < TIE) - (outcome(score, HOME) > TIE),
                outcome(score, HOME) != TIE,
            )
        lead = leads[lane] + was_going * (margin if homes[lane] == highs[lane] else -margin)
        turn = turns[lane] + takes_turn
        # In a best-of series, the leader has won (turn + |lead|) / 2 games.
        undecided = (lead == 0) | (turn < 2) if wins_needed == TOTAL_GOALS else turn + abs(lead) < 2 * wins_needed
        leads[lane], turns[lane], going[lane] = lead, turn, was_going & undecided
        still_going += was_going & undecided
        idle += not takes_turn
    return still_going, idle
