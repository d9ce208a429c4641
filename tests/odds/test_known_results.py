"""Real and entered results stand in the kernel exactly where they stand in a replay."""

import datetime as dt
from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from rinkside.league.results import Result
from rinkside.league.seasons import parse_season
from rinkside.odds.batch.model import compile_season
from rinkside.odds.questions.query import OddsQuery
from rinkside.odds.questions.shares import as_it_stands, settled_columns, share_columns
from rinkside.odds.questions.tables import odds_rows
from tests.history import needs_shared, real_games
from tests.made_up import every_season
from tests.odds.seasons import assert_same_seasons, made_up_setup, real_setup, replay_run, small_setup

NOT_IN_THE_REFERENCE = ("1935-36", "1952-53", "wha:1976-77")
OLD_SEASONS = [
    str(rules.season)
    for rules in every_season(["nhl", "wha"])
    if (rules.season.year < 1957 or rules.season.league == "wha") and str(rules.season) not in NOT_IN_THE_REFERENCE
]
ONE_SEASON_OF_EACH_FORMAT = {rules.playoffs: rules for rules in every_season(["nhl", "wha"])}.values()


@pytest.mark.parametrize(
    ("season", "day"),
    [
        ("2023-24", "2024-03-08"),
        ("2023-24", "2024-04-25"),  # first round
        ("2023-24", "2024-06-15"),  # final
        ("2019-20", "2020-07-01"),  # between the stoppage and the round robin
        ("2019-20", "2020-08-02"),
        ("2019-20", "2020-08-04"),  # round robin and qualifiers
        ("2020-21", "2021-05-17"),  # the playoffs began before the regular season ended
    ],
)
def test_real_results_stand_through_a_day(season, day):
    assert_same_seasons(real_setup(season, real_through=dt.date.fromisoformat(day)), range(2))


@needs_shared
@pytest.mark.parametrize("season", OLD_SEASONS)
def test_old_playoffs_go_on_from_their_real_games(season):
    """These have real ties, games in the wrong building, forfeits and a tie settled by an extra game."""
    games = real_games(parse_season(season))
    playoffs = [game for game in games if game.stage != "regular"] or games
    last_day = sorted(game.date for game in playoffs)[len(playoffs) * 3 // 4]
    assert_same_seasons(real_setup(season, real_through=last_day), range(2))


@pytest.mark.parametrize("rules", ONE_SEASON_OF_EACH_FORMAT, ids=lambda rules: str(rules.season))
def test_every_format_goes_on_from_the_middle_of_its_playoffs(rules):
    setup = made_up_setup(rules)
    games = [changed(game, result=changed(game.result, source="real")) for game in replay_run(setup, 9).games]
    playoffs = [game for game in games if game.stage != "regular"] or games
    last_day = playoffs[len(playoffs) // 2].date
    [state] = assert_same_seasons(replace(setup, schedule=games).with_plan(real_through=last_day), range(1))
    assert sum(game.result.source == "real" for game in state.games) == sum(game.date <= last_day for game in games)


@needs_shared
def test_the_real_extra_game_settles_its_tie():
    [state] = assert_same_seasons(real_setup("wha:1972-73", real_through=dt.date(1973, 7, 1)), range(1))
    assert "extra_game" in state.standings.tiebreaks.values()


def test_with_no_real_playoffs_the_rolled_ones_do_not_wait_for_the_last_real_day():
    [state] = assert_same_seasons(small_setup().with_plan(real_through=dt.date(2001, 6, 1)), range(1))
    assert state.games[-1].date < dt.date(2001, 6, 1)


def test_entered_results_of_every_kind_stand():
    setup = small_setup()
    results = [
        Result(3, 2, "overtime", 1, "entered", ruling="no_point"),
        Result(0, 1, source="entered", ruling="forfeit"),
        Result(99, 98, "shootout", 1, "entered"),
        Result(1, 4, "unknown", source="entered"),
        Result(2, 2, source="entered"),  # not legal here, so the dice play
    ]
    entered = dict(zip((game.id for game in replay_run(setup, 0).regular), results, strict=False))
    [state, *_] = assert_same_seasons(replace(setup, entered=entered), range(20))
    assert [game.result.source for game in state.regular[:5]] == ["entered"] * 4 + ["dice"]


@pytest.mark.parametrize("length", [5, "goals"])
def test_entered_playoff_games_stand_only_in_runs_that_have_them(length):
    steps = [{"id": "semifinal", "teams": ["league:1-4"], "play": length}]
    setup = small_setup(steps=[*steps, {"id": "final", "teams": ["semifinal"], "play": length}], most_goals=2)
    # Whether a sudden-death winner is legal in game 2 of a total-goals series depends on that run's game 1.
    second_games = [game for run in range(5) for game in replay_run(setup, run).bracket.games if game.number == 2]
    entered = {game.id: Result(1, 2, "overtime", 2, "entered") for game in second_games}
    states = assert_same_seasons(replace(setup, entered=entered), range(60))
    sources = {game.result.source for each in states for game in each.bracket.games if game.id in entered}
    assert sources == ({"entered", "dice"} if length == "goals" else {"entered"})


def test_an_entered_result_takes_the_place_of_a_real_playoff_game():
    setup = real_setup("2023-24", real_through=dt.date(2024, 4, 25))
    first = replay_run(setup, 0).bracket.games[0]
    upset = changed(first.result, visitor_goals=9, home_goals=0, decided_in="regulation", source="entered")
    [state] = assert_same_seasons(replace(setup, entered={first.id: upset}), range(1))
    assert state.bracket.games[0].result == upset


def _settled(day):
    setup = real_setup("2023-24", real_through=day)
    model, settled = compile_season(setup), settled_columns(as_it_stands(setup))
    rows = odds_rows(model, OddsQuery(model).play(range(2000)).totals, settled, {})
    assert all(row[column] in (0, 1) for row in rows for column in settled[row["team"]])
    return {row["team"]: row["settled"].split() for row in rows}


def test_nothing_is_settled_before_a_game_is_played():
    assert not any(_settled(None).values())


def test_a_clinched_berth_is_settled_and_an_open_one_is_not():
    settled = _settled(dt.date(2024, 4, 10))
    assert "playoffs" in settled["NYR"] and "champion" not in settled["NYR"]
    assert "champion" in settled["SJS"]
    assert settled["WSH"] == ["division_title", "first_overall"]  # both out of reach, with a berth still open


def test_a_series_won_or_lost_is_settled():
    settled = _settled(dt.date(2024, 4, 28))  # the Rangers have swept Washington
    assert "round_2" in settled["NYR"] and "round_3" not in settled["NYR"]
    assert settled["WSH"] == share_columns([1, 2, 3, 4])
    assert "round_2" not in settled["BOS"]
