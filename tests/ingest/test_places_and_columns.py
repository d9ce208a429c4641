"""Files that are laid out by eye, and games that are played far from New York."""

import datetime as dt

from rinkside.ingest.dates import DateHints, read_dates
from rinkside.ingest.open.text import read_delimited

DAYS = [dt.date(2025, 1, day) for day in range(1, 25)]


def test_a_blank_cell_of_spaced_text_keeps_the_later_ones_in_their_columns():
    text = """\
Date        Visitor    VG  Home        HG  OT  Crowd
2025-01-04  Alder       2  Birch Bay    1      1200
2025-01-05  Birch Bay   3  Cedar        2  OT  900
"""
    _, (_, plain), (_, extra) = read_delimited("games.txt", text.encode(), "utf-8").lines
    assert plain == ["2025-01-04", "Alder", "2", "Birch Bay", "1", "", "1200"]
    assert extra[5:] == ["OT", "900"]


def test_a_morning_game_in_the_far_east_keeps_its_date():
    cells = [f"{DAYS[0]}T13:00:00+10:00", *(f"{day}T19:30:00+03:00" for day in DAYS[1:])]
    assert list(read_dates(cells, DateHints(), print).values()) == DAYS


def test_north_american_evenings_written_in_european_time_go_back_a_day():
    cells = [f"{day + dt.timedelta(days=1)}T01:30:00+01:00" for day in DAYS]
    assert list(read_dates(cells, DateHints(), print).values()) == DAYS


def test_times_that_may_be_european_midnights_are_mentioned():
    notes = []
    read_dates([f"{day}T22:00:00Z" for day in DAYS], DateHints(), notes.append)
    assert "a day early" in notes[0]
