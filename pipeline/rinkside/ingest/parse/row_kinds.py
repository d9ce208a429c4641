"""Each row's kind of game, from every column that tells of it."""

from rinkside.errors import did_you_mean
from rinkside.ingest.cells import as_bool, is_blank
from rinkside.ingest.faults import BadValue, Note, quoted, some
from rinkside.ingest.open.tables import Cells
from rinkside.ingest.parse.columns import Columns
from rinkside.ingest.parse.meanings import Kind, kind, sure_kind

_KIND_ROLES = ("stage", "playoff", "exhibition", "event")
# Where columns differ, the one that says more is right: a tournament may be an exhibition.
_KINDS: tuple[Kind, ...] = ("exhibition", "round_robin", "playoff", "tournament", "regular")


class KindReader:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._kinds = [(role, index) for role in _KIND_ROLES for index in columns.roles.get(role, ())]
        self._strange_kinds: set[str] = set()

    def account(self, note: Note, *, names_groups: bool) -> None:
        """Say what was made of words that no header explains. Unknown ones may be the names of groups."""
        columns = self._columns
        if events := columns.roles.get("event"):
            note(f"the kind of game is read from {some(list(map(columns.label, events)))}.")
        for index in events or ():
            if columns.mostly(index, lambda cell: sure_kind(cell) == "regular"):
                self._strange_kinds |= {cell for cell in columns.values(index) if not sure_kind(cell)}
        if self._strange_kinds and not names_groups:
            kinds = some(list(map(quoted, sorted(self._strange_kinds))))
            note(f"{kinds} is no kind of game that we know. Those games count; delete them if they should not.")

    def read(self, cells: Cells) -> Kind | None:
        if not self._kinds:
            return None
        said = [self._kind_in(role, cells[index]) for role, index in self._kinds]
        return said[0] if len(said) == 1 else next((each for each in _KINDS if each in said), None)

    def _kind_in(self, role: str, cell: str) -> Kind | None:
        if is_blank(cell):
            return None
        if role == "exhibition":
            return "exhibition" if as_bool(cell) else None
        if role == "playoff":
            return "regular" if as_bool(cell) is False else "playoff"
        found = sure_kind(cell) if role == "event" else kind(cell)
        if found is None and role == "stage" and cell not in self._strange_kinds:
            if did_you_mean(cell, ("regular", "playoff", "preseason")) and len(cell.split()) == 1:
                raise BadValue(f"the kind of game is {quoted(cell)}. Write regular, playoff or preseason.")
            self._strange_kinds.add(cell)
        return found
