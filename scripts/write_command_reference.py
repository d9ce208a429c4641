"""Writes docs/commands.md from the commands' own help.

python scripts/write_command_reference.py
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from rinkside.cli.help import Group, Help, describe
from rinkside.cli.main import app

REFERENCE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Command reference

`scripts/write_command_reference.py` makes this page from `--help`.

- A season is `2021-22`, `2021-2022` or `20212022`. Another league's is `wha:1974-75`.
- A team is its code, city, nickname or full name, in any letter case. `EDM@1983-84` is a team of that season.
- REPLAY is a name, or a season for its latest replay. Left out, it is the latest of all.
- Data goes to stdout, and notes and errors go to stderr. The exit code is 1 for bad input, 2 for a command line that
  cannot be parsed, and 130 after Ctrl-C.
- `NO_COLOR` turns colour off, and `FORCE_COLOR` keeps it in a pipe.
- `rinkside --install-completion` makes Tab complete commands, seasons, teams and replays.
"""


def every_help(command: Any = None, name: str = "rinkside", parent: Any = None) -> Iterator[tuple[str, Help]]:
    """Each command's full name and help, subcommands included."""
    command = command or typer.main.get_command(app)
    context = command.context_class(command, info_name=name, parent=parent, **command.context_settings)
    yield context.command_path, describe(command, context)
    for child in command.list_commands(context) if isinstance(command, Group) else ():
        yield from every_help(command.get_command(context, child), child, context)


def _section(name: str, page: Help) -> Iterator[str]:
    yield from (f"## {name}", *page.paragraphs, f"`{page.usage}`")
    yield "\n".join(["```sh", *page.examples, "```"])
    entries = [entry for section in page.sections.values() for entry in section]
    rows = [
        f"| `{term}` | {meaning} |"
        for term, meaning in (map(_escaped, entry) for entry in entries)
        if term != "-h, --help"
    ]
    yield "\n".join(["| | |", "| --- | --- |", *rows])


def _escaped(cell: str) -> str:
    return cell.replace("|", "\\|")


def reference() -> str:
    return "\n\n".join([INTRODUCTION.strip(), *(part for help_ in every_help() for part in _section(*help_))]) + "\n"


if __name__ == "__main__":
    REFERENCE.write_bytes(reference().encode())
