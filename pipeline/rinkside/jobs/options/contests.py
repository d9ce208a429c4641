"""The options of play outside a season: a game, a series, a tournament and War."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from rinkside.jobs.options.flags import Flag
from rinkside.jobs.options.shared import (
    Day,
    EventOptions,
    Manual,
    ModifiersOption,
    PlayOptions,
    RunOptions,
    SaveOptions,
    Words,
)

_FIELD, _LEAGUE = "Who plays", "For a league"


class MatchOptions(PlayOptions, EventOptions, ModifiersOption, total=False):
    """What brings teams of any seasons to one table."""

    season: Annotated[
        str | None, Flag("The season of a team that names none.", "SEASON", panel=_FIELD, complete="season")
    ]
    neutral: Annotated[bool, Flag("Play on neutral ice.")]


class GameTerms(MatchOptions, total=False):
    playoff: Annotated[bool, Flag("Play overtimes until someone scores.")]


class GameOptions(RunOptions, GameTerms, total=False):
    dice: Annotated[str | Sequence[int] | None, Flag("The dice that you rolled, in the rule book's order.", "15,4,6")]
    periods: Annotated[int, Flag("Fastscore: stop after this many periods.", "N", 3)]


class SeriesTerms(MatchOptions, total=False):
    best_of: Annotated[int | None, Flag("An odd number of games. Default: 7.", "N")]
    total_goals: Annotated[bool, Flag("Two games, won on total goals.")]


class SeriesState(SeriesTerms, total=False):
    state: Annotated[str | None, Flag("With --exact: start from these wins, the first team's first.", "3-1")]


class SeriesOptions(RunOptions, SeriesTerms, total=False):
    pass


class SeriesFlags(SeriesOptions, SeriesState, total=False):
    """The command both rolls a series and works out its chances."""


class FieldOptions(TypedDict, total=False):
    champions: Annotated[bool, Flag("Enter each season's real champion. Two seasons are a range.", panel=_FIELD)]
    every: Annotated[bool, Flag("Enter every season that has a schedule.", panel=_FIELD)]


class ContestOptions(RunOptions, MatchOptions, FieldOptions, SaveOptions, total=False):
    best_of: Annotated[int | None, Flag("An odd number of games a series. Default: 1, or 7 in a league.", "N")]


class LeagueTerms(TypedDict, total=False):
    meetings: Annotated[int | None, Flag("How often each pair meets. Default: 2.", "N", panel=_LEAGUE)]
    groups: Annotated[int | None, Flag("Deal the seeds evenly into this many groups.", "N", panel=_LEAGUE)]
    playoff_teams: Annotated[
        int | None, Flag("How many reach the playoffs, or 0. Default: up to half, and 16 at most.", "N", panel=_LEAGUE)
    ]
    through: Annotated[Day | None, Flag("Play no further than this day.", "DATE", panel=_LEAGUE)]


class TournamentOptions(ContestOptions, LeagueTerms, total=False):
    redeal: Annotated[bool, Flag("random: draw the pairings afresh each round.")]
    manual: Manual


class WarOptions(ContestOptions, total=False):
    players: Annotated[
        Words | None, Flag("Two of human, computer and random. Default: human,computer.", "A,B", typed_as=str)
    ]
    names: Annotated[Words | None, Flag("What to call the two players.", "A,B", typed_as=str)]
    turns: Annotated[int | None, Flag("After N turns, the larger hand wins.", "N")]
    resume: Annotated[bool, Flag("Go on with a game that was left: the one named, or the latest.")]
