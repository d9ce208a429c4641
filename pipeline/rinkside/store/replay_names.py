"""What a replay may be called."""

import re
import unicodedata

from rinkside.errors import ReplayError

_NAME = re.compile(r"\w([\w .+@()'-]{0,98}[\w)])?")
_RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?|rinkside\.duckdb.*", re.IGNORECASE)


def check_name(name: str) -> str:
    """A name is one folder inside the workspace, and valid on every platform."""
    if not _NAME.fullmatch(name) or len(name.encode()) > 200:
        raise ReplayError(
            f'"{name}" cannot name a replay. Use up to 100 letters, digits, spaces, dots and dashes, '
            "with no slashes, starting and ending with a letter or digit."
        )
    if _RESERVED.fullmatch(name):
        raise ReplayError(f'"{name}" cannot name a replay: Windows or the database uses that name. Choose another.')
    return name


def composed(name: str) -> str:
    """A folder that has been on a Mac may have its accents as separate characters."""
    return unicodedata.normalize("NFC", name)


def clash(one: str, other: str) -> bool:
    """Whether Windows or macOS would take the two for one folder."""
    return composed(one).casefold() == composed(other).casefold()
