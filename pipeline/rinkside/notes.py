"""Things that a user should know, which are not errors."""

import logging

LOGGER = logging.getLogger("rinkside")


def note(message: str) -> None:
    """The command line shows it on stderr; a program gets it as a warning of the `rinkside` logger."""
    LOGGER.warning("%s", message)


def note_generated(season: object) -> None:
    note(f"The {season} schedule is generated, not the real one. `rinkside ingest FILE` replaces it.")
