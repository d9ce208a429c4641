"""Plays a game by whichever engine the cards belong to."""

from rinkside.errors import CardError, OptionError
from rinkside.games import fastscore, simple
from rinkside.games.cards import Card, FastscoreCard, SimpleCard
from rinkside.games.conditions import Conditions
from rinkside.games.dice import Dice
from rinkside.games.house_rules import HouseRules

Scoresheet = simple.SimpleSheet | fastscore.FastscoreSheet


def check_periods(periods: int) -> None:
    if not 1 <= periods <= fastscore.PERIODS:
        raise OptionError(f"A game has three periods, so --periods cannot be {periods}. Use 1, 2 or 3.")


def play(
    visitor: Card,
    home: Card,
    conditions: Conditions,
    house_rules: HouseRules,
    dice: Dice,
    periods: int = fastscore.PERIODS,
) -> Scoresheet:
    check_periods(periods)
    if isinstance(visitor, FastscoreCard) and isinstance(home, FastscoreCard):
        return fastscore.play(visitor, home, conditions, house_rules.fastscore, dice, periods)
    if not (isinstance(visitor, SimpleCard) and isinstance(home, SimpleCard)):
        raise CardError("A Simple Seasons card cannot play Fastscore ratings. Use one engine for both teams.")
    if periods != fastscore.PERIODS:
        raise OptionError("Simple Seasons rolls a whole game at once. For --periods, add --engine fastscore.")
    return simple.play(visitor, home, conditions, house_rules.simple, dice)
