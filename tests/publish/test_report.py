"""`rinkside report`: where it writes, and the states that a replay can be in. These need no browser."""

import html
import re
import shutil
from pathlib import Path

import pytest

from rinkside.api.publish import write_report

LEAGUE = """
code = "pond"
first_season = "2024-25"
games_per_team = 6
teams = [
  { code = "A", name = "Ajax" }, { code = "B", name = "Brock" }, { code = "C", name = "Cobourg" },
  { code = "D", name = "Dundas" },
]
[playoffs]
steps = [{ id = "final", teams = ["league:1-2"], play = 3 }]
"""


@pytest.fixture
def pond(rinkside):
    """Plays a tiny season called `pond`, with any more options."""
    Path("pond.toml").write_text(LEAGUE, encoding="utf-8")
    rinkside("schedule pond.toml --seed 1")
    return lambda options="": rinkside(f"replay pond:2024-25 --seed 1 --name pond {options}")


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing is most of a report's time, and these tests read only its words."""
    monkeypatch.setattr("vl_convert.vegalite_to_svg", lambda spec, **options: '<svg viewBox="0 0 1 1"></svg>')


def words_of(path):
    source = re.sub(r"<(style|script).*?</\1>", "", Path(path).read_text(encoding="utf-8"), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", source)).split())


def test_it_goes_into_the_latest_replays_folder_and_names_no_other_file(rinkside, pond):
    pond()
    path = Path("outputs", "pond", "report.html")
    assert str(path) in rinkside("report").out
    source = path.read_text(encoding="utf-8")
    assert re.findall(r'(?:src|href)="(?!#|data:)[^"]*|url\(|@import|https?:', source) == []
    assert "generated schedule" in words_of(path)
    rinkside("verify pond")


def test_a_folder_copied_to_another_workspace_gives_the_same_file(pond):
    pond("--rules 2021-22")
    shutil.copytree("outputs/pond", "elsewhere/pond")
    here, there = write_report("pond", output="new/here.html"), write_report(out="elsewhere")
    assert here == Path("new/here.html")
    assert here.read_bytes() == there.read_bytes()


def test_a_folder_as_output_gets_a_file_named_after_the_replay(rinkside, pond, no_charts):
    pond()
    rinkside("report --output sent/")
    assert "Champions" in words_of("sent/pond.html")


@pytest.mark.parametrize("target", ["outputs/pond/games.parquet", "outputs/rinkside.duckdb", "pond.toml/report.html"])
def test_an_output_that_would_do_harm_or_cannot_be_written_is_refused(rinkside, pond, target, no_charts):
    pond()
    assert str(Path(target)) in rinkside("report", "--output", target, fails=True).err
    rinkside("verify pond")


def test_with_no_replay_it_says_how_to_get_one(rinkside):
    assert "rinkside replay" in rinkside("report", fails=True).err


def test_a_season_with_no_real_results_is_set_beside_what_its_cards_expect(pond, no_charts):
    pond()
    words = words_of(write_report())
    assert "against 6 expected" in words  # average cards, six games and no point for a loss
    assert "in life" not in words.lower()


def test_before_the_first_game_there_is_only_what_comes_next(pond):
    pond("--manual A --manual B --manual C")
    words = words_of(write_report())
    assert "No game has been played yet" in words
    assert "waiting for its result" in words
    assert "The points race" not in words


def test_without_playoffs_nobody_is_called_champion(pond, no_charts):
    pond("--no-playoffs")
    words = words_of(write_report())
    assert "No playoffs were played." in words
    assert "champions" not in words.lower()


def test_playoffs_under_way_show_the_games_to_come(rinkside, pond, no_charts):
    pond("--no-playoffs")
    last_day = rinkside("games --format json").rows[-1]["date"]
    pond(f"--force --through {last_day}")
    words = words_of(write_report())
    assert "The playoffs are next, with 2 teams in them." in words
    assert "To be played" in words


def test_borrowed_rules_leave_real_life_as_it_was(rinkside, no_charts):
    rinkside("replay 2012-13 --seed 1 --rules 1970-71")
    words = words_of(write_report("2012-13"))
    assert re.search(r"Chicago Blackhawks Blackhawks[^A-Z]* 77 \S+ 36-7-5 1 ", words)
    assert re.search("In life the title went to the Chicago Blackhawks|Chicago Blackhawks won it in life too", words)


def test_a_tournament_across_seasons_keeps_one_club_apart(rinkside):
    rinkside("tournament full EDM@2009-10 EDM@2023-24 --seed 1")
    assert re.search(r"(2009-10|2023-24) Edmonton Oilers beat the (?!\1)\S+ Edmonton Oilers", words_of(write_report()))


def test_a_top_seed_that_loses_the_final_is_not_told_of_twice(rinkside):
    cards = "team,offense,defense\nFLA,-10,30\nMTL,30,-10\n"
    Path("cards.csv").write_text(cards, encoding="utf-8")
    rinkside("tournament full FLA MTL --season 2021-22 --cards cards.csv --best-of 9 --seed 1")
    assert "in the Final. The runners-up were the top seed." in words_of(write_report())
