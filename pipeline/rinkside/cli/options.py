"""The arguments and options that commands share, declared once so that they mean the same everywhere."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from rinkside.cli.completion import complete_replay, complete_season, complete_team

FormatName = Literal["table", "csv", "json", "markdown"]
_DICE = "Dice and rules"

Out = Annotated[Path | None, Option("--out", metavar="DIR", help="The workspace. Default: RINKSIDE_OUT, or ./outputs.")]
Format = Annotated[FormatName, Option("--format", case_sensitive=False, help="How to print the table.")]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="What to call it in the workspace.")]
Force = Annotated[bool, Option("--force", help="Replace whatever has that name already.")]
League = Annotated[
    str | None, Option("--league", metavar="CODE|FILE", help="A league's code, or your own league file.")
]

SeasonArgument = Annotated[
    str, Argument(metavar="SEASON", help="Such as 2021-22, or wha:1974-75.", autocompletion=complete_season)
]
SeasonsArgument = Annotated[
    list[str] | None,
    Argument(metavar="SEASON...", help="Such as 2021-22, or wha:1974-75.", autocompletion=complete_season),
]
ReplayArgument = Annotated[
    str | None,
    Argument(
        metavar="[REPLAY]",
        help="A replay's name, or a season for its latest replay. Default: the latest of all.",
        autocompletion=complete_replay,
    ),
]
Real = Annotated[
    str | None, Option("--real", metavar="SEASON", help="Use a season's real results.", autocompletion=complete_season)
]
Team = Annotated[
    str | None,
    Option("--team", metavar="TEAM", help="Only this team: a code, city or name.", autocompletion=complete_team),
]
On = Annotated[str | None, Option("--on", metavar="DATE", help="A day, such as 2022-01-31.")]
Through = Annotated[str | None, Option("--through", metavar="DATE", help="Play no further than this day.")]
RealThrough = Annotated[
    str | None, Option("--real-through", metavar="DATE", help="Keep the real results to this day and roll the rest.")
]
Results = Annotated[Path | None, Option("--results", metavar="FILE", help="A spreadsheet of games that you played.")]
Periods = Annotated[
    int | None, Option("--periods", metavar="N", help="Fastscore: show the waiting game's score after N periods.")
]
Neutral = Annotated[bool, Option("--neutral", help="Play on neutral ice.")]

Seed = Annotated[
    int | None,
    Option(
        "--seed", metavar="N", help="The same seed gives the same dice. Default: one is drawn.", rich_help_panel=_DICE
    ),
]
Run = Annotated[
    int, Option("--run", metavar="K", help="Which of the seed's runs, as `odds` numbers them.", rich_help_panel=_DICE)
]
Engine = Annotated[
    str | None,
    Option(
        "--engine",
        metavar="simple|fastscore",
        help="The tabletop game. Default: simple, or fastscore for 2002-03.",
        autocompletion=lambda: ["simple", "fastscore"],
        rich_help_panel=_DICE,
    ),
]
Rules = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="SEASON",
        help="Use that season's overtime, points and tiebreaks.",
        autocompletion=complete_season,
        rich_help_panel=_DICE,
    ),
]
Cards = Annotated[
    Path | None,
    Option(
        "--cards", metavar="FILE", help="Your own cards, or team totals, for some or all teams.", rich_help_panel=_DICE
    ),
]
CardsFrom = Annotated[
    str | None,
    Option(
        "--cards-from",
        metavar="SEASON",
        help="Use that season's cards.",
        autocompletion=complete_season,
        rich_help_panel=_DICE,
    ),
]
HouseRules = Annotated[
    Path | None, Option("--house-rules", metavar="FILE", help="A TOML file of optional rules.", rich_help_panel=_DICE)
]
HomeIce = Annotated[bool, Option("--home-ice", help="Fastscore: home rating +3, visitor -3.", rich_help_panel=_DICE)]
Clutch = Annotated[
    bool, Option("--clutch", help="Fastscore: starred teams get a second late roll.", rich_help_panel=_DICE)
]
Events = Annotated[bool, Option("--events", help="Draw from the event deck before each game.", rich_help_panel=_DICE)]
Deck = Annotated[
    Path | None, Option("--deck", metavar="FILE", help="Draw events from your own deck.", rich_help_panel=_DICE)
]
