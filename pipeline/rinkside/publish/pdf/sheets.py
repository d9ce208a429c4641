"""The pages to write on: the schedule, scoresheets and the standings sheet."""

import datetime as dt
from itertools import groupby

from rinkside.games.engines import ENGINES
from rinkside.league.results import Game
from rinkside.league.rule_words import describe_points, describe_ranking
from rinkside.league.rules import Rules
from rinkside.league.standings.columns import TableColumn, table_columns
from rinkside.publish.pdf.contents import Contents, Data, palette
from rinkside.publish.pdf.engines import pages_for

GENERATED = "This schedule is generated, not the real one."
# Spelt out, as the locale's names would not match the rest of the page.
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def schedule(contents: Contents) -> Data:
    games = contents.schedule
    sentences = [
        (contents.generated, GENERATED),
        (True, f"{len(games):,} games, visitor first. Write each team's goals in its box."),
        (any(map(_endings, games)), "Circle the mark of a game that goes past regulation."),
        (any(game.neutral for game in games), "A game marked “v” is on neutral ice."),
    ]
    days = groupby(enumerate(games, 1), key=lambda numbered: numbered[1].date)
    return {
        "title": "Schedule (generated)" if contents.generated else "Schedule",
        "lead": " ".join(sentence for applies, sentence in sentences if applies),
        "teams": sorted(contents.rules.names.items()),
        "days": [{"date": _day(day), "games": [_row(*game) for game in numbered]} for day, numbered in days],
    }


def _row(number: int, game: Game) -> Data:
    return {
        "number": number,
        "visitor": game.visitor,
        "home": game.home,
        "neutral": game.neutral,
        "endings": _endings(game),
    }


def _endings(game: Game) -> str:
    if game.result and game.result.ruling == "forfeit":
        return f"{game.winner} by forfeit"
    possible = {"OT": game.overtime.format != "none", "SO": game.overtime.shootout}
    return " ".join(mark for mark, can_happen in possible.items() if can_happen)


def _day(day: dt.date) -> str:
    return f"{_DAYS[day.weekday()]} {day.day} {_MONTHS[day.month - 1]} {day.year}"


def scoresheets(contents: Contents) -> Data:
    return {"columns": ENGINES[contents.engine].sheet_columns, "lead": pages_for(contents.engine).sheet_lead}


def standings(contents: Contents) -> Data:
    rules = contents.rules
    outcomes = _outcomes(rules)
    groups = rules.divisions or rules.conferences or {"League": list(rules.by_code)}
    grouped = {code for members in groups.values() for code in members}
    if others := [code for code in rules.by_code if code not in grouped]:
        groups["Other teams"] = others
    halves = [", first half", ", second half"] if rules.first_half_ends else [""]
    return {
        "lead": " ".join(["Points:", describe_points(rules.points, rules.overtime), *describe_ranking(rules)]),
        "tallies": list(outcomes.values()),
        "columns": ["GP", *outcomes, "PTS", *_tiebreak_columns(rules), "GF", "GA", "Rank"],
        "tables": [
            {
                "name": name + half,
                "teams": [
                    {"name": team.name, "colors": palette(team)} for team in contents.teams if team.code in codes
                ],
            }
            for half in halves
            for name, codes in groups.items()
        ],
    }


def _outcomes(rules: Rules) -> dict[str, str]:
    """Each column of a team's record, and the heading of the space to tally it in."""
    return {column.title: column.meaning for column in _columns(rules) if column.title in ("W", "L", "T", "OTL")}


def _tiebreak_columns(rules: Rules) -> list[str]:
    return [column.title for column in _columns(rules) if column.title in ("PCT", "RW", "ROW")]


def _columns(rules: Rules) -> list[TableColumn]:
    return table_columns(rules.tiebreaks, rules.points, ties=rules.overtime.allows_ties)
