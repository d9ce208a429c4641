"""A user's own chart of historical modifiers, laid out as `cards --modifiers --format csv` prints it."""

from pathlib import Path

from rinkside.errors import CardError, RinksideError
from rinkside.games.cards import KEY_CELLS
from rinkside.ingest.cells import plain, whole_number
from rinkside.ingest.faults import BadValue, Faults
from rinkside.ingest.tables import read_table
from rinkside.league.seasons import Season, parse_season

_COLUMNS = {
    "season": ("team_season", "own_season"),
    "opponent": ("opponent_season", "against", "versus", "vs", "other"),
    "modifier": ("mod", "hist_mod", "historical_modifier"),
}


def read_modifier_file(path: Path) -> dict[tuple[Season, Season], int]:
    """The modifier of a team from `season` against one from `opponent`, for each row."""
    chart: dict[tuple[Season, Season], int] = {}
    faults = Faults(CardError)
    for row in read_table(path, _COLUMNS, list(_COLUMNS)):
        try:
            season, opponent = (parse_season(plain(row.cells[column])) for column in ("season", "opponent"))
            modifier = whole_number(row.cells["modifier"], "the modifier", -KEY_CELLS, KEY_CELLS)
            if season == opponent and modifier:
                raise BadValue("teams of one season take no modifier. Write 0, or drop the row.")
            if chart.setdefault((season, opponent), modifier) != modifier:
                raise BadValue(f"{season} already has a modifier against {opponent}. Keep one of them.")
        except RinksideError as error:
            faults.add(row.place, error)
    faults.check()
    return chart
