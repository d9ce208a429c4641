"""Numbers as every part of Rinkside writes them."""


def counted(count: int, noun: str) -> str:
    """`1 game`, `1,312 games`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(number: int) -> str:
    """`+2`, `-1`, and a plain `0`."""
    return f"{number:+}" if number else "0"
