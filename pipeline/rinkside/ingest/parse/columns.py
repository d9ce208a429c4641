"""Settles which column plays which part: by its header, checked against what is in it."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

from rinkside.errors import IngestError
from rinkside.ingest.cells import as_bool, header_key, is_blank, number
from rinkside.ingest.dates import date_parts, is_surely_date
from rinkside.ingest.faults import Note, quoted
from rinkside.ingest.open.tables import Cells, Table, headers_shown
from rinkside.ingest.parse import phrases
from rinkside.ingest.parse.headers import (
    ChosenColumns,
    header_roles,
    is_numbered_team,
    is_unnamed,
    names_the_winner,
    position,
    twin_teams,
)
from rinkside.ingest.parse.meanings import UPSET, flag_status, is_overtime_mark, kind, status, sure_kind

_SAMPLE_ROWS = 3000
_FEW_ROWS = 5
NAME_THE_GOALS = "Name the goals with --columns visitor_goals=...,home_goals=..."
_PLAYED = re.compile(r"(is|was|has|status|statustype)?(game)?(played|ended|finished|final|completed?|started)")
SCORE_ROLES = ("score", "visitor_goals", "home_goals")
_DATE_WORDS = re.compile(r"date|time|start|day|when|kickoff|puckdrop")
_OTHER_DATES = re.compile(r"updated|created|modified|scraped|fetched|birth|original|next|prev|last|ice|export")


class Columns:
    """A table's columns by role. A team may have several (a code and a name); so may the ending."""

    def __init__(self, table: Table, by_hand: ChosenColumns, note: Note) -> None:
        self.table, self.by_hand, self._note = table, by_hand, note
        self.stuck: list[int] = []  # team columns that say the same on every row, beside ones that do not
        self.team_ids: dict[str, int] = {}  # a team's role -> the column of numbers beside its names
        self._words: dict[int, set[str]] = {}
        self._refuse_unknown_names()
        self.roles = header_roles(table.header, by_hand)
        self._settle_teams()
        self._settle_dates()
        self._settle_goals()
        self._settle_stage()
        self._settle_states()
        self._settle_endings()
        self._settle_remarks()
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
    def sample(self) -> list[Cells]:
        """Rows from all through the table."""
        rows = self.table.rows[:: len(self.table.rows) // _SAMPLE_ROWS + 1]
        return [row for row in rows if len(row) - row.count("") > 2] or rows

    @cached_property
    def _samples(self) -> list[Counter[str]]:
        counts = [Counter(column) for column in zip(*self.sample, strict=True)] or [
            Counter() for _ in self.table.header
        ]
        return [Counter({cell: count for cell, count in each.items() if not is_blank(cell)}) for each in counts]

    def mostly(self, index: int, fits: Callable[[str], object], share: float = 0.5) -> bool:
        values = self.values(index)
        common = values.most_common(200)
        return bool(values) and sum(count for cell, count in common if fits(cell)) >= share * sum(dict(common).values())

    def free(self) -> list[int]:
        used = {index for indexes in self.roles.values() for index in indexes}
        return [index for index in range(len(self.table.header)) if index not in used]

    def _keep(self, role: str, fits: Callable[[int], bool]) -> None:
        if role not in self.by_hand:
            self.roles[role] = [index for index in self.roles.get(role, ()) if fits(index)]

    def _refuse_unknown_names(self) -> None:
        for role, name in self.by_hand.items():
            if name and position(self.table.header, name) is None:
                raise IngestError(
                    f"{self.table.name} has no column {quoted(name)} for {role}; it has "
                    f"{headers_shown(self.table.header)}. Give --columns a header, or a column's number."
                )

    def _settle_teams(self) -> None:
        if "visitor" not in self and "home" not in self and (twins := twin_teams(self.table.header, self.roles)):
            self.roles["visitor"], self.roles["home"] = twins[:1], twins[1:]
            self._note(f"{self.label(twins[0])} is taken as the visitor. --columns can say otherwise.")
        if "visitor" in self and "home" in self:
            self._settle_winner()
            if "home" not in self.by_hand and is_numbered_team(self.table.header[self.roles["home"][0]]):
                home = min(self.roles["home"], key=lambda index: self.mostly(index, _is_identifier))
                self._note(f"{self.label(home)} is taken as the home team. --columns can say otherwise.")
            for role in ("team", "opponent", "matchup", "home_or_away"):
                self.roles.pop(role, None)
        else:
            self.roles.pop("visitor", None)
            self.roles.pop("home", None)
            self._settle_other_shapes()
        for role in ("visitor", "home", "team", "opponent"):
            named = [index for index in self.roles.get(role, ()) if not self.mostly(index, _is_identifier)]
            if named and (numbered := [index for index in self.roles[role] if self.mostly(index, _is_number)]):
                self.team_ids[role] = numbered[0]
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
        self.roles["shootout_winner"] = winners[:1] if has_sides_goals else []
        if len(both := self.roles.get("goals_for", [])) == 2 and header[both[0]] == header[both[1]]:
            self.roles["goals"] = both
        if not ("winner" in self and any(names_the_winner(header[i]) for i in self.roles.get("goals_for", ()))):
            self.roles["goals_for"] = self.roles["goals_against"] = []

    def _settle_other_shapes(self) -> None:
        self._keep("matchup", lambda index: self.mostly(index, phrases.matchup))
        if "opponent" in self:
            self.roles.pop("matchup", None)
        elif "matchup" not in self and "home_or_away" not in self:
            self.roles["matchup"] = [index for index in self.free() if self.mostly(index, phrases.matchup, 0.9)][:1]
        if "matchup" not in self and "home_or_away" not in self:
            named = [i for i in self.free() if self.mostly(i, _is_venue, 0.9)]
            self.roles["home_or_away"] = [
                index for index in named if header_key(self.table.header[index]) == "home" or not self._is_flag(index)
            ][:1]
        if "opponent" not in self and "matchup" not in self and "team" in self:  # an id may be the team's
            self._keep("id", lambda index: len(set(self.table.column(index))) > len(self.values(self.roles["team"][0])))

    def _settle_dates(self) -> None:
        times = [index for index in self.roles.pop("time", ()) if self.mostly(index, _is_clock)]
        if "date" not in self.by_hand:
            self._find_dates()
        dates = self.roles.get("date", [])
        self.roles["time"] = [index for index in times if index not in dates][:1]
        if not any(self.mostly(index, date_parts) for index in dates):
            words = {index: self._word(index) for index in self.free()}
            days = [*dates, *(i for i, word in words.items() if re.fullmatch("(game)?day(number|num|no)?", word))]
            self.roles["day"] = [index for index in days if self._counts_days(index) and "month" not in words.values()][
                :1
            ]
            self.roles["date"] = self.roles["day"] or dates

    def _find_dates(self) -> None:
        """A time with a zone beats a bare date, which may itself be the UTC one."""
        words = {index: self._word(index) for index in self.free()}
        free = [index for index, word in words.items() if not _OTHER_DATES.search(word)]
        likely = [index for index in free if _DATE_WORDS.search(words[index]) and self.mostly(index, date_parts)]
        likely.sort(key=lambda index: self.mostly(index, _is_number))  # 3600 seconds of play is a date too, to Excel
        found = [*self.roles.get("date", ()), *likely] or [i for i in free if self.mostly(i, is_surely_date)][:1]
        zoned = [index for index in found if self.mostly(index, _is_zoned) and self.mostly(index, _is_timed, 1e-9)]
        zoned = [index for index in zoned if self._is_same_day(index, found[0])]
        self.roles["date"] = (zoned[:1] + [index for index in found if index not in zoned[:1]])[:2]

    def _is_same_day(self, index: int, other: int) -> bool:
        """Whether two columns date the same thing, give or take the day that a time zone adds."""
        pairs = [(date_parts(row[index]), date_parts(row[other])) for row in self.sample[:50]]
        fits = [
            {one.parts[1], one.parts[2]} <= set(two.parts) or {one.parts[1], one.parts[2] - 1} <= set(two.parts)
            for one, two in pairs
            if one and two and one.order == "ymd" and one.parts[2] > 1
        ]
        return 2 * sum(fits) >= len(fits)

    def _counts_days(self, index: int) -> bool:
        """Whether it numbers the days of a season. A betting archive's `101` is 1 January, but it has no `15`."""
        fits = self.mostly(index, lambda cell: number(cell) in range(1, 367), 0.95)
        return fits and self.mostly(index, lambda cell: number(cell) in range(100), 1e-9)

    def _settle_goals(self) -> None:
        bare = self.roles.pop("goals", [])
        whole_scores = [index for index in bare if len(bare) == 1 or self.mostly(index, _is_score)]
        self.roles["score"] = [*self.roles.get("score", ()), *([] if "score" in self.by_hand else whole_scores)]
        words = [index for index in self.roles["score"] if not self.mostly(index, _is_number)]
        self._refuse_times(words)
        self._keep("score", lambda index: self.mostly(index, _is_score, 0.01))
        verdicts = [index for index in words if index not in self.roles["score"] and self.mostly(index, status)]
        self.roles.setdefault("notes", []).extend(verdicts)
        for side in ("visitor", "home"):
            points = self.roles.pop(f"{side}_points", [])
            self.roles[f"{side}_goals"] = self.roles.get(f"{side}_goals") or ([] if bare else points)
        for role in ("visitor_goals", "home_goals", "goals_for", "goals_against"):
            self.roles[role] = sorted(self.roles.get(role, ()), key=self._doubt_of_goals)[:1]
        numbers = [index for index in bare if index not in self.roles["score"]]
        if len(bare) > 1 and any(index in self.roles["score"] for index in bare):
            numbers = []  # beside a whole score, `Pts` is the standings
        if "visitor" in self:
            numbers = numbers or self._unnamed_goals()
            self._pair_goals(numbers, ("visitor", "home"), ("visitor_goals", "home_goals"))
        elif "opponent" in self and "team" in self and len(numbers) > 1:
            self._pair_goals(numbers, ("team", "opponent"), ("goals_for", "goals_against"))
        elif "goals_for" not in self:
            self.roles["goals_for"] = numbers[:1]
        if "visitor" in self:
            self._check_goals(words)

    def _unnamed_goals(self) -> list[int]:
        """Where no header names the goals, the small numbers with no header that follow each team."""
        if any(role in self or role in self.by_hand for role in (*SCORE_ROLES, "goals_for")):
            return []
        after = sorted(max(self.roles[side]) + 1 for side in ("visitor", "home"))
        free = [index for index in self.free() if index in after and is_unnamed(self.table.header[index])]
        if len(free) < 2 or not all(self.mostly(index, lambda cell: number(cell) in range(20), 0.9) for index in free):
            return []
        self._note(f"{' and '.join(map(self.label, free))} are taken as the goals. --columns can say otherwise.")
        return free

    def _doubt_of_goals(self, index: int) -> tuple[bool, bool]:
        """Beside a final score, a plain one is that after sixty minutes."""
        return not self.values(index), "final" not in self._word(index)

    def _refuse_times(self, scores: list[int]) -> None:
        for index in scores if not ("visitor_goals" in self and "home_goals" in self) else ():
            if mangled := next(filter(phrases.is_score_made_a_time, self.values(index)), None):
                line = self.table.lines[self.table.column(index).index(mangled)]
                raise IngestError(
                    f"{self.table.place(line)}: the score is {quoted(mangled)}. A spreadsheet has made times of the "
                    f"scores in {self.label(index)}. Set the column to text and write them like 3-2, or read only "
                    "the fixtures with --columns score="
                )

    def _pair_goals(self, bare: list[int], teams: tuple[str, str], goals: tuple[str, str]) -> None:
        """Give each team its goals column. Two that are both called `G` come in the order of their teams."""
        sides = sorted(zip(teams, goals, strict=True), key=lambda side: self.roles[side[0]][0])
        wanted = [role for _, role in sides if role not in self and role not in self.by_hand]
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
        if "score" in self or any(role in self.by_hand and not self.by_hand[role] for role in SCORE_ROLES):
            self.roles["visitor_goals"] = self.roles["home_goals"] = []
            return
        if sides:
            raise IngestError(f"{self.table.name} has goals for only one team ({sides[0]}). {NAME_THE_GOALS}")
        if mangled := [index for index in worded_scores if self.mostly(index, is_surely_date)]:
            self.roles["score"] = mangled[:1]  # each row will say what a spreadsheet has done to it

    def _settle_stage(self) -> None:
        types = self.roles.get("stage", [])
        self._keep("stage", lambda index: self._tells_kinds(index) and not self._marks_overtime(index))
        self.roles.setdefault("status", []).extend(i for i in types if self._marks_overtime(i))
        self._keep("neutral", self._is_flag)
        self._keep("exhibition", self._is_flag)
        self.roles["link"] = [index for index in self.free() if self._tells_at_from_versus(index)][:1]
        if "stage" not in self.by_hand:
            others = [*self.free(), *self.roles.get("notes", ()), *self.roles.get("season", ())]
            self.roles["event"] = [index for index in others if any(map(sure_kind, self._distinct(index)))]

    def _tells_kinds(self, index: int) -> bool:
        """Whether it holds types of game. Numbers do only if they are the NHL's, where 2 and 3 are the real games."""
        if self.mostly(index, _is_number):
            is_the_nhls = self._word(index).startswith("gametype") or {2, 3} & set(map(number, self.values(index)))
            return bool(is_the_nhls) and self.mostly(index, kind)
        return self.mostly(index, kind) or self.mostly(index, sure_kind, 1e-9)

    def _tells_at_from_versus(self, index: int) -> bool:
        """Whether it is the word between two teams, in a list that keeps `vs.` for neutral ice."""
        words = {header_key(cell) for cell in self.values(index)}
        return "visitor" in self and "vs" in words and len(words) > 1 and words <= {"@", "at", "vs"}

    def _settle_states(self) -> None:
        """Find the flags that say whether a game was played, or what became of it."""
        named = [*self.free(), *self.roles.get("decided_in", ()), *self.roles.get("notes", ())]
        flags = [index for index in named if index not in self._chosen and self.values(index)]
        self.roles["played"] = [i for i in flags if _PLAYED.fullmatch(self._word(i)) and self._is_flag(i)]
        self.roles["upset"] = [index for index in flags if flag_status(self.table.header[index])]
        for role in ("decided_in", "notes"):
            self._keep(role, lambda index: index not in self.roles["played"])

    def _settle_remarks(self) -> None:
        """Read any other column, whatever its header, that says of a game that it did not go as planned."""
        others = [*self.free(), *(index for role in ("time", "event") for index in self.roles.get(role, ()))]
        self.roles["remarks"] = [index for index in others if UPSET.search("\n".join(self._distinct(index)).lower())]

    def _distinct(self, index: int) -> set[str]:
        """A column's values that have words. Marks of rare games are looked for in every row, not in the sample."""
        if index not in self._words:
            cells = set(map(itemgetter(index), self.table.rows))
            self._words[index] = {cell for cell in cells if cell.lower() != cell.upper() and not phrases.is_link(cell)}
        return self._words[index]

    @cached_property
    def _chosen(self) -> set[int | None]:
        return {position(self.table.header, name) for name in self.by_hand.values()}

    def is_by_hand(self, role: str) -> bool:
        return role in self.by_hand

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
        if "decided_in" not in self.by_hand:
            free = [index for index in self.free() if not self._is_constant(index)]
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
        return not self.values(index) or self.mostly(index, lambda cell: phrases.extra_periods(cell) is not None)

    def _marks_overtime(self, index: int) -> bool:
        return self.mostly(index, status, 0.8) and self.mostly(index, is_overtime_mark, 1e-9)

    def _is_mark_column(self, index: int) -> bool:
        """Whether it holds OT and SO marks. Hockey-Reference's has no name, follows the goals, and may be empty."""
        header, goals = self.table.header, self.roles.get("home_goals", []) + self.roles.get("goals_against", [])
        inside = any(header[:index]) and any(header[index + 1 :])
        beside = index - 1 in goals or index + 1 in goals
        fits = self.mostly(index, is_overtime_mark) or (inside and not self.values(index))
        return is_unnamed(header[index]) and beside and fits


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _is_identifier(cell: str) -> bool:
    """Whether it is for a program: a number, a link, or a key such as `168:hifk`."""
    return _is_number(cell) or phrases.is_link(cell) or re.fullmatch(r"[0-9]+:\S+", cell) is not None


def _is_venue(cell: str) -> bool:
    return phrases.at_home(cell) is not None or phrases.is_neutral_site(cell)


def _is_clock(cell: str) -> bool:
    return re.match(r"[0-9]{1,2}([:.][0-9]{2}| ?[ap]m)", cell, re.IGNORECASE) is not None


def _is_score(cell: str) -> bool:
    return (found := phrases.score(cell)) is not None and found.goals is not None


def _is_game_length(cell: str) -> bool:
    return re.fullmatch(r"[0-9][0-9:., ]*", cell) is not None and not re.fullmatch(r"[0-9](:.*)?", cell)


def _is_zoned(cell: str) -> bool:
    return (found := date_parts(cell)) is not None and found.offset is not None


def _is_timed(cell: str) -> bool:
    return (found := date_parts(cell)) is not None and bool(found.minutes)
