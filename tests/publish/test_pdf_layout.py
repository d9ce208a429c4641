"""What the templates are given: blank brackets, paging and colours."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rinkside.errors import SeasonError
from rinkside.league.eras.files import built_in_league, built_in_rules
from rinkside.league.playoffs.bracket import project_bracket
from rinkside.league.playoffs.formats import knockout
from rinkside.league.playoffs.seeding import Seeding
from rinkside.league.rules import Team
from rinkside.league.seasons import parse_season
from rinkside.publish.colors import contrast, readable_on, team_colors
from rinkside.publish.pdf.blank_bracket import BlankBracket
from rinkside.publish.pdf.bracket_pages import MOST_ROUNDS, MOST_TEAMS, paginate
from rinkside.publish.pdf.document import undrawable

colors = st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")


def blank(season):
    rules = built_in_rules(parse_season(season))
    return BlankBracket(rules, rules.playoffs)


def pairings(bracket, number):
    in_round = [one for one in bracket.series if one.round == number]
    return [{bracket.line(one, team).label for team in (one.high, one.low)} for one in in_round]


@pytest.mark.parametrize(
    ("season", "number", "pair"),
    [
        ("1917-18", 1, {"First half 1st", "Second half 1st"}),
        ("1929-30", 1, {"American 3rd", "Canadian 3rd"}),
        ("1929-30", 2, {"American 1st", "Canadian 1st"}),
        ("1950-51", 1, {"1st overall", "3rd overall"}),
        ("1978-79", 1, {"1st by record of these 8", "8th by record of these 8"}),
        ("1985-86", 1, {"Smythe 1st", "Smythe 4th"}),
        ("2002-03", 2, {"Western, 1st by seed", "Western, 4th by seed"}),
        ("2019-20", 0, {"Eastern 5th", "Eastern 12th"}),
        ("2021-22", 1, {"Pacific 1st", "Wild card"}),
    ],
)
def test_a_blank_bracket_names_the_pairings_of_its_era(season, number, pair):
    assert pair in pairings(blank(season), number)


@pytest.mark.parametrize(("season", "rounds"), [("1978-79", {2, 3}), ("2019-20", {1, 2}), ("2021-22", set())])
def test_only_reseeded_rounds_are_marked(season, rounds):
    bracket = blank(season)
    assert {one.round for one in bracket.series if bracket.line(one, one.low).reseeded} == rounds


@pytest.mark.parametrize(("league", "years"), [("nhl", range(1917, 2027)), ("wha", range(1972, 1979))])
def test_every_era_fits_one_page_and_says_who_enters_where(league, years):
    for year in years:
        try:
            rules = built_in_league(league).rules(year)
        except SeasonError:
            assert year == 2004
            continue
        bracket, entered = BlankBracket(rules, rules.playoffs), set()
        assert len(paginate(bracket.series)) == 1
        for one in bracket.series:
            assert all(bracket.line(one, team).label for team in {one.high, one.low} - entered), rules.season
            entered |= {one.high, one.low}


@pytest.mark.parametrize("teams", [2, 25, 64, 200])
def test_a_large_bracket_is_split_into_pages_with_no_series_lost(teams):
    series = project_bracket(knockout(teams, [7]), Seeding.as_listed([f"T{n}" for n in range(teams)])).series
    pages = paginate(series)
    assert sorted(one.label for page in pages for one in page) == sorted(one.label for one in series)
    assert series[-1] in pages[-1]
    for page in pages:
        assert len({team for one in page for team in (one.high, one.low)}) <= MOST_TEAMS
        assert len({one.round for one in page}) <= MOST_ROUNDS


def test_contrast_is_wcags():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#FFFFFF", "#767676") == pytest.approx(4.54, abs=0.005)


@given(st.text(min_size=1), st.lists(colors, max_size=2), colors)
def test_text_is_readable_in_any_teams_colours(code, own, background):
    team = team_colors(Team(code, code, colors=tuple(own)))
    assert contrast(team.on_primary, team.primary) >= 4.5
    assert contrast(team.ink, "#FFFFFF") >= 4.5
    assert contrast(readable_on(team.secondary, background), background) >= 4.5


def test_only_scripts_that_the_fonts_lack_are_reported():
    assert undrawable("Montréal Łódź Динамо Αθήνα ★ ≤ · 東京 🏒") == ["東", "京", "🏒"]
