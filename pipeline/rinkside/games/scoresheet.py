"""Plays a game by whichever engine its cards belong to, and gives its scoresheet as text."""

from rinkside.errors import OptionError
from rinkside.games.cards import Card
from rinkside.games.conditions import PERIODS, Conditions
from rinkside.games.dice import Dice
from rinkside.games.engines import ENGINES, Scoresheet, engine_for
from rinkside.games.house_rules import HouseRules
from rinkside.words import listed


def play(
    visitor: Card, home: Card, conditions: Conditions, house_rules: HouseRules, dice: Dice, periods: int = PERIODS
) -> Scoresheet:
    check_periods(periods)
    engine = engine_for(visitor, home)
    if periods != PERIODS and not engine.has_periods:
        raise OptionError(f"{engine.title} rolls a whole game at once. For --periods, add {engines_with_periods()}.")
    sheet: Scoresheet = engine.play(visitor, home, conditions, house_rules.of(engine.name), dice, periods)
    return sheet


def check_periods(periods: int) -> None:
    if not 1 <= periods <= PERIODS:
        raise OptionError(f"A game has three periods, so --periods cannot be {periods}. Use 1, 2 or 3.")


def engines_with_periods() -> str:
    """The flag to suggest for a game that stops early: `--engine fastscore`."""
    return f"--engine {listed([name for name, engine in ENGINES.items() if engine.has_periods], 'or')}"


def sheet_rows(sheet: Scoresheet, visitor: str, home: str) -> list[list[str]]:
    """The header, the visitor's row and the home team's."""
    engine = ENGINES[sheet.engine]
    return [
        list(engine.sheet_columns),
        [visitor, *engine.sheet_cells(sheet, at_home=False)],
        [home, *engine.sheet_cells(sheet, at_home=True)],
    ]


def legend(sheet: Scoresheet) -> str:
    return ENGINES[sheet.engine].sheet_legend
