"""The shapes that a schedule comes in. Each turns a row's cells into a visitor, a home team and an outcome."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from rinkside.errors import IngestError
from rinkside.ingest.cells import CACHE_SIZE, header_key, is_blank
from rinkside.ingest.faults import BadValue, Note, quoted
from rinkside.ingest.open.calendars import EVENT
from rinkside.ingest.open.tables import Cells, headers_shown
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.columns import Columns
from rinkside.ingest.parse.outcomes import Outcome, OutcomeReader
from rinkside.spreadsheet_text import unguard

Names = tuple[str, ...]


class Sides(NamedTuple):
    visitor: Names
    home: Names
    outcome: Outcome
    neutral: bool = False


class Layout(NamedTuple):
    """How to read a table's rows. `read` gives None for half a game; `repeats` if each team lists the game."""

    name: str
    read: Callable[[Cells], Sides | None]
    team_columns: list[int]
    repeats: bool = False


def choose_layout(columns: Columns, own_team: str | None, note: Note) -> Layout:
    roles, outcomes = columns.roles, OutcomeReader(columns)
    if "visitor" in columns:
        return Layout("a row a game", _game_a_row(columns, outcomes, note), roles["visitor"] + roles["home"])
    if "matchup" in columns:
        read = _matchup_in_a_cell(columns, outcomes, note)
        return Layout("both teams in one cell", read, roles["matchup"], repeats="team" in columns)
    if "opponent" in columns:
        return Layout("a team's own log", _team_log(columns, outcomes, own_team), roles["opponent"], repeats=True)
    if "team" in columns and "home_or_away" in columns:
        return Layout("two rows a game", _row_a_team(columns, outcomes), roles["team"])
    if columns.table.unit == EVENT:
        raise IngestError(f"{columns.table.name} has few events, or none, with a title like Boston at Toronto.")
    raise IngestError(
        f"{columns.table.name} has no columns that name a visitor and a home team; it has "
        f"{headers_shown(columns.table.header)}. Name them with --columns visitor=...,home=..."
    )


def whole_games(columns: Columns) -> Iterator[tuple[int, Cells]]:
    """The rows, less those that split a game by situation (five on five, power play and so on)."""
    table, index = columns.table, columns.first("situation")
    rows = zip(table.lines, table.rows, strict=True)
    if index is None:
        return rows
    if not any(header_key(cell) == "all" for cell in table.column(index)):
        raise IngestError(f'{table.name} has no rows whose situation is "all". Export whole games, not parts.')
    return ((line, cells) for line, cells in rows if header_key(cells[index]) == "all")


@lru_cache(CACHE_SIZE)
def _as_names(*cells: str) -> Names:
    return tuple(unguard(cell) for cell in cells if cell)


def _namer(indexes: list[int]) -> Callable[[Cells], Names]:
    if len(indexes) == 1:
        return lambda cells: _as_names(cells[indexes[0]])
    return lambda cells: _as_names(*[cells[index] for index in indexes])


def _game_a_row(columns: Columns, outcomes: OutcomeReader, note: Note) -> Callable[[Cells], Sides]:
    visitor, home = _namer(columns.roles["visitor"]), _namer(columns.roles["home"])
    is_home_first = _order_of_goals(columns, note)

    def read(cells: Cells) -> Sides:
        outcome = outcomes.read(cells)
        if outcome.ending == "shootout" and "shootout_winner" in columns:
            with suppress(BadValue):  # the score may name the winner already
                outcome = outcome._replace(home_won=_home_won(columns, "shootout_winner", cells))
        level = outcome.goals is None or outcome.goals[0] == outcome.goals[1]
        return Sides(visitor(cells), home(cells), outcome if level or not is_home_first(cells) else outcome.reversed())

    def read_by_sign(cells: Cells) -> Sides:
        first, second, outcome, _ = read(cells)
        signed = [bool(names) and names[0].startswith("@") for names in (first, second)]
        first, second = (_as_names(*(name.lstrip("@ ") for name in names)) for names in (first, second))
        return Sides(second, first, outcome.reversed()) if signed[0] else Sides(first, second, outcome, not signed[1])

    if all(columns.mostly(columns.roles[side][0], lambda cell: cell[0] == "@", 0.1) for side in ("visitor", "home")):
        note('the team with "@" before its name is taken as the home team.')
        return read_by_sign
    return read


