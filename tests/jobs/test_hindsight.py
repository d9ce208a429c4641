"""Odds from a past date own up to cards that were made from later results."""

import pytest


@pytest.mark.parametrize(
    ("source", "said"), [("2011-12", False), ("2012-13", True), ("2013-14", True), ("wha:1977-78", False)]
)
def test_cards_from_this_season_or_a_later_one_have_hindsight(rinkside, source, said):
    outcome = rinkside(f"odds 2012-13 --real-through 2013-04-01 --runs 5 --seed 1 --cards-from {source}")
    assert ("hindsight" in outcome.err) == said
