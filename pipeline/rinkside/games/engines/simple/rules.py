"""Simple Seasons Hockey (Short Season Games): one d20 and a card for each team."""

from dataclasses import dataclass, field
from itertools import count
from typing import ClassVar, Literal, Self

from msgspec import UNSET, UnsetType

from rinkside.games.cards import KEY_CELLS, Card, key_bands
from rinkside.games.conditions import Conditions, Phase, finish
from rinkside.games.dice import EXPLODING_SLOTS, Dice
from rinkside.games.true_scores import TrueScoreOptions, TrueScoreSheet, numbers_of, roll_last_minute
from rinkside.league.results import Result

VISITOR, HOME = 0, 1
# Slots: a side's roll is at 2 * side and its second roll right after. Pass p of extra time starts at 6 + 3p.
HOME_ICE_SLOT, FURTHER_HOME_ICE_SLOT, FIRST_PASS_SLOT, SLOTS_PER_PASS = 4, 5, 6, 3


class SimpleCard(Card, frozen=True, kw_only=True):
    engine: ClassVar[str] = "simple"

    key: tuple[int, ...]  # goals for roll totals 1 to 20
    home_ice: int
    overtime: int
    shootout: int
    home_defense: int
    visitor_defense: int

    def bands(self) -> list[tuple[str, int]]:
        return key_bands(self.key)


class SimpleOptions(TrueScoreOptions, frozen=True):
    RULES: ClassVar[tuple[str, ...]] = ("half_twenties", *TrueScoreOptions.RULES)
    FACES = range(1, 21)
    DROP = "Both OT targets drop by {0}, to no less than 1, and H-Ice drops by {0} too."

    natural_rolls: bool = True
    exploding_twenties: bool = False
    home_ice_answers: bool = False
    half_twenties: bool | Literal["down", "up"] | UnsetType = UNSET  # which way the half is rounded

    @classmethod
    def own_choices(cls) -> list[Self]:
        return [cls(half_twenties="down"), cls(half_twenties="up")]

    def own_words(self) -> dict[str, str]:
        if not (self.half_twenties and self.natural_rolls):
            return {}
        return {"Half twenties": f"A roll after a natural 20 adds half its goals, rounded {self.half_twenties}."}

    def after_twenty(self, goals: int) -> int:
        """What counts of the goals of a roll that a natural 20 earned."""
        rounded = numbers_of(self.half_twenties)
        return goals if rounded is None else (goals + (rounded == "up")) // 2


@dataclass(slots=True)
class Check:
    """A d20 against a target: it succeeds at or under."""

    roll: int
    target: int

    @property
    def made(self) -> bool:
        return self.roll <= self.target


@dataclass(slots=True)
class Line:
    """One team's row of the scoresheet."""

    opponent_defense: int
    modifier: int
    rolls: list[int] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    goals: list[int] = field(default_factory=list)  # what counts of each roll
    home_ice: list[Check] = field(default_factory=list)
    late_goals: int = 0

    @property
    def base_score(self) -> int:
        return sum(self.goals)

    @property
    def regulation_score(self) -> int:
        return self.base_score + sum(check.made for check in self.home_ice) + self.late_goals


@dataclass(slots=True)
class Pass:
    """One period of overtime, or one round of a shootout."""

    phase: Phase
    visitor: Check
    home: Check
    home_ice: Check | None = None


@dataclass(slots=True)
class SimpleSheet(TrueScoreSheet):
    engine: ClassVar[str] = SimpleCard.engine

    visitor: Line
    home: Line
    passes: list[Pass]
    result: Result


def defenses(visitor: SimpleCard, home: SimpleCard, *, neutral: bool) -> tuple[int, int]:
    """The defense that the visitor faces, and the one that the home team faces."""
    return home.visitor_defense if neutral else home.home_defense, visitor.visitor_defense


def key_goals(card: SimpleCard, total: int) -> int:
    return card.key[min(max(total, 1), KEY_CELLS) - 1]


def chance_target(card: SimpleCard, phase: Phase, opponent_defense: int, drop: int = 0) -> int:
    """The target for overtime or a shootout. It is held within 1 to 19, so that a shootout must end."""
    return max(min((card.overtime if phase == "overtime" else card.shootout) + opponent_defense, 19) - drop, 1)


def play(
    visitor: SimpleCard, home: SimpleCard, conditions: Conditions, options: SimpleOptions, dice: Dice
) -> SimpleSheet:
    visitor_faces, home_faces = defenses(visitor, home, neutral=conditions.neutral)
    visitor_line = _roll_score(visitor, Line(visitor_faces, conditions.visitor_modifier), VISITOR, options, dice)
    home_line = _roll_score(home, Line(home_faces, conditions.home_modifier), HOME, options, dice)

    if not conditions.neutral:
        home_blundered = options.natural_rolls and home_line.rolls[0] == 1
        taker = visitor_line if home_blundered else home_line
        taker.home_ice.append(Check(dice.d20(HOME_ICE_SLOT), home.home_ice))
        if options.natural_rolls and visitor_line.rolls[0] == 1:
            home_line.home_ice.append(Check(dice.d20(FURTHER_HOME_ICE_SLOT), home.home_ice))

    late = roll_last_minute(options, visitor_line.regulation_score, home_line.regulation_score, conditions, dice.d20)
    visitor_line.late_goals, home_line.late_goals = late.adds

    passes: list[Pass] = []
    period = options.period(conditions.overtime)

    def play_pass(phase: Phase, number: int) -> tuple[int, int]:
        slot, drop = FIRST_PASS_SLOT + SLOTS_PER_PASS * number, period.drop if phase == "overtime" else 0
        visitor_try = Check(dice.d20(slot), chance_target(visitor, phase, visitor_faces, drop))
        home_try = Check(dice.d20(slot + 1), chance_target(home, phase, home_faces, drop))
        passes.append(this_pass := Pass(phase, visitor_try, home_try))
        visitor_alone = visitor_try.made and not home_try.made
        if home_try.made and not visitor_try.made:
            return 0, 1
        if not conditions.neutral and (options.home_ice_answers or not visitor_alone):
            this_pass.home_ice = Check(dice.d20(slot + 2), max(home.home_ice - drop, 0))
            if this_pass.home_ice.made:
                return 0, 1
        return int(visitor_alone), 0

    ending = finish(visitor_line.regulation_score, home_line.regulation_score, conditions, play_pass, period.passes)
    result = Result(*ending, source="dice", dice=tuple(dice.rolled))
    return SimpleSheet(visitor_line, home_line, passes, result, options=options, late=late)


def _roll_score(card: SimpleCard, line: Line, side: int, options: SimpleOptions, dice: Dice) -> Line:
    line.rolls.append(dice.d20(2 * side))
    if options.natural_rolls and line.rolls[0] == 20:
        line.rolls.append(dice.d20(2 * side + 1))
        further_slots = count(EXPLODING_SLOTS + side, 2)
        while options.exploding_twenties and line.rolls[-1] == 20:
            line.rolls.append(dice.d20(next(further_slots)))
    line.totals = [roll + line.opponent_defense + line.modifier for roll in line.rolls]
    first, *further = (key_goals(card, total) for total in line.totals)
    line.goals = [first, *map(options.after_twenty, further)]
    return line
