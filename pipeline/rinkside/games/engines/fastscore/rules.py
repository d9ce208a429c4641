"""Fastscore Hockey (Brian Davis, 2004): two d6 a period, read on a chart."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from msgspec import UNSET, Meta, UnsetType

from rinkside.games.cards import Card
from rinkside.games.conditions import PERIODS, Conditions, Finish, Phase, finish
from rinkside.games.dice import D66_FACES, Dice
from rinkside.games.engines.fastscore.chart import chart_row
from rinkside.games.true_scores import NO_LATE_ROLL, TrueScoreOptions, TrueScoreSheet, roll_last_minute
from rinkside.league.results import Result

VISITOR, HOME = 0, 1
HOME_ICE_EDGE = 3
OVERTIME_DROP = 5
CLUTCH_DEFICITS = (1, 2)
# Slots: period p is at 2p + side, and pass p of extra time at 8 + 2p + side.
CLUTCH_SLOT, FIRST_PASS_SLOT = 6, 8


class FastscoreCard(Card, frozen=True, kw_only=True):
    engine: ClassVar[str] = "fastscore"

    offense: int
    defense: int
    clutch: bool = False
    extended: bool | UnsetType = UNSET  # whether its games are read on the extended chart; never False


def is_extended(*cards: FastscoreCard) -> bool:
    """Both teams read the extended chart if either's card calls for it."""
    return any(card.extended is True for card in cards)


class FastscoreOptions(TrueScoreOptions, frozen=True):
    FACES = D66_FACES
    DROP = "Take {} off each overtime roll but a 66. A number that the dice cannot show reads as the next below."

    home_ice: bool = False
    clutch: bool = False
    home_edge: Annotated[int, Meta(ge=0, le=20)] | UnsetType = UNSET  # home ice of another size than the printed one


@dataclass(slots=True)
class Turn:
    """A team's dice in one period, overtime or shootout round, and the goals that counted."""

    rolls: list[int]
    goals: int
    drop: int = 0


@dataclass(slots=True)
class Line:
    """One team's row of the scoresheet."""

    rating: int
    periods: list[Turn] = field(default_factory=list)
    overtime: list[Turn] = field(default_factory=list)
    shootout: list[Turn] = field(default_factory=list)
    late_goals: int = 0

    @property
    def regulation_score(self) -> int:
        return sum(turn.goals for turn in self.periods) + self.late_goals

    @property
    def period_goals(self) -> list[int]:
        """With the last minute's goal in the third. One that is waved off is the last that the team scored."""
        goals = [turn.goals for turn in self.periods]
        if self.late_goals:
            last = max(period for period, scored in enumerate(goals) if scored + self.late_goals >= 0)
            goals[last] += self.late_goals
        return goals


@dataclass(slots=True)
class FastscoreSheet(TrueScoreSheet):
    engine: ClassVar[str] = FastscoreCard.engine

    visitor: Line
    home: Line
    result: Result


def ratings(
    visitor: FastscoreCard, home: FastscoreCard, conditions: Conditions, options: FastscoreOptions
) -> tuple[int, int]:
    """Each side's rating before it is held to the chart, visitor first."""
    edge = HOME_ICE_EDGE * options.home_ice if options.home_edge is UNSET else options.home_edge
    edge = 0 if conditions.neutral else edge
    return (
        visitor.offense + home.defense + conditions.visitor_modifier - edge,
        home.offense + visitor.defense + conditions.home_modifier + edge,
    )


def lowered(roll: int, drop: int) -> int:
    """The face that an overtime roll reads as. A 66 stands, so that every overtime can end."""
    if not drop or roll == D66_FACES[-1]:
        return roll
    return max((face for face in D66_FACES if face <= roll - drop), default=D66_FACES[0])


def play(
    visitor: FastscoreCard,
    home: FastscoreCard,
    conditions: Conditions,
    options: FastscoreOptions,
    dice: Dice,
    periods: int = PERIODS,
) -> FastscoreSheet:
    """Play a game. With fewer than three `periods` it stops there, and how it ends is unknown."""
    lines = [Line(rating) for rating in ratings(visitor, home, conditions, options)]
    extended = is_extended(visitor, home)
    for period in range(periods):
        scores = [line.regulation_score for line in lines]
        for side, card in enumerate((visitor, home)):
            rolls = [dice.d66(2 * period + side)]
            within_reach = period == PERIODS - 1 and scores[1 - side] - scores[side] in CLUTCH_DEFICITS
            if options.clutch and card.clutch and within_reach:
                rolls.append(dice.d66(CLUTCH_SLOT))
            lines[side].periods.append(Turn(rolls, chart_row(lines[side].rating, extended=extended)[max(rolls)]))

    extra_period = options.period(conditions.overtime)

    def shoot(side: int, number: int, drop: int = 0) -> Turn:
        roll = dice.d66(FIRST_PASS_SLOT + 2 * number + side)
        read = lowered(roll, drop)
        goals = chart_row(lines[side].rating - OVERTIME_DROP, extended=extended)[read]
        return Turn([roll], goals, drop if read < roll else 0)

    def play_overtime(number: int) -> tuple[int, int]:
        sudden_death = conditions.overtime.format != "full_period"
        goals = [0, 0]
        for side in (VISITOR, HOME) if lines[VISITOR].rating > lines[HOME].rating else (HOME, VISITOR):
            turn = shoot(side, number, extra_period.drop)
            goals[side] = turn.goals = min(turn.goals, 1) if sudden_death else turn.goals
            lines[side].overtime.append(turn)
            if sudden_death and turn.goals:
                break
        return goals[VISITOR], goals[HOME]

    def play_shootout(number: int) -> tuple[int, int]:
        turns = [shoot(side, number) for side in (VISITOR, HOME)]
        for line, turn in zip(lines, turns, strict=True):
            turn.goals = min(turn.goals, 1)
            line.shootout.append(turn)
        return int(turns[VISITOR].goals > turns[HOME].goals), int(turns[HOME].goals > turns[VISITOR].goals)

    def play_pass(phase: Phase, number: int) -> tuple[int, int]:
        return play_overtime(number) if phase == "overtime" else play_shootout(number)

    visitor_line, home_line = lines
    ending, late = Finish(visitor_line.regulation_score, home_line.regulation_score, "unknown", 0), NO_LATE_ROLL
    if periods == PERIODS:
        late = roll_last_minute(options, ending.visitor_goals, ending.home_goals, conditions, dice.d66)
        visitor_line.late_goals, home_line.late_goals = late.adds
        score = visitor_line.regulation_score, home_line.regulation_score
        ending = finish(*score, conditions, play_pass, extra_period.passes)
    result = Result(
        *ending,
        source="dice",
        periods=tuple(zip(visitor_line.period_goals, home_line.period_goals, strict=True)),
        dice=tuple(dice.rolled),
    )
    return FastscoreSheet(visitor_line, home_line, result, options=options, late=late)