def _order_of_goals(columns: Columns, note: Note) -> Callable[[Cells], bool]:
    """Whether a row gives the home team's goals first."""
    if "winner" in columns and ("goals_for" in columns or _is_winner_first(_scores(columns))):
        return partial(_home_won, columns, "winner")
    home_first = "score" in columns and _is_score_home_first(columns, note)
    return lambda _: home_first


def _home_won(columns: Columns, role: str, cells: Cells) -> bool:
    """Whether the winner's cell means the home team: by its name, some words of it, or just `home`."""
    winner = cells[columns.roles[role][0]]
    names = {side: " ".join([side, *(cells[index] for index in columns.roles[side])]) for side in ("visitor", "home")}
    sides = [side for side, name in names.items() if _words(winner) <= _words(name)]
    if len(sides) != 1:
        raise BadValue(f"the winner is {quoted(winner) if winner else 'empty'}. Write it as one of the two teams is.")
    return sides == ["home"]


def _words(name: str) -> set[str]:
    return set(map(header_key, name.split()))


def _is_score_home_first(columns: Columns, note: Note) -> bool:
    """Whether a score has the home goals first: by its header (`Score (H-A)`), or else by the teams' order."""
    index = columns.roles["score"][0]
    _refuse_winner_first(columns, index, _scores(columns))
    if stated := re.search(
        r"\b(?:(h|home)\W+(?:[av]|away|visitor)|(?:[av]|away|visitor)\W+(?:h|home))\b",
        columns.table.header[index].lower(),
    ):
        return stated[1] is not None
    home_first = columns.roles["home"][0] < columns.roles["visitor"][0]
    note(f"{columns.label(index)} is read {'home' if home_first else 'visitor'} first, as the teams are.")
    return home_first


def _scores(columns: Columns) -> list[tuple[int, int]]:
    cells = [cell for index in columns.roles.get("score", ())[:1] for cell in columns.values(index).elements()]
    return [found.goals for cell in cells if (found := phrases.score(cell)) and found.goals]


def _is_winner_first(scores: list[tuple[int, int]]) -> bool:
    return all(first >= second for first, second in scores)


def _refuse_winner_first(columns: Columns, index: int, scores: list[tuple[int, int]]) -> None:
    if len(scores) >= 30 and len(set(scores)) > 5 and _is_winner_first(scores):
        raise IngestError(
            f"{columns.table.name}: {columns.label(index)} always has the higher score first, so it does not say both "
            "who won and who was at home. Write it in the order of the teams, or give each team a column of goals."
        )


def _matchup_in_a_cell(columns: Columns, outcomes: OutcomeReader, note: Note) -> Callable[[Cells], Sides]:
    index = columns.roles["matchup"][0]
    samples = [(cell, found) for cell in columns.values(index) if (found := phrases.matchup(cell))]
    if unsure := next(((cell, found) for cell, found in samples if not found.is_plain), None):
        note(f"{quoted(unsure[0])} is read as {unsure[1].visitor} at {unsure[1].home}.")
    if "score" in columns:
        _refuse_winner_first(columns, columns.roles["score"][0], _scores(columns))
    _refuse_winner_first(columns, index, [found.score.goals for _, found in samples if found.score.goals])
    marked = any(found.score.status.ending for _, found in samples)

    def read(cells: Cells) -> Sides:
        if (found := phrases.matchup(cells[index])) is None:
            raise BadValue(f"{quoted(cells[index])} does not name two teams. Write it like Boston at Toronto.")
        outcome = outcomes.read(cells, found.score.status)
        if found.score.goals:
            outcome = outcome._replace(goals=found.score.goals)
        elif "score" in columns and found.home_first:
            outcome = outcome.reversed()
        if marked and outcome.ending is None:
            outcome = outcome._replace(ending="regulation", unmarked=True)
        return Sides(_as_names(found.visitor), _as_names(found.home), outcome)

    return read


