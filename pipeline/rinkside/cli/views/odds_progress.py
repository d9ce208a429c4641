"""The progress bar of `odds`. It is drawn on stderr, and only if that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    console = Console(stderr=True)
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(24),  # short of a full line, or the echo of Ctrl-C wraps and the bar stays behind
        TextColumn("{task.completed:,} of {task.total:,} runs"),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", total=0, visible=False)
    with bar:
        yield lambda season, done, total: bar.update(
            task, description=season, completed=done, total=total, visible=True
        )
