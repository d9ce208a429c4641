"""The cards of every engine as one table, for SQL."""

from rinkside.games.cards import HEADING_TEXT
from rinkside.games.engines import ENGINES
from rinkside.tables.season import IDENTITY
from rinkside.tables.table import Columns, Table, all_of


def own_columns(engine: str) -> Columns:
    """The columns that an engine's cards have after their heading."""
    return {column.name: "text" if column.kind == "key" else column.kind for column in ENGINES[engine].columns}


RATINGS: Columns = {name: kind for engine in ENGINES for name, kind in own_columns(engine).items()}
# In a tournament a card's own season need not be the replay's.
CARD_CELLS: Columns = {**all_of("text", ("card_season", *HEADING_TEXT)), **RATINGS}
CARDS = Table("cards", {**CARD_CELLS, **IDENTITY})
FITTED_CARD_ROWS = Table(
    "fitted_card_rows", {**all_of("text", ("league", "season", "engine", "fingerprint", "team")), **RATINGS}
)