def _team_log(columns: Columns, outcomes: OutcomeReader, own_team: str | None) -> Callable[[Cells], Sides]:
    name, venue = columns.table.name, columns.first("home_or_away")
    if "team" not in columns and not own_team:
        raise IngestError(f"{name} lists opponents, but not whose they are. Name the team with --team.")
    team = _namer(columns.roles["team"]) if "team" in columns else lambda _: (own_team or "",)
    opponent = _namer(columns.roles["opponent"])
    # With no column for it, the opponent's cell may say where: `@ Boston`, `vs Boston`.
    marks = columns.values(columns.roles["opponent"][0] if venue is None else venue)
    marks_away = any(cell.lower().startswith(("@", "at ")) or cell == "at" for cell in marks)
    if venue is None and not any(phrases.venue_and_team(cell)[0] for cell in marks):
        raise IngestError(f"{name} does not say who was at home. Name that column with --columns home_or_away=...")

    def read(cells: Cells) -> Sides:
        others, where = opponent(cells), "" if venue is None else cells[venue]
        if venue is None and others:
            where, other = phrases.venue_and_team(others[0])
            others = _as_names(other)
        outcome = outcomes.read(cells)
        neutral = phrases.is_neutral_site(where)
        # On neutral ice the names' order stands in, so that both teams' logs give the same game.
        if others < team(cells) if neutral else _is_home(where, marks_away):
            return Sides(others, team(cells), outcome.reversed(), neutral)
        return Sides(team(cells), others, outcome, neutral)

    return read


def _is_home(cell: str, blank_is_home: bool = False) -> bool:
    if (answer := phrases.at_home(cell)) is not None:
        return answer
    if blank_is_home and is_blank(cell):
        return True
    raise BadValue(f"home or away is {quoted(cell) if cell else 'empty'}. Write home, away or neutral.")


def _row_a_team(columns: Columns, outcomes: OutcomeReader) -> Callable[[Cells], Sides | None]:
    """The layout with a row for each team. A game's two rows share an id, or else follow each other."""
    team, venue = _namer(columns.roles["team"]), columns.roles["home_or_away"][0]
    goals, game_id = columns.first("goals_for"), columns.first("id")
    waiting: dict[str, Cells] = {}
    if sum(1 for _, cells in whole_games(columns) if cells[venue]) % 2:
        raise IngestError(f"{columns.table.name} has a row for each team, but an odd number of them. Add the last.")

    def read(cells: Cells) -> Sides | None:
        key = "" if game_id is None else cells[game_id]
        if (first := waiting.pop(key, None)) is None:
            waiting[key] = cells
            return None
        neutral = phrases.is_neutral_site(first[venue])
        if not neutral and _is_home(first[venue]) == _is_home(cells[venue]):
            raise BadValue(f"both rows of a game say {quoted(cells[venue])}. One team must be home and one away.")
        away, home = (first, cells) if neutral or _is_home(cells[venue]) else (cells, first)
        counts = [phrases.goals(row[goals])[0] for row in (away, home) if goals is not None]
        outcome = max(outcomes.read(away), outcomes.read(home), key=lambda each: each.overtimes)
        if len(known := [count for count in counts if count is not None]) == 1:
            raise BadValue("only one team has a score. Give both, or neither.")
        return Sides(team(away), team(home), outcome._replace(goals=(known[0], known[1]) if known else None), neutral)

    return read
