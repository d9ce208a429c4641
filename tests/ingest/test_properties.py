import csv
import datetime as dt
import io
import json
import random
from contextlib import suppress

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rinkside.errors import RinksideError
from rinkside.ingest.card_files import read_cards_or_totals
from rinkside.ingest.results_files import read_results_file
from rinkside.league.eras.files import built_in_rules
from rinkside.league.seasons import Season
from rinkside.league.teams import find_team
from tests.ingest.reading import read, write
from tests.ingest.test_layouts import COLUMNS, LAYOUTS, RECORDS, ROWS
from tests.ingest.test_small_files import FASTSCORE, SIMPLE, TOTALS

RULES = built_in_rules(Season("nhl", 2021))
HEADERS = [
    ("date", "visitor", "visitor_goals", "home", "home_goals", "decided_in"),
    ("Date", "Visitor", "G", "Home", "G", "OT"),
    ("gameDate", "awayTeam", "awayTeamScore", "homeTeam", "homeTeamScore", "lastPeriodType"),
    ("Game Date", "Road Team", "Road Goals", "Home Team", "Home Goals", "Finish"),
]
DATES = ["%Y-%m-%d", "%m/%d/%Y", "%d.%m.%y", "%d-%b-%y", "%A, %B %d, %Y", "%Y%m%d", "serial", "utc"]
MARKS = [("", "OT", "SO"), ("regulation", "overtime", "shootout"), ("Final", "Final/OT", "Final/SO")]
TEAMS = [team for team in RULES.teams if team.city != "New York"]


@st.composite
def schedules(draw):
    """It starts after the 12th of a month, so that its dates can go only one way round."""
    games = []
    for day in sorted({0, *draw(st.sets(st.integers(0, 120), max_size=12))}):
        visitor, home = draw(st.lists(st.sampled_from(TEAMS), min_size=2, max_size=2, unique=True))
        ending, low = draw(st.integers(0, 2)), draw(st.integers(0, 6))
        goals = draw(st.permutations([low, low + (1 if ending else draw(st.integers(1, 4)))]))
        played = not day or draw(st.integers(0, 5)) > 0
        games.append((dt.date(2021, 10, 13) + dt.timedelta(day), visitor, home, goals if played else None, ending))
    return games


def date_text(day, style):
    if style == "utc":
        return f"{day + dt.timedelta(1)}T02:30:00Z"
    return str((day - dt.date(1899, 12, 30)).days) if style == "serial" else day.strftime(style)


@settings(max_examples=100)
@given(schedules(), st.data())
def test_a_schedule_written_in_any_dialect_reads_back_the_same(games, data):
    def choose(*choices):
        return data.draw(st.sampled_from(choices))

    dates, marks, point = choose(*DATES), choose(*MARKS), choose("", ".0")
    naming, case = choose("code", "name", "city", "nickname"), choose(str, str.upper, str.lower)
    order = choose((0, 1, 2, 3, 4, 5), (0, 3, 4, 1, 2, 5), (1, 3, 2, 4, 5, 0), (5, 4, 3, 2, 1, 0))
    rows = [choose(*HEADERS)]
    for day, visitor, home, goals, ending in data.draw(st.permutations(games)):
        scores = [f"{count}{point}" for count in goals] if goals else ["", ""]
        names = [getattr(team, naming).replace("Montreal", "Montréal") for team in (visitor, home)]
        rows.append((date_text(day, dates), names[0], scores[0], names[1], scores[1], marks[ending] if goals else ""))
    rows = [[case(row[index]) for index in order] for row in rows]
    if choose(False, True):
        rows = [[number or "", *row] for number, row in enumerate(rows)]
    rows.insert(data.draw(st.integers(1, len(rows))), choose([], rows[0], [""] * 6))
    text = io.StringIO()
    dialect = {"delimiter": choose(*",;\t|"), "lineterminator": choose("\n", "\r\n", "\r")}
    writer = csv.writer(text, quoting=choose(csv.QUOTE_MINIMAL, csv.QUOTE_ALL), **dialect)
    writer.writerows([*choose([], [["My season, week by week"], []]), *rows, *choose([], [[], ["Source: my notes"]])])
    encoded = text.getvalue().encode(choose("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"))

    tells_endings = marks[0] != "Final" or any(ending for *_, goals, ending in games if goals)
    found = [game if tells_endings else game.removesuffix(" (ending unknown)") for game in read(encoded)]
    assert found == [
        f"{day} {visitor.code}@{home.code} "
        + (f"{goals[0]}-{goals[1]}{('', ' OT', ' SO')[ending]}" if goals else "no score")
        for day, visitor, home, goals, ending in games
    ]


def binary_samples():
    parquet, workbook, book = io.BytesIO(), io.BytesIO(), openpyxl.Workbook()
    pq.write_table(pa.table(COLUMNS), parquet)
    for row in (list(COLUMNS), *ROWS):
        book.active.append(row)
    book.save(workbook)
    return [parquet.getvalue(), workbook.getvalue()]


SCRAPS = [b"", b",", b'"', b"\n", b"\0", b"\xff", b"-", b"9" * 30, b"1e99", b"0", b"{", b"]", b"null", b":", b" @ "]
SCRAPS += ["\u00b2".encode(), b"0001-01-01", b"9999", b"Home", b"<table>", b"\\ud800", b"T25:99Z", b"OT"]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        stop = start + chance.choice((0, 1, 1, 4, 30, len(data)))
        other = chance.randrange(len(data) + 1)
        data = data[:start] + chance.choice([*SCRAPS, data[other : other + 25]]) + data[stop:]
    return data


def find(name, season):
    return season or RULES.season, find_team(RULES, name).code


def survives(samples, readers, rounds):
    """How many mutated files were read, and how many refused. Any other exception fails the test."""
    chance, was_read = random.Random(4), 0
    for _ in range(rounds):
        path = write(mutated(chance.choice(samples), chance))
        with suppress(RinksideError):
            chance.choice(readers)(path)
            was_read += 1
    return was_read, rounds - was_read


@pytest.mark.parametrize("kind", ["text", "json", "binary"])
def test_a_mutated_schedule_is_read_or_refused_but_never_crashes(kind):
    samples = {
        "text": lambda: [text.encode() for text in LAYOUTS.values()],
        "json": lambda: [json.dumps(each).encode() for each in (RECORDS, COLUMNS, {"data": RECORDS}, ROWS)],
        "binary": binary_samples,
    }[kind]()
    readers = [lambda path: read(path.read_bytes()), lambda path: read_results_file(path, RULES)]
    assert min(survives(samples, readers, 500 if kind == "text" else 200)) > 0


def test_a_mutated_card_or_totals_file_is_read_or_refused_but_never_crashes():
    samples = [text.encode() for text in (SIMPLE, FASTSCORE, TOTALS)]
    assert min(survives(samples, [lambda path: read_cards_or_totals(path, find, RULES)], 300)) > 0
