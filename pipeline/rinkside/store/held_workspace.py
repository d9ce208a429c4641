"""A workspace for reading many seasons in a row."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rinkside.league.seasons import Season
from rinkside.store.workspace import Schedule, Workspace

if TYPE_CHECKING:
    from rinkside.store.database import Database


@contextmanager
def held_open(workspace: Workspace) -> Iterator[Workspace]:
    """The same workspace, with its database kept open between reads and each schedule read only once.

    Opening the database costs more than reading a season. Other commands cannot write meanwhile, so be brief.
    """
    with ExitStack() as held:
        yield _HeldWorkspace(workspace.root, held)


class _HeldWorkspace(Workspace):
    def __init__(self, root: Path, held: ExitStack) -> None:
        super().__init__(root)
        self._held = held
        self._database: Database | None = None
        self._schedules: dict[Season, Schedule | None] = {}

    @contextmanager
    def reading(self) -> Iterator["Database | None"]:
        if self._database is None:
            self._database = self._held.enter_context(super().reading())
        yield self._database

    @contextmanager
    def writing(self) -> Iterator["Database"]:
        self._held.close()
        self._database = None
        with super().writing() as database:
            yield database

    def find_schedule(self, season: Season) -> Schedule | None:
        if season not in self._schedules:
            self._schedules[season] = super().find_schedule(season)
        return self._schedules[season]
