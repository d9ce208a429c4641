"""The options of a season: replaying it, looking at it, going on with it, and its odds."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from rinkside.jobs.options.flags import Flag
from rinkside.jobs.options.shared import (
    DICE,
    Day,
    EventOptions,
    LeagueOptions,
    Manual,
    ModifiersOption,
    OutOption,
    PlayOptions,
    RulesOption,
    RunOptions,
    SaveOptions,
    SeedOption,
    TableSource,
    Words,
)

_On = Annotated[Day | None, Flag("A day, such as 2022-01-31.", "DATE")]
_Through = Annotated[Day | None, Flag("Play no further than this day.", "DATE")]
_Results = Annotated[TableSource | None, Flag("A spreadsheet of games that you played.", "FILE")]
_Download = Annotated[bool, Flag("First get the real schedule from the NHL, unless it is here.")]
_WORK = "Where to run"


class KnownResults(TypedDict, total=False):
    results: _Results
    real_through: Annotated[Day | None, Flag("Keep the real results to this day and roll the rest.", "DATE")]


class ForecastOption(TypedDict, total=False):
    forecast: Annotated[
        bool | None,
        Flag(
            "Make cards from what was known on the day, and let each run draw how good each team is. "
            "Default: only for the odds of an unfinished season.",
            panel=DICE,
        ),
    ]


class SetupOptions(RunOptions, PlayOptions, ModifiersOption, EventOptions, KnownResults, ForecastOption, total=False):
    """All that decides how a season goes."""

    playoffs: Annotated[bool, Flag("Stop after the regular season.", default=True)]
    manual: Manual
    through: _Through


class ReplayOptions(SetupOptions, SaveOptions, total=False):
    download: _Download


class ProjectOptions(SeedOption, PlayOptions, ModifiersOption, EventOptions, total=False):
    """What `play` can start a replay with."""

    manual: Manual
    name: Annotated[str | None, Flag("What to call it. Default: after the club and the season.", "NAME")]
    download: _Download


class AdvanceOptions(OutOption, total=False):
    days: Annotated[int | None, Flag("Play this many days.", "N")]
    through: _Through
    manual: Annotated[Words, Flag("Play this team by hand from today, or all.", "TEAM", (), complete="team")]
    auto: Annotated[Words, Flag("Hand this team to the dice, or all.", "TEAM", (), complete="team")]


class RecordOptions(OutOption, total=False):
    on: Annotated[Day | None, Flag("The day of the game meant, if it is not the next.", "DATE")]
    correct: Annotated[bool, Flag("Change the last game that the two teams played.")]
    dice: Annotated[str | Sequence[int] | None, Flag("Work the score out from your own dice.", "15,4,6")]
    roll: Annotated[bool, Flag("Let Rinkside's dice play the waiting game.")]
    results: _Results
    pulled_goalie: Annotated[bool, Flag("The overtime loser had an empty net, and gets no point.")]
    choose: Annotated[str | None, Flag("The playoff opponent that a top seed chooses.", "TEAM", complete="team")]
    undo: Annotated[bool, Flag("Take back the last entry, or that of the two teams named.")]
    redo: Annotated[bool, Flag("Put back what the last undo took.")]
    scorers: Annotated[Words, Flag('Who scored: "Gretzky 2, Kurri", or "EDM: Kurri; CGY: Nilsson".', "NAMES", ())]
    goalie: Annotated[Words, Flag('Who was in goal: "Fuhr", or "EDM: Fuhr; CGY: Lemelin".', "NAME", ())]
    note: Annotated[str | None, Flag("Anything else to remember of the game.", "TEXT")]


class RealOptions(LeagueOptions, total=False):
    real: Annotated[str | None, Flag("Use a season's real results.", "SEASON", complete="season")]


class StandingsOptions(RealOptions, RulesOption, total=False):
    on: _On
    by: Annotated[
        str | None,
        Flag(
            "How to group the teams. Default: as the era's playoffs do.",
            "division|conference|league|wildcard",
            typed_as=Literal["division", "conference", "league", "wildcard"],
        ),
    ]


class SpanOptions(TypedDict, total=False):
    from_date: Annotated[Day | None, Flag("The first day to show.", "DATE")]
    through: Annotated[Day | None, Flag("The last day to show.", "DATE")]


class GameFilter(RealOptions, SpanOptions, total=False):
    team: Annotated[
        Words, Flag("Only this team: a code, city or name. Name two for their meetings.", "TEAM", (), complete="team")
    ]
    on: _On
    unplayed: Annotated[bool, Flag("List the games still to come instead.")]


class GamesOptions(GameFilter, PlayOptions, total=False):
    forecast: Annotated[bool, Flag("With --real and --chances: use a forecast's cards, from the results so far.")]
    chances: Annotated[bool, Flag("Add each game's exact chances. With --real, the cards and rules may be chosen.")]


class PlayoffOptions(RealOptions, SeedOption, PlayOptions, EventOptions, SaveOptions, total=False):
    as_played: Annotated[bool, Flag("With --real: seed by the rules, advance by the real games.")]
    field: Annotated[Words, Flag("Name the teams yourself, best seed first.", "TEAM,TEAM...", (), complete="team")]
    manual: Manual


class OddsOptions(SeedOption, PlayOptions, ModifiersOption, KnownResults, ForecastOption, SaveOptions, total=False):
    every: Annotated[bool, Flag("Every season that has a schedule.")]
    replay: Annotated[
        str | None,
        Flag("Go on from an unfinished replay: a name, or a season for its latest.", "REPLAY", complete="replay"),
    ]
    every_days: Annotated[int | None, Flag("Forecast from every so many days of the real season.", "DAYS")]
    from_start: Annotated[bool, Flag("Roll all of a season that is in progress.")]
    workers: Annotated[int | None, Flag("Threads. Default: one a core, up to 4.", "N", panel=_WORK)]
    scheduler: Annotated[str | None, Flag("Run on this Dask scheduler's workers.", "ADDRESS", panel=_WORK)]


class RankOptions(RulesOption, LeagueOptions, total=False):
    real_through: Annotated[Day | None, Flag("Keep the real results to this day; the runs have the rest.", "DATE")]
