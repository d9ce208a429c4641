"""The chances that odds give, and how to print one. Nothing here needs the kernel."""

from collections.abc import Iterable, Mapping
from typing import Any


def round_column(number: int) -> str:
    return f"round_{number}"


def share_columns(rounds: Iterable[int]) -> list[str]:
    return ["playoffs", "division_title", "first_overall", *map(round_column, rounds), "champion"]


def percent(share: float | None, runs: int, *, settled: bool = False) -> str:
    """`37.2%`. Only what is settled reads as 0% or 100%: happening in every run does not make a thing certain."""
    if share is None:
        return ""
    if settled:
        return f"{share:.0%}"
    least = min(max(1 / runs, 0.001), 0.5)
    if share < least:
        return f"<{100 * least:.2g}%"
    return f">{100 - float(f'{100 * least:.2g}'):g}%" if share > 1 - least else f"{share:.1%}"


def chance(row: Mapping[str, Any], column: str) -> str:
    """One of the chances in a row of the odds table."""
    return percent(row[column], row["runs"], settled=column in (row["settled"] or "").split())
