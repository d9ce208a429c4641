"""Things that a user should know, which are not errors."""

import logging
from collections.abc import Sequence

LOGGER = logging.getLogger("rinkside")


def note(message: str) -> None:
    """The command line shows it on stderr; a program gets it as a warning of the `rinkside` logger."""
    LOGGER.warning("%s", message)


def note_unused(flags: Sequence[str], reason: str) -> None:
    """Say that options had no effect. They are not refused, since scripts may have long been giving them."""
    if flags:
        note(f"{' and '.join(flags)} {'has' if len(flags) == 1 else 'have'} no effect {reason}.")
