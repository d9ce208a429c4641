"""Things that a user should know, which are not errors."""

import logging

LOGGER = logging.getLogger("rinkside")


def note(message: str) -> None:
    """The command line shows it on stderr; a program gets it as a warning of the `rinkside` logger."""
    LOGGER.warning("%s", message)
