"""Users' card files, for either engine, and the team totals that cards can be made from."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from rinkside.errors import CardError, RinksideError, TeamError
from rinkside.games.cards import KEY_CELLS, MOST_KEY_GOALS, Card, FastscoreCard, SimpleCard, parse_key
from rinkside.ingest import totals_files
from rinkside.ingest.faults import BadValue, Faults
from rinkside.ingest.open.tables import Row, Table, missing_columns, named_rows, positions, read_table, small_tables
from rinkside.ingest.parse.cells import is_blank, plain, whole_number, without_markup, yes_or_no
from rinkside.league.rules import Rules
from rinkside.league.seasons import NHL, Season, parse_season
from rinkside.league.standings.records import Record

# Takes the team as the file writes it, and the row's season if it has one; gives the season and the code.
FindTeam = Callable[[str, Season | None], tuple[Season, str]]

_KEY_COLUMNS = [f"key_{total}" for total in range(1, KEY_CELLS + 1)]
_COLUMNS: dict[str, tuple[str, ...]] = {
    "team": totals_files.COLUMNS["team"],
    "name": ("team_name", "full_name"),
    "season": (),
    "league": (),
    "record": (),
    "gender": (),
    "level": (),
    "key": ("scoring_key", "score_key"),
    "home_ice": ("h_ice", "ice"),
    "overtime": ("ot",),
    "shootout": ("so",),
    "home_defense": ("home_defence", "home_def", "h_def", "defense_home", "defence_home", "home_d"),
    "visitor_defense": (
        *(
            f"{side}_{word}"
            for side in ("visitor", "visiting", "away", "road", "v")
            for word in ("defence", "def", "d")
        ),
        *("visiting_defense", "away_defense", "road_defense", "defense_visitor", "defense_away"),
    ),
    "offense": ("offence", "off", "o", "attack", "offense_rating"),
    "defense": ("defence", "def", "d", "defense_rating"),
    "clutch": (),
} | {column: (str(total), f"roll_{total}") for total, column in enumerate(_KEY_COLUMNS, 1)}
_MOST_MODIFIER = KEY_CELLS - 1  # any more moves every roll off the key
_SIMPLE_RANGES = {
    "home_ice": (0, KEY_CELLS),
    "overtime": (0, KEY_CELLS),
    "shootout": (0, KEY_CELLS),
    "home_defense": (-_MOST_MODIFIER, _MOST_MODIFIER),
    "visitor_defense": (-_MOST_MODIFIER, _MOST_MODIFIER),
}
_RATING_RANGE = (-20, 40)  # the chart has rows 0 to 20, and a sum off the chart reads as its nearest row
_SIMPLE = ("team", "key", *_SIMPLE_RANGES)
_FASTSCORE = ("team", "offense", "defense")


def read_cards_or_totals(path: Path, find_team: FindTeam, rules: Rules) -> list[Card] | dict[str, Record]:
    """Whichever the file holds. Cards' columns tell the engine; a name, record, gender or level left out is empty."""
    # Cards choose first: "OT" is a card's target, and totals can be told without it.
    tables = small_tables(path, _COLUMNS | totals_files.COLUMNS, _is_either_header)
    if _are_totals(tables):
        return totals_files.totals(tables, rules)
    return _cards(path, tables, find_team)


def _is_either_header(found: Collection[str]) -> bool:
    return _is_card_header(found) or totals_files.is_totals_header(found)


def _are_totals(tables: list[Table]) -> bool:
    headers = [table.header for table in tables if table.header]
    return bool(headers) and not any(_is_card_header(positions(header, _COLUMNS)) for header in headers)


def _is_card_header(found: Collection[str]) -> bool:
    return _is_simple(found) or all(column in found for column in _FASTSCORE)


def _is_simple(found: Collection[str]) -> bool:
    has_key = "key" in found or all(column in found for column in _KEY_COLUMNS)
    return has_key and all(column in found for column in ("team", *_SIMPLE_RANGES))


def _cards(path: Path, tables: list[Table], find_team: FindTeam) -> list[Card]:
    if not any(table.header for table in tables):
        raise _no_header(path, tables)
    faults = Faults(CardError)
    cards: dict[tuple[Season, str], tuple[str, Card]] = {}
    for row in named_rows(tables, _COLUMNS):
        try:
            card = _card(row, find_team)
        except RinksideError as error:
            faults.add(row.place, error)
            continue
        first, kept = cards.setdefault((card.season, card.team), (row.place, card))
        if kept != card:
            faults.add(row.place, f"{card.team} already has a card, at {first}. Keep one of them.")
    faults.check()
    return [card for _, card in cards.values()]


def _no_header(path: Path, tables: list[Table]) -> CardError:
    found = {column for table in tables for column in positions(table.likely_header(), _COLUMNS)}
    wanted = _FASTSCORE if found & {"offense", "defense"} and "key" not in found else _SIMPLE
    others = "" if len(found & set(wanted)) > 1 else " Or give team, offense, defense; or team totals with GP, GF, GA."
    return CardError(f"{missing_columns(path, tables, _COLUMNS, wanted)}{others}")


def _card(row: Row, find_team: FindTeam) -> Card:
    cells = row.cells
    if not cells["team"]:
        raise BadValue("the team is empty. Give its code or name.")
    season, team = _team(cells, find_team)
    heading: dict[str, Any] = {"season": season, "team": team, "name": cells.get("name", "")}
    heading |= {column: cells.get(column, "") for column in ("record", "gender", "level")}
    if _is_simple(cells):
        heading |= {column: whole_number(cells[column], column, *span) for column, span in _SIMPLE_RANGES.items()}
        return SimpleCard(**heading, key=_key(cells))
    offense, defense = (whole_number(cells[column], column, *_RATING_RANGE) for column in ("offense", "defense"))
    clutch = plain(cells.get("clutch", "")) in ("clutch", "c") or yes_or_no(cells.get("clutch", ""), "clutch")
    return FastscoreCard(**heading, offense=offense, defense=defense, clutch=clutch)


def _team(cells: dict[str, str], find_team: FindTeam) -> tuple[Season, str]:
    try:
        return find_team(cells["team"], _season(cells))
    except TeamError:
        return find_team(without_markup(cells["team"]) or cells["team"], _season(cells))


def _season(cells: dict[str, str]) -> Season | None:
    if is_blank(text := cells.get("season", "")):
        return None
    return parse_season(plain(text), cells.get("league") or NHL)


def _key(cells: dict[str, str]) -> tuple[int, ...]:
    if "key" not in cells:
        return tuple(whole_number(cells[column], column, 0, MOST_KEY_GOALS) for column in _KEY_COLUMNS)
    text = plain(cells["key"])
    for mark in ":-":
        text = mark.join(part.strip() for part in text.split(mark))
    return parse_key(text)


_MODIFIER_COLUMNS = {
    "season": ("team_season", "own_season"),
    "opponent": ("opponent_season", "against", "versus", "vs", "other"),
    "modifier": ("mod", "hist_mod", "historical_modifier"),
}


def read_modifier_file(path: Path) -> dict[tuple[Season, Season], int]:
    """The modifier of a team from `season` against one from `opponent`, for each row."""
    chart: dict[tuple[Season, Season], int] = {}
    faults = Faults(CardError)
    for row in read_table(path, _MODIFIER_COLUMNS, list(_MODIFIER_COLUMNS)):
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
