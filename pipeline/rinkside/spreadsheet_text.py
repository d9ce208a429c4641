"""Keeps text such as `=SUM(A1)` from running as a formula when a CSV file is opened in a spreadsheet."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# What `unguard` undoes, as a pattern for SQL: replace a match with its group.
GUARDED = "^'('*[" + "".join(f"\\x{ord(start):02x}" for start in _FORMULA_STARTS) + "])"


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. `unguard` gives the text back."""
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_STARTS) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(_FORMULA_STARTS) else text
