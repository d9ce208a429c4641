"""Counts a game into every series that is still going."""

from rinkside.odds.kernel.jit import Array, kernel
from rinkside.odds.kernel.scores import HOME, TIE, VISITOR, fate, goals

TOTAL_GOALS = 0  # in place of the wins needed


@kernel
def count_game(
    scores: Array, homes: Array, highs: Array, wins_needed: int, leads: Array, turns: Array, going: Array
) -> tuple[int, int]:
    """Returns how many series go on, and how many games used up no turn to host, as a real tie does not.

    The arrays are flat. A lead is the high team's, in goals or in wins.
    """
    still_going = idle = 0
    for lane in range(len(scores)):
        score, was_going = scores[lane], going[lane]
        if wins_needed == TOTAL_GOALS:
            margin, takes_turn = goals(score, HOME) - goals(score, VISITOR), True
        else:
            margin, takes_turn = (fate(score, HOME) < TIE) - (fate(score, HOME) > TIE), fate(score, HOME) != TIE
        lead = leads[lane] + was_going * (margin if homes[lane] == highs[lane] else -margin)
        turn = turns[lane] + takes_turn
        # In a best-of series, the leader has won (turn + |lead|) / 2 games.
        undecided = (lead == 0) | (turn < 2) if wins_needed == TOTAL_GOALS else turn + abs(lead) < 2 * wins_needed
        leads[lane], turns[lane], going[lane] = lead, turn, was_going & undecided
        still_going += was_going & undecided
        idle += not takes_turn
    return still_going, idle
