"""Cards as their owners type them, and the columns of small files that go unused."""

from pathlib import Path

import pytest

from rinkside.errors import RinksideError
from rinkside.ingest.card_files import read_cards_or_totals, read_modifier_file
from tests.made_up import era

RULES = era("2021-22")
KEY = "1:0 2-3:1 4-8:2 9-13:3 14-17:4 18-19:5 20:6"
GOALS = (0, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6)
REST = "home_ice,overtime,shootout,home_defense,visitor_defense"


def read(text):
    notes, path = [], Path("mine.csv")
    path.write_text(text, encoding="utf-8")
    if text.startswith("season,"):
        return read_modifier_file(path, notes.append), notes
    return read_cards_or_totals(path, lambda *_: (RULES.season, "BOS"), RULES, notes.append), notes


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("key", '"1=0, 2-3=1, 4-8=2, 9-13=3, 14-17=4, 18-19=5, 20+=6",4,10,11,-1,-1'),
        ("key", "1 or less: 0 / 2 to 3: 1 / 4-8 -> 2 / 9\u201313=3 / 14-17=4 / 18-19=5 goals / >=20=6,4,10,11,-1,-1"),
        ("key", f"{KEY},1-4,1-10,1-11,d-1,d-1"),
        ("key", f"{KEY},\u22644,01\u201310,1 to 11,D -1,Def \u22121"),
        ("0,1,2,3,4,5,6", "1,2-3,4-8,9-13,14-17,18-19,20,4,10,11,-1,-1"),
        ("0 goals,1 goal,2 goals,3,4,5,6,7", '1.0,"2, 3",4-8,9-13,14-17,18-19,20+,-,4,10,11,-1,-1'),
        (",".join(map(str, range(1, 21))), ",".join(map(str, GOALS)) + ",4,10,11,-1,-1"),
    ],
)
def test_every_way_to_type_a_card_gives_the_same_one(header, row):
    [card], notes = read(f"team,{header},{REST}\nBoston,{row}\n")
    numbers = card.home_ice, card.overtime, card.shootout, card.home_defense, card.visitor_defense
    assert (card.key, numbers, notes) == (GOALS, (4, 10, 11, -1, -1), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("team,offense,defense,cluch\nBOS,10,2,yes", 'Does "cluch" mean "clutch"'),
        ("team,ofense,defense\nBOS,10,2", 'Does "ofense" mean "offense"'),
        (f"team,key,{REST.replace('shootout', 'shotout')}\nBOS,{KEY},4,10,11,0,0", 'Does "shotout" mean "shootout"'),
        ("season,opponent,modifer\n1983-84,2021-22,2", 'Does "modifer" mean "modifier"'),
        ("team,games,goals_for,goals_agianst\nBOS,82,200,190", 'Does "goals_agianst" mean "goals_against"'),
        (f"team,key,{REST}\nBOS,{KEY},4-Jan,10,11,0,0", "line 2: home_ice .* made a date of a range"),
        (f"team,0,1,2,{REST}\nBOS,1,2026-02-03,4-20,4,10,11,0,0", "made a date of a range"),
        (f"team,0,1,2,{REST}\nBOS,1,2-3,5-20,4,10,11,0,0", "no goals for 4"),
        (f"team,key,{REST}\nBOS,{KEY},4,10,11,0,0\n,{KEY},4,10,11,0,0", "line 3: the team is empty"),
        (f"team,key,{REST}\nBOS,{KEY},2-4,10,11,0,0", 'home_ice is "2-4"'),
    ],
)
def test_a_slip_is_refused_with_its_cause(text, message):
    with pytest.raises(RinksideError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("team,offense,defense,coach\nBOS,10,2,Cassidy", 'column "coach".'),
        ("team,offense,defense,home_ice\nBOS,10,2,4", 'column "home_ice".'),
        ("team,offense,defense,offense\nBOS,10,2,4", 'column "offense".'),
        ("team,offense,defense\nBOS,10,2,yes", "column number 4."),
        ("team,GP,GF,GA,PIM,pionts\nBOS,82,200,190,5,99", 'columns "PIM", "pionts". Does "pionts" mean "points"?'),
        ("season,opponent,modifier,why\n1983-84,2021-22,2,goals", 'column "why".'),
        (",team,offense,defense,coach\n0,BOS,10,2,", None),
    ],
)
def test_a_column_that_holds_something_is_used_or_named(text, named):
    assert read(text)[1] == ([f"mine.csv: did not use the {named}"] if named else [])


def test_a_card_with_no_shootout_keeps_that_of_the_teams_own(rinkside):
    Path("old.csv").write_text(f"team,key,home_ice,overtime,home_defense,visitor_defense\nBoston,{KEY},4,10,-1,-1")
    [own] = rinkside("cards 2021-22 --team BOS --format json").rows
    outcome = rinkside("cards 2021-22 --team BOS --cards old.csv --format json")
    assert [(row["key"], row["overtime"], row["shootout"]) for row in outcome.rows] == [(KEY, 10, own["shootout"])]
    assert "gives no SO for BOS" in outcome.err
