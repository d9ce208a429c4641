"""The stream of `games.dice` in machine words. Faces count from 0."""

from typing import Any

import numpy as np

from rinkside.games import dice
from rinkside.games.dice import DICE_PER_WORD
from rinkside.odds.kernel.jit import inlined

Word = Any  # a uint64, or an array of them

GOLDEN = np.uint64(dice.GOLDEN)
_MIX_FIRST, _MIX_SECOND = np.uint64(dice.MIX_FIRST), np.uint64(dice.MIX_SECOND)
_HALF = 0xFFFFFFFF


@inlined
def mix(word: Word) -> Word:
    word = (word ^ word >> np.uint64(30)) * _MIX_FIRST
    word = (word ^ word >> np.uint64(27)) * _MIX_SECOND
    return word ^ word >> np.uint64(31)


@inlined
def word_at(counter: Word, slot: int) -> Word:
    return mix(counter + np.uint64(slot // DICE_PER_WORD) * GOLDEN)


@inlined
def three_faces(word: Word, sides: int, slot: int) -> tuple[int, int, int]:
    """The dice of one half of the slot's word: those at `slot`, which is a multiple of 3, and at the next two."""
    half: Any = np.int64(word >> np.uint64(slot // 3 % 2 * 32))
    first = (half & _HALF) * sides
    second = (first & _HALF) * sides
    third = (second & _HALF) * sides
    return first >> 32, second >> 32, third >> 32


@inlined
def face(counter: Word, sides: int, slot: int) -> int:
    digit = slot % 3
    first, second, third = three_faces(word_at(counter, slot), sides, slot - digit)
    return first if digit == 0 else second if digit == 1 else third


@inlined
def game_key(stage_tag: int, visitor_key: Word, home_key: Word, round_number: int, number: int) -> Word:
    key = mix(GOLDEN + np.uint64(stage_tag))
    key = mix(key + GOLDEN + visitor_key)
    key = mix(key + GOLDEN + home_key)
    key = mix(key + GOLDEN + np.uint64(round_number))
    return mix(key + GOLDEN + np.uint64(number))


def run_keys(seed: int, runs: range) -> Word:
    numbers = np.uint64(runs.start) + np.arange(len(runs), dtype=np.uint64)
    return mix(np.uint64(dice.mix(seed + dice.GOLDEN)) + numbers * GOLDEN)
