"""What a command prints, in whichever format was asked for.

A view describes headings, sentences and tables once. A terminal or Markdown shows those; CSV and JSON
show the data behind them, and nothing else reaches stdout.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from rinkside.cli.grid import Grid, grid_lines, markdown_lines, markdown_text
from rinkside.cli.output import say, say_lines, say_note, width

FormatName = Literal["table", "csv", "json", "markdown"]

_ANSI = re.compile(r"\x1b\[[0-9;]*m")


def _fenced(lines: Sequence[str]) -> list[str]:
    """Three backticks, which every forum knows, unless a name holds as many."""
    fence = "```"
    while any(fence in line for line in lines):
        fence += "`"
    return [fence, *(_ANSI.sub("", line) for line in lines), fence]


class Page:
    def __init__(self, format_name: FormatName = "table") -> None:
        self.format = format_name
        self._started = False
        self._in_list = False

    @property
    def for_people(self) -> bool:
        return self.format in ("table", "markdown")

    def people_only(self, flag: str, asked: bool) -> bool:
        """Whether to show what a flag asks for. CSV and JSON have no place for it, and say so."""
        if asked and not self.for_people:
            say_note(f"{flag} has no effect with --format {self.format}, which prints only the table's data.")
        return asked and self.for_people

    def data(self, rows: Iterable[Mapping[str, Any]], columns: Iterable[str]) -> None:
        """The command's one table, for CSV and JSON."""
        from rinkside.cli.data_formats import print_csv, print_json

        if not self.for_people:
            (print_csv if self.format == "csv" else print_json)(rows, list(columns))

    def heading(self, text: str) -> None:
        if not self.for_people:
            say_note(text)
            return
        self.gap()
        if self.format == "markdown":
            say_lines([f"### {markdown_text(text)}"])
        else:
            say(text, "bold")

    def text(self, text: str, style: str = "", *, indent: str = "") -> None:
        """A line that follows straight on; in Markdown a paragraph, or a list item if indented."""
        if self.format == "markdown":
            if not (indent and self._in_list):
                self.gap()
            self._in_list = bool(indent)
            body = f"**{markdown_text(text)}**" if "bold" in style else markdown_text(text)
            say_lines([f"- {body}" if indent else body])
        elif self.format == "table":
            say(text, style, indent=indent)
        self._started = True

    def paragraph(self, text: str, style: str = "") -> None:
        if self.format == "table":
            self.gap()
        self.text(text, style)

    def aside(self, text: str) -> None:
        """Such as where the files went: part of a terminal page, but not of a forum post or a data file."""
        if self.format == "table":
            self.paragraph(text, "dim")
        else:
            # Copied from a terminal along with a Markdown table, a line straight under it would become a row.
            say_note(f"\n{text}" if self.format == "markdown" else text)

    def grid(self, grid: Grid) -> None:
        if self.for_people:
            self.gap()
            say_lines(markdown_lines(grid) if self.format == "markdown" else grid_lines(grid, width()))

    def drawing(self, lines: Sequence[str]) -> None:
        """Lines that only make sense in a fixed-width font, already made safe with `styled`."""
        if self.for_people:
            self.gap()
            say_lines(_fenced(lines) if self.format == "markdown" else lines)

    def gap(self) -> None:
        if self._started and self.for_people:
            print()
        self._started, self._in_list = True, False
