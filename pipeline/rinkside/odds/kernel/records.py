"""Adds scores up: a season's into each team's record, and a playoff game's into the state of its series."""

from rinkside.odds.kernel.jit import Array, inlined, kernel
from rinkside.odds.kernel.scores import HOME, OUTCOMES, TIE, VISITOR, goals, outcome

# A record's columns: how often each outcome came, then these.
GOALS_FOR, GOALS_AGAINST = OUTCOMES, OUTCOMES + 1
COLUMNS = OUTCOMES + 2

TOTAL_GOALS = 0  # in place of the wins that a series needs

# Games are added up in two 32-bit words, with four bits to count each outcome, and unpacked before those overflow.
_GAMES_PER_WORD = 15


@inlined
def _add_game(scores: Array, side: int, outcomes: Array, totals: Array) -> None:
    for run in range(len(scores)):
        score = scores[run]
        outcomes[run] += 1 << 4 * outcome(score, side)
        totals[run] += goals(score, side) | goals(score, 1 - side) << 16


@inlined
def _clear(words: Array) -> None:
    for run in range(len(words)):
        words[run] = 0


@inlined
def _unpack(words: Array, shift: int, mask: int, column: Array) -> None:
    for run in range(len(words)):
        column[run] += words[run] >> (shift & 31) & mask


@kernel
def tally(scores: Array, starts: Array, rows: Array, sides: Array, records: Array, room: Array) -> None:
    """Fill `records[column, account, run]`. An account's games are those from its start to the next one's."""
    outcomes, totals = room[0], room[1]
    for account in range(len(starts) - 1):
        for column in range(COLUMNS):
            _clear(records[column, account])
        for first in range(starts[account], starts[account + 1], _GAMES_PER_WORD):
            _clear(outcomes)
            _clear(totals)
            for game in range(first, min(first + _GAMES_PER_WORD, starts[account + 1])):
                # With the side a constant, the compiler can see that everything fits in 32 bits.
                if sides[game] == HOME:
                    _add_game(scores[rows[game]], HOME, outcomes, totals)
                else:
                    _add_game(scores[rows[game]], VISITOR, outcomes, totals)
            for column in range(OUTCOMES):
                _unpack(outcomes, 4 * column, 15, records[column, account])
            for column in range(OUTCOMES, COLUMNS):
                _unpack(totals, 16 * (column - OUTCOMES), 0xFFFF, records[column, account])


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
