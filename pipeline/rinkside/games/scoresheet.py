"""A game's scoresheet as text: a header and a row for each team, with every die."""

from rinkside.games import fastscore, simple
from rinkside.games.engines import Scoresheet
from rinkside.words import signed

SIMPLE_COLUMNS = ("Team", "Roll", "Opp Def", "Hist Mod", "Roll Total", "Base Score", "H-Ice", "Reg Score", "OT", "SO")
FASTSCORE_COLUMNS = ("Team", "Rating", "1st", "2nd", "3rd", "Reg Score", "OT", "SO")
SIMPLE_LEGEND = "3≤4 is a roll that made its target, 6>4 one that missed. H marks an H-Ice roll."
FASTSCORE_LEGEND = "51:2 is a roll of 51 for two goals."


def sheet_rows(sheet: Scoresheet, visitor: str, home: str) -> list[list[str]]:
    """The header, the visitor's row and the home team's."""
    if isinstance(sheet, simple.SimpleSheet):
        rows = [_simple_row(sheet, at_home=False), _simple_row(sheet, at_home=True)]
        return [list(SIMPLE_COLUMNS), [visitor, *rows[0]], [home, *rows[1]]]
    return [list(FASTSCORE_COLUMNS), [visitor, *_fastscore_row(sheet.visitor)], [home, *_fastscore_row(sheet.home)]]


def legend(sheet: Scoresheet) -> str:
    return SIMPLE_LEGEND if isinstance(sheet, simple.SimpleSheet) else FASTSCORE_LEGEND


def _simple_row(sheet: simple.SimpleSheet, *, at_home: bool) -> list[str]:
    line = sheet.home if at_home else sheet.visitor

    def tries(phase: str) -> str:
        passes = [one for one in sheet.passes if one.phase == phase]
        if not at_home:
            return ", ".join(_check(one.visitor) for one in passes)
        return ", ".join(_check(one.home) + (f" H{_check(one.home_ice)}" if one.home_ice else "") for one in passes)

    return [
        ", ".join(map(str, line.rolls)),
        signed(line.opponent_defense),
        signed(line.modifier),
        ", ".join(map(str, line.totals)),
        str(line.base_score),
        ", ".join(map(_check, line.home_ice)),
        str(line.regulation_score),
        tries("overtime"),
        tries("shootout"),
    ]


def _fastscore_row(line: fastscore.Line) -> list[str]:
    periods = [_turn(turn) for turn in line.periods]
    return [
        str(line.rating),
        *periods,
        *[""] * (fastscore.PERIODS - len(periods)),
        str(line.regulation_score),
        ", ".join(map(_turn, line.overtime)),
        ", ".join(map(_turn, line.shootout)),
    ]


def _check(check: simple.Check) -> str:
    return f"{check.roll}{'≤' if check.made else '>'}{check.target}"


def _turn(turn: fastscore.Turn) -> str:
    return f"{'/'.join(map(str, turn.rolls))}:{turn.goals}"
