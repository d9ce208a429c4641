"""The arguments and options that `tournament` and `war` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rinkside.cli.completion import complete_season

_FIELD = "Who plays"

Field = Annotated[
    list[str] | None,
    Argument(
        metavar="SEASON...",
        help="Seasons (2021-22), ranges (2010-11..2014-15) or teams (EDM@1983-84).",
        autocompletion=complete_season,
    ),
]
Champions = Annotated[
    bool,
    Option("--champions", help="Enter each season's real champion. Two seasons are a range.", rich_help_panel=_FIELD),
]
Every = Annotated[bool, Option("--all", help="Enter every season that has a schedule.", rich_help_panel=_FIELD)]
Season = Annotated[
    str | None,
    Option(
        "--season",
        metavar="SEASON",
        help="The season of a team that names none.",
        autocompletion=complete_season,
        rich_help_panel=_FIELD,
    ),
]
BestOf = Annotated[int, Option("--best-of", metavar="N", help="Play series of up to this many games, an odd number.")]
Modifiers = Annotated[
    Path | None,
    Option("--modifiers", metavar="FILE", help="Your own historical modifiers.", rich_help_panel="Dice and rules"),
]
