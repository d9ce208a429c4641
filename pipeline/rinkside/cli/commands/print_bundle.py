"""`rinkside print`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options
from rinkside.publish.pdf.parts import PAPERS, PARTS


def print_bundle(
    season: options.SeasonArgument,
    output: Annotated[
        str | None, Option("--output", metavar="FILE", help="Where to write the PDF. Default: in the workspace.")
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(
            "--only",
            metavar="PARTS",
            help=f"Just these parts, with commas between: {', '.join(PARTS)}.",
            autocompletion=lambda: list(PARTS),
        ),
    ] = None,
    paper: Annotated[
        str, Option("--paper", metavar="letter|a4", help="The paper size.", autocompletion=lambda: list(PAPERS))
    ] = "letter",
    backs: Annotated[bool, Option("--backs", help="Add card backs, for printing on both sides.")] = False,
    engine: options.Engine = None,
    rules: options.Rules = None,
    cards: options.Cards = None,
    cards_from: options.CardsFrom = None,
    house_rules: options.HouseRules = None,
    home_ice: options.HomeIce = False,
    clutch: options.Clutch = False,
    deck: options.Deck = None,
    league: options.League = None,
    out: options.Out = None,
) -> None:
    """Make a PDF with all you need to play a season with real dice.

    Examples:

    ```
    rinkside print 2021-22
    rinkside print 2021-22 --only cards --backs --paper a4
    rinkside print 2002-03 --only chart,ratings --output fastscore.pdf
    ```
    """
    from rinkside.cli.output import say
    from rinkside.games.cards import ENGINE_NAMES
    from rinkside.jobs import print_bundle as job
    from rinkside.store.workspace import Workspace

    settings = job.PrintOptions(
        output=output,
        only=only or (),
        paper=paper,
        backs=backs,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        deck=deck,
        league=league,
    )
    printed = job.print_bundle(Workspace(out), season, settings)
    say(f"{printed.title}, {ENGINE_NAMES[printed.engine]}: {', '.join(printed.parts)}.")
    say(f"Wrote {printed.path}", "bold")
    say("Print at actual size" + (", on both sides, flipping on the long edge." if backs else "."), "dim")
