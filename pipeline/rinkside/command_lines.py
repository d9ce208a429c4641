"""Command lines for a user to paste, quoted for this system's shell."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from subprocess import list2cmdline


def command_line(words: Sequence[str]) -> str:
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def with_folder_renamed(line: str, old: Path, new: str) -> str:
    """The line with each file of the `old` folder named where it is now."""
    words = [word.strip('"') for word in shlex.split(line, posix=False)] if os.name == "nt" else shlex.split(line)
    return command_line([_moved(word, old, new) for word in words])


def _moved(word: str, old: Path, new: str) -> str:
    path = Path(word)
    is_inside = path.parent.name == old.name and path.parent.resolve() == old.resolve()
    return str(path.parent.with_name(new) / path.name) if is_inside else word
