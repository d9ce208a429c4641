"""Settles which column plays which part: by its header, checked against what is in it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from rinkside.errors import IngestError
from rinkside.ingest.cells import as_bool, header_key, is_blank, number
from rinkside.ingest.dates import date_parts, is_surely_date
from rinkside.ingest.faults import Note, quoted
from rinkside.ingest.open.tables import Table, headers_shown
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.headers import ChosenColumns, header_roles, is_unnamed, names_the_winner, position
from rinkside.ingest.parse.meanings import kind, status

_SAMPLE_ROWS = 3000
_FEW_ROWS = 5
_SCORE_ROLES = ("score", "visitor_goals", "home_goals")
_DATE_WORDS = re.compile(r"date|time|start|day|when|kickoff|puckdrop")
_OTHER_DATES = re.compile(r"updated|created|modified|scraped|fetched|birth|original|next|prev|last|ice|export")


class Columns:
    """A table's columns by role. A team may have several (a code and a name); so may the ending."""

    def __init__(self, table: Table, by_hand: ChosenColumns, note: Note) -> None:
        self.table, self._by_hand, self._note = table, by_hand, note
        self.stuck: list[int] = []  # team columns that say the same on every row, beside ones that do not
        self._refuse_unknown_names()
        self.roles = header_roles(table.header, by_hand)
        self._settle_teams()
        self._settle_dates()
        self._settle_goals()
        self._settle_stage()
        self._settle_endings()
        self.roles = {role: indexes for role, indexes in self.roles.items() if indexes}

    def __contains__(self, role: str) -> bool:
        return bool(self.roles.get(role))

    def first(self, role: str) -> int | None:
        return self.roles[role][0] if role in self else None

    def label(self, index: int) -> str:
        name = self.table.header[index]
        return quoted(name) if name and self.table.header.count(name) == 1 else f"column {index + 1}"

    def values(self, index: int) -> Counter[str]:
        """How often each value comes, in rows from all through the table. Blanks are left out."""
        return self._samples[index]

    @cached_property
    def _samples(self) -> list[Counter[str]]:
        rows = self.table.rows[:: len(self.table.rows) // _SAMPLE_ROWS + 1]
        rows = [row for row in rows if len(row) - row.count("") > 2] or rows
        counts = [Counter(column) for column in zip(*rows, strict=True)] or [Counter() for _ in self.table.header]
        return [Counter({cell: count for cell, count in each.items() if not is_blank(cell)}) for each in counts]

    def mostly(self, index: int, fits: Callable[[str], object], share: float = 0.5) -> bool:
        values = self.values(index)
        common = values.most_common(200)
        return bool(values) and sum(count for cell, count in common if fits(cell)) >= share * sum(dict(common).values())

    def _free(self) -> list[int]:
        used = {index for indexes in self.roles.values() for index in indexes}
        return [index for index in range(len(self.table.header)) if index not in used]

    def _keep(self, role: str, fits: Callable[[int], bool]) -> None:
        if role not in self._by_hand:
            self.roles[role] = [index for index in self.roles.get(role, ()) if fits(index)]

    def _refuse_unknown_names(self) -> None:
        for role, name in self._by_hand.items():
            if name and position(self.table.header, name) is None:
                raise IngestError(
                    f"{self.table.name} has no column {quoted(name)} for {role}; it has "
                    f"{headers_shown(self.table.header)}. Give --columns a header, or a column's number."
                )

    def _settle_teams(self) -> None:
        if "visitor" in self and "home" in self:
            self._settle_winner()
            for role in ("team", "opponent", "matchup", "home_or_away"):
                self.roles.pop(role, None)
        else:
            self.roles.pop("visitor", None)
            self.roles.pop("home", None)
            self._settle_other_shapes()
        for role in ("visitor", "home", "team", "opponent"):
            named = [index for index in self.roles.get(role, ()) if not self.mostly(index, _is_number)]
            varied = [index for index in named if len(self.values(index)) > 1]
            if varied and len(self.table.rows) >= _FEW_ROWS:
                self.stuck += [index for index in named if len(self.values(index)) == 1]
            self.roles[role] = [index for index in named if index not in self.stuck] or self.roles.get(role, [])[:1]

    def _settle_winner(self) -> None:
        """Decide whether to use a winner's column. Beside visitor and home, only winner's and loser's goals need it."""
        header = self.table.header
        winners = [index for index in self.roles.get("team", ()) if names_the_winner(header[index])]
        has_sides_goals = "visitor_goals" in self and "home_goals" in self
        self.roles["winner"] = [] if has_sides_goals else winners[:1]
        if not ("winner" in self and any(names_the_winner(header[i]) for i in self.roles.get("goals_for", ()))):
            self.roles["goals_for"] = self.roles["goals_against"] = []

    def _settle_other_shapes(self) -> None:
        self._keep("matchup", lambda index: self.mostly(index, phrases.matchup))
        if "opponent" in self:
            self.roles.pop("matchup", None)
        elif "matchup" not in self and "home_or_away" not in self:
            self.roles["matchup"] = [index for index in self._free() if self.mostly(index, phrases.matchup, 0.9)][:1]
        if "matchup" not in self and "home_or_away" not in self:
            named = [i for i in self._free() if self.mostly(i, lambda cell: phrases.at_home(cell) is not None, 0.9)]
            self.roles["home_or_away"] = [
                index for index in named if header_key(self.table.header[index]) == "home" or not self._is_flag(index)
            ][:1]

    def _settle_dates(self) -> None:
        """Choose the date column. A time with a zone beats a bare date, which may itself be the UTC one."""
        if "date" in self._by_hand:
            return
        words = {index: header_key(self.table.header[index]) for index in self._free()}
        free = [index for index, word in words.items() if not _OTHER_DATES.search(word)]
        likely = [index for index in free if _DATE_WORDS.search(words[index]) and self.mostly(index, date_parts)]
        found = [*self.roles.get("date", ()), *likely] or [i for i in free if self.mostly(i, is_surely_date)][:1]
        zoned = [index for index in found if self.mostly(index, _is_zoned) and self.mostly(index, _is_timed, 1e-9)]
        self.roles["date"] = (zoned[:1] + [index for index in found if index not in zoned[:1]])[:2]

    def _settle_goals(self) -> None:
        bare = self.roles.pop("goals", [])
        whole_scores = [index for index in bare if len(bare) == 1 or self.mostly(index, _is_score)]
        self.roles["score"] = [*self.roles.get("score", ()), *whole_scores]
        words = [index for index in self.roles["score"] if not self.mostly(index, _is_number)]
        self._keep("score", lambda index: self.mostly(index, _is_score, 0.01))
        verdicts = [index for index in words if index not in self.roles["score"] and self.mostly(index, status)]
        self.roles.setdefault("notes", []).extend(verdicts)
        for side in ("visitor", "home"):
            points = self.roles.pop(f"{side}_points", [])
            self.roles[f"{side}_goals"] = (self.roles.get(f"{side}_goals") or ([] if bare else points))[:1]
        numbers = [index for index in bare if index not in self.roles["score"]]
        if len(bare) > 1 and any(index in self.roles["score"] for index in bare):
            numbers = []  # beside a whole score, `Pts` is the standings
        if "visitor" in self:
            self._pair_goals(numbers, ("visitor", "home"), ("visitor_goals", "home_goals"))
        elif "opponent" in self and "team" in self and len(numbers) > 1:
            self._pair_goals(numbers, ("team", "opponent"), ("goals_for", "goals_against"))
        elif "goals_for" not in self:
            self.roles["goals_for"] = numbers[:1]
        if "visitor" in self:
            self._check_goals(words)

    def _pair_goals(self, bare: list[int], teams: tuple[str, str], goals: tuple[str, str]) -> None:
        """Give each team its goals column. Two that are both called `G` come in the order of their teams."""
        sides = sorted(zip(teams, goals, strict=True), key=lambda side: self.roles[side[0]][0])
        wanted = [role for _, role in sides if role not in self and role not in self._by_hand]
        if len(bare) > len(wanted) > 0:
            first_name = header_key(self.table.header[bare[0]]).rstrip("0123456789")
            bare = [index for index in bare if header_key(self.table.header[index]).startswith(first_name)]
        if len(bare) == len(wanted):
            self.roles.update({role: [index] for role, index in zip(wanted, bare, strict=True)})

    def _check_goals(self, worded_scores: list[int]) -> None:
        sides = [role for role in ("visitor_goals", "home_goals") if role in self]
        if len(sides) == 2:
            self.roles["winner"] = self.roles["goals_for"] = self.roles["goals_against"] = []
        if len(sides) == 2 or ("goals_for" in self and "goals_against" in self):
            self.roles.setdefault("notes", []).extend(self.roles.pop("score"))
            return
        if "score" in self or any(role in self._by_hand and not self._by_hand[role] for role in _SCORE_ROLES):
            self.roles["visitor_goals"] = self.roles["home_goals"] = []
            return
        remedy = "Name the goals with --columns visitor_goals=...,home_goals=..."
        if sides:
            raise IngestError(f"{self.table.name} has goals for only one team ({sides[0]}). {remedy}")
        if mangled := [index for index in worded_scores if self.mostly(index, is_surely_date)]:
            self.roles["score"] = mangled[:1]  # each row will say what a spreadsheet has done to it
        elif maybe := [index for index in self._free() if self._may_hold_goals(index, worded_scores)]:
            shown = ", ".join(map(self.label, maybe[:4]))
            self._note(f"no scores were found, though {shown} may hold them. {remedy}")

    def _may_hold_goals(self, index: int, worded_scores: list[int]) -> bool:
        if index in worded_scores:
            return self.mostly(index, re.compile("[0-9]").search)
        return self.mostly(index, _could_be_goals, 0.95) and len(self.values(index)) > 2

    def _settle_stage(self) -> None:
        types = self.roles.get("stage", [])
        self._keep("stage", lambda index: self.mostly(index, kind) and not self._marks_overtime(index))
        self.roles.setdefault("status", []).extend(i for i in types if self._marks_overtime(i))
        self._keep("neutral", self._is_flag)

    def _settle_endings(self) -> None:
        states = self.roles.get("status", [])
        codes = [index for index in states if header_key(self.table.header[index]) == "gamestate"]
        self.roles.setdefault("state_code", []).extend(i for i in codes if self.mostly(i, _is_number))
        self._keep("status", lambda index: self.mostly(index, status))
        endings = self.roles.setdefault("decided_in", [])
        for index in [index for index in endings if self.values(index) and self._is_flag(index)]:
            endings.remove(index)
            self.roles.setdefault("overtime", []).append(index)
        self._keep("decided_in", lambda i: self.mostly(i, status) or not self.values(i) or "decided" in self._word(i))
        endings = self.roles["decided_in"]
        for role in ("overtime", "shootout"):
            endings += [index for index in self.roles.get(role, ()) if not self._is_count(index)]
            self._keep(role, self._is_count)
        self._keep("period", lambda index: self.mostly(index, lambda cell: 3 <= (number(cell) or 0) <= 12))
        self._keep("minutes", lambda index: self.mostly(index, _is_game_length))
        if "decided_in" not in self._by_hand:
            free = [index for index in self._free() if not self._is_constant(index)]
            endings += [index for index in free if self._marks_overtime(index) or self._is_mark_column(index)]

    def _word(self, index: int) -> str:
        return header_key(self.table.header[index])

    def _is_constant(self, index: int) -> bool:
        """Whether a column holds one value, like `T.B` in Tampa Bay's log, which is also French for a shootout."""
        rows = self.table.rows
        return len(rows) >= _FEW_ROWS and bool(self.values(index)) and all(row[index] == rows[0][index] for row in rows)

    def _is_flag(self, index: int) -> bool:
        return not self.values(index) or self.mostly(index, lambda cell: as_bool(cell) is not None)

    def _is_count(self, index: int) -> bool:
        return self._is_flag(index) or self.mostly(index, _is_number)

    def _marks_overtime(self, index: int) -> bool:
        return self.mostly(index, status, 0.8) and self.mostly(index, _is_overtime_mark, 1e-9)

    def _is_mark_column(self, index: int) -> bool:
        """Whether it holds OT and SO marks. Hockey-Reference's has no name, follows the goals, and may be empty."""
        header, goals = self.table.header, self.roles.get("home_goals", []) + self.roles.get("goals_against", [])
        inside = any(header[:index]) and any(header[index + 1 :])
        beside = index - 1 in goals or index + 1 in goals
        fits = self.mostly(index, _is_overtime_mark) or (inside and not self.values(index))
        return is_unnamed(header[index]) and beside and fits


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _could_be_goals(cell: str) -> bool:
    return number(cell) in range(20) or (_is_score(cell) and ":" not in cell)


def _is_score(cell: str) -> bool:
    return (found := phrases.score(cell)) is not None and found.goals is not None


def _is_overtime_mark(cell: str) -> bool:
    return (found := status(cell)) is not None and found.ending in ("overtime", "shootout")


def _is_game_length(cell: str) -> bool:
    return re.fullmatch(r"[0-9][0-9:., ]*", cell) is not None and not re.fullmatch(r"[0-9](:.*)?", cell)


def _is_zoned(cell: str) -> bool:
    return (found := date_parts(cell)) is not None and found.offset is not None


def _is_timed(cell: str) -> bool:
    return (found := date_parts(cell)) is not None and bool(found.minutes)
