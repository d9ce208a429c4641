"""Calls into whichever engine the rules belong to. Only that engine is compiled."""

from typing import Any

from rinkside.odds.kernel import fastscore, simple
from rinkside.odds.kernel.dice import Word
from rinkside.odds.kernel.jit import chosen_by_type

Engine = simple.Simple | fastscore.Fastscore
Side = tuple[int, int]


def _module(rules_type: Any) -> Any:
    return {simple.Simple: simple, fastscore.Fastscore: fastscore}[rules_type.instance_class]


@chosen_by_type(lambda rules: _module(rules).regulation)
def regulation(rules: Engine, visitor: Side, home: Side, counter: Word, word: Word) -> tuple[int, int]:
    """Each side's goals after sixty minutes, visitor first. `word` is the first of the counter's stream."""
    raise TypeError("for compiled code only")


@chosen_by_type(lambda rules: _module(rules).explosions)
def explosions(rules: Engine, visitor: Side, home: Side, counter: Word, word: Word) -> tuple[int, int]:
    """Further goals in regulation from rolls that have no fixed number."""
    raise TypeError("for compiled code only")


@chosen_by_type(lambda rules: _module(rules).extra_pass)
def extra_pass(
    rules: Engine, visitor: Side, home: Side, counter: Word, phase: int, number: int, full_period: bool
) -> tuple[int, int]:
    """The goals of one period of overtime, or one round of a shootout."""
    raise TypeError("for compiled code only")
