"""`--true-scores` through the commands: where the numbers come from, and where they go."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

import rinkside as api
from tests.made_up import LAKES


def stored_rules(name):
    [manifest] = Path("outputs").rglob(f"{name}/manifest.json")
    return json.loads(manifest.read_text(encoding="utf-8"))["house_rules"]


def numbers(season, **options):
    [row] = api.get_true_scores(season, **options).to_pylist()
    return row


@pytest.mark.parametrize("engine", ["simple", "fastscore"])
def test_a_replay_keeps_the_numbers_that_cards_shows_and_plays_on_with_them(rinkside, engine):
    [row] = rinkside(f"cards 2021-22 --true-scores --engine {engine} --format json").rows
    started = rinkside(f"replay 2021-22 --true-scores --engine {engine} --seed 1 --through 2021-10-20 --name true")
    assert "true scores" in started.out
    stored = stored_rules("true")[engine]
    assert stored["last_minute"].items() <= row.items()
    assert stored["overtime"] == {"drop": row["overtime_drop"], "passes": row["overtime_passes"]}
    rinkside("advance true --days 3")
    rinkside("verify true")


def test_each_rule_can_be_had_alone_or_left_out(rinkside):
    Path("alone.toml").write_text("[simple]\nlast_minute = true\n")
    Path("without.toml").write_text("[simple]\nlast_minute = false\nhalf_twenties = 'down'\n")
    start = "replay 2021-22 --seed 1 --through 2021-10-12"
    assert "house rules: last minute" in " ".join(rinkside(f"{start} --house-rules alone.toml --name a").out.split())
    rinkside(f"{start} --house-rules without.toml --true-scores --name b")
    alone, without = (stored_rules(name)["simple"] for name in "ab")
    assert alone["last_minute"]["tie"] == numbers("2021-22")["tie"]
    assert alone.keys() - without.keys() == {"last_minute"}
    assert without.keys() - alone.keys() == {"half_twenties", "overtime", "playoff_overtime"}
    assert without["half_twenties"] == "down"


def test_numbers_go_with_the_cards_and_overtime_with_the_rules():
    borrowed, source = numbers("2022-23", cards_from="2021-22"), numbers("2021-22")
    assert borrowed | {"season": "2021-22"} == source
    assert numbers("2026-27") | {"season": "2025-26"} == numbers("2025-26")

    def left_level(**options):
        [row] = api.exact_chances("BUF", "BOS", season="2021-22", true_scores=True, **options).to_pylist()
        left = row["tie"] + row["visitor_shootout"] + row["home_shootout"]
        return left / (left + row["visitor_overtime"] + row["home_overtime"])

    # Real overtimes ended level 35% of the time in 2021-22, and 67% in the five-a-side years.
    assert left_level() == pytest.approx(0.35, abs=0.08)
    assert left_level(rules="1990-91") == pytest.approx(0.67, abs=0.08)


def test_teams_of_two_seasons_take_the_later_ones_numbers(rinkside):
    rinkside("tournament full BOS@2011-12 FLA@2022-23 COL@2021-22 --true-scores --seed 1 --name cup")
    assert stored_rules("cup")["simple"]["last_minute"].items() <= numbers("2022-23").items()


@pytest.mark.parametrize("engine", ["simple", "fastscore"])
def test_a_league_with_no_results_gets_usual_numbers(engine):
    row = numbers("2025-26", league=LAKES, engine=engine)
    assert row["tie"] < row["empty_net_two"] <= row["empty_net_one"]


def test_the_bundle_prints_the_numbers(rinkside):

    rinkside("print 2021-22 --true-scores --only rules,scoresheets --output true.pdf")
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("true.pdf").pages).split())
    assert f"One apart 1-{numbers('2021-22')['tie']} The team behind ties it" in text
    assert text.count("Last Min") == 3  # the example, and both sides of the scoresheet
