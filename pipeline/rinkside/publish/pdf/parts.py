"""What can be printed, and on which paper."""

from collections.abc import Iterable

from rinkside.errors import OptionError, did_you_mean

# In the order of the bundle.
PARTS = (
    "cover",
    "rules",
    "chart",
    "ratings",
    "cards",
    "schedule",
    "scoresheets",
    "standings",
    "brackets",
    "modifiers",
    "franchises",
    "events",
)
PAPERS = {"letter": "us-letter", "a4": "a4"}  # as Typst names them
_SPELLINGS = {spelling: part for part in PARTS for spelling in (part, part.removesuffix("s"))} | {"deck": "events"}


def parse_parts(lists: Iterable[str]) -> list[str]:
    """Read lists such as `cards,rules` into parts, in the bundle's order."""
    accepted = f"Accepted: {', '.join(PARTS)}."
    words = [word for names in lists for word in names.replace(",", " ").split()]
    if not words:
        raise OptionError(f"--only names no part. {accepted}")
    for word in words:
        if word.lower() not in _SPELLINGS:
            raise OptionError(f'--only: no part "{word}".{did_you_mean(word, PARTS)} {accepted}')
    return sorted({_SPELLINGS[word.lower()] for word in words}, key=PARTS.index)


def parse_paper(text: str) -> str:
    if text.lower() not in PAPERS:
        raise OptionError(f'--paper cannot be "{text}". Accepted: {", ".join(PAPERS)}.')
    return text.lower()
