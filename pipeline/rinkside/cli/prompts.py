"""Questions for the user. They go to stderr, so that stdout holds only what was asked for."""

import sys

from rinkside.cli.output import plain


def ask(question: str) -> str | None:
    """The answer, or None at the end of input."""
    sys.stdout.flush()
    print(plain(question), end=" ", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if not (answer and sys.stdin.isatty()):
        print(file=sys.stderr)
    return answer.strip() if answer else None


def confirm(question: str) -> bool:
    return (ask(f"{question} [y/N]") or "").lower() in ("y", "yes")
