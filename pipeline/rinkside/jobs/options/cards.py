"""The options for looking at cards, and for printing them."""

from typing import Annotated

from rinkside.jobs.options.flags import Flag
from rinkside.jobs.options.shared import CardOptions, DeckOption, FilePath, HouseOptions, PlayOptions, Words
from rinkside.publish.pdf.parts import PAPERS, PARTS


class ListOptions(CardOptions, total=False):
    team: Annotated[
        Words, Flag("Only this team: a code, city or name. Repeat it for more.", "TEAM", (), complete="team")
    ]
    refit: Annotated[bool, Flag("Fit the results, even where published or bundled cards exist.")]


class CheckOptions(ListOptions, HouseOptions, total=False):
    pass


class PrintOptions(PlayOptions, DeckOption, total=False):
    output: Annotated[FilePath | None, Flag("Where to write the PDF. Default: in the workspace.", "FILE", typed_as=str)]
    only: Annotated[
        Words, Flag(f"Just these parts, with commas between: {', '.join(PARTS)}.", "PARTS", (), complete=tuple(PARTS))
    ]
    team: Annotated[
        Words, Flag("This team's own schedule; with --only cards, its card. Repeatable.", "TEAM", (), complete="team")
    ]
    paper: Annotated[str, Flag("The paper size.", "letter|a4", "letter", complete=tuple(PAPERS))]
    backs: Annotated[bool, Flag("Add card backs, for printing on both sides.")]
