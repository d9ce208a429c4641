"""Exact chances, against the published table and against every way that the readable engines' dice can fall."""

import datetime as dt
from collections import Counter
from itertools import product
from math import comb

import pytest
from msgspec.structs import replace

from rinkside.errors import CardError
from rinkside.games.cards import parse_key
from rinkside.games.conditions import Conditions
from rinkside.games.dice import D66_FACES, EXPLODING_SLOTS
from rinkside.games.engines.fastscore.chart import chart_row
from rinkside.games.engines.fastscore.rules import FastscoreCard, FastscoreOptions
from rinkside.games.engines.fastscore.rules import ratings as game_ratings
from rinkside.games.engines.simple.rules import SimpleCard, SimpleOptions
from rinkside.games.exact import outcome_chances, score_chances, series_chance, series_endings
from rinkside.games.house_rules import HouseRules
from rinkside.games.scoresheet import play
from rinkside.ingest.card_files import read_cards_or_totals
from rinkside.league.playoffs.series import Series, default_pattern
from rinkside.league.results import Game, Result
from rinkside.league.rules import NO_OVERTIME, PLAYOFF_OVERTIME, Overtime
from rinkside.league.seasons import Season
from tests.history import SHARED, needs_shared
from tests.made_up import era

SEASON = Season("nhl", 2021)
SHOOTOUT_ERA = Overtime("sudden_death", shootout=True)
ERAS = [
    Overtime("sudden_death"),
    Overtime("full_period"),
    Overtime("full_period", shootout=True),
    Overtime("none", shootout=True),
    SHOOTOUT_ERA,
    PLAYOFF_OVERTIME,
]
PRINTED = HouseRules()
SIX_PLACES = 5.0001e-7  # one chance in the table is exactly halfway between two roundings


def card(key, home_ice, overtime, shootout, home_defense, visitor_defense):
    numbers = {"home_ice": home_ice, "overtime": overtime, "shootout": shootout}
    defenses = {"home_defense": home_defense, "visitor_defense": visitor_defense}
    return SimpleCard(season=SEASON, team="X", key=parse_key(key), **numbers, **defenses)


def rated(offense, defense, clutch=False):
    return FastscoreCard(season=SEASON, team="X", offense=offense, defense=defense, clutch=clutch)


# Every target that these two meet is a multiple of five, so four faces can stand for a whole d20.
VISITOR = card("1-3:0 4-8:1 9-15:2 16-19:4 20:5", 15, 7, 12, -4, 3)
HOME = card("1:0 2-6:1 7-12:2 13-18:3 19-20:6", 5, 12, 2, -2, 3)
EVERY_FACE = dict.fromkeys(range(1, 21), 1 / 20)
QUARTERS = dict.fromkeys((5, 10, 15, 20), 1 / 4)


class OutOfDice(Exception):
    pass


class ListedDice:
    def __init__(self, faces):
        self.faces, self.rolled = faces, []

    def d20(self, slot):
        if len(self.rolled) == len(self.faces):
            raise OutOfDice(slot)
        self.rolled.append(self.faces[len(self.rolled)])
        return self.rolled[-1]

    d66 = d20


def enumerate_game(visitor, home, conditions, house_rules, faces_at):
    """The chance of each final score, by playing every list of dice. A slot with no faces drops its games."""
    scores, waiting = Counter(), [((), 1.0)]
    while waiting:
        faces, chance = waiting.pop()
        try:
            result = play(visitor, home, conditions, house_rules, ListedDice(faces)).result
        except OutOfDice as short:
            waiting += [((*faces, face), chance * share) for face, share in faces_at(short.args[0]).items()]
        else:
            scores[result.visitor_goals, result.home_goals, result.decided_in] += chance
    return scores


def last_pass(era):
    return 1 if era.shootout else 0


def goals_added(scores, era, level_at):
    """What extra time adds to a level score. A pass that settles nothing starts again, so it is shared out."""
    added = Counter({(v - level_at[0], h - level_at[1], ending): p for (v, h, ending), p in scores.items()})
    if not era.allows_ties:
        last = "shootout" if era.shootout else "overtime"
        settled = sum(p for score, p in added.items() if score[2] == last)
        scale = (settled + 1 - added.total()) / settled
        added = {score: p * scale if score[2] == last else p for score, p in added.items()}
    return added


def assert_extra_time_matches(visitor, home, conditions, house_rules, added):
    """Every level score of regulation time must go on as the enumerated one did."""
    regulation = score_chances(visitor, home, replace(conditions, overtime=NO_OVERTIME), house_rules)
    expected = Counter()
    for (v, h, _), chance in regulation.items():
        ways = added if conditions.level(v, h) else {(0, 0, "regulation"): 1}
        for (more_v, more_h, ending), then in ways.items():
            expected[v + more_v, h + more_h, ending] += chance * then
    assert score_chances(visitor, home, conditions, house_rules) == pytest.approx(dict(expected), abs=1e-12)


@needs_shared
@pytest.mark.parametrize(
    ("visitor", "home", "expected"),
    [
        ("BUF", "BOS", (0.196231, 0.024572, 0.013231, 0.650192, 0.070031, 0.045742, 0)),
        ("MTL", "TOR", (0.076400, 0.007579, 0.009712, 0.822551, 0.055072, 0.028686, 0)),
    ],
)
def test_simple_seasons_chances_are_those_of_the_table(visitor, home, expected):
    examples = read_cards_or_totals(
        SHARED / "spec" / "example-cards.csv", lambda team, season: (season, team), era("2021-22")
    )
    cards = {example.team: example for example in examples}
    chances = outcome_chances(cards[visitor], cards[home], Conditions(SHOOTOUT_ERA), PRINTED)
    assert chances == pytest.approx(expected, abs=SIX_PLACES)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (False, (0.191400, 0.018745, 0.007110, 0.663997, 0.096402, 0.022346, 0)),
        (True, (0.147607, 0.013832, 0.004462, 0.703004, 0.107892, 0.023203, 0)),
    ],
)
def test_fastscore_chances_are_those_of_the_table(options, expected):
    house_rules = HouseRules(fastscore=FastscoreOptions(home_ice=options, clutch=options))
    chances = outcome_chances(rated(6, 12, clutch=True), rated(10, 1), Conditions(SHOOTOUT_ERA), house_rules)
    assert chances == pytest.approx(expected, abs=SIX_PLACES)


@pytest.mark.parametrize(("natural_rolls", "neutral"), list(product([True, False], repeat=2)))
def test_simple_seasons_regulation_is_what_all_the_dice_give(natural_rolls, neutral):
    game = (VISITOR, HOME, Conditions(NO_OVERTIME, neutral, 1, -5), HouseRules(SimpleOptions(natural_rolls)))
    enumerated = enumerate_game(*game, lambda slot: EVERY_FACE if slot < 4 else QUARTERS)
    assert score_chances(*game) == pytest.approx(dict(enumerated), abs=1e-12)


def test_exploding_twenties_are_what_all_the_dice_give():
    game = (VISITOR, HOME, Conditions(NO_OVERTIME, True), HouseRules(SimpleOptions(exploding_twenties=True)))
    enumerated = enumerate_game(*game, lambda slot: EVERY_FACE if slot < EXPLODING_SLOTS + 6 else {})
    exact = score_chances(*game)
    assert 1 - enumerated.total() < 1e-6
    assert {score: enumerated[score] for score in exact} == pytest.approx(exact, abs=1 - enumerated.total())
    assert sum(exact.values()) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize(("answers", "neutral", "lead"), [(False, False, 0), (True, False, -1), (True, True, 0)])
def test_simple_seasons_extra_time_is_what_all_the_dice_give(era, answers, neutral, lead):
    game = (
        VISITOR,
        HOME,
        Conditions(era, neutral, home_lead=lead),
        HouseRules(SimpleOptions(home_ice_answers=answers)),
    )
    level_dice = {0: 11, 2: 11 if lead else 6, 4: 20}

    def faces_at(slot):
        return {level_dice[slot]: 1} if slot < 6 else QUARTERS if slot < 9 + 3 * last_pass(era) else {}

    assert_extra_time_matches(*game, goals_added(enumerate_game(*game, faces_at), era, (2, 2 - lead)))


def test_overtime_targets_are_held_between_1_and_19():
    era = Overtime("sudden_death")
    game = (replace(VISITOR, overtime=1), replace(HOME, overtime=20), Conditions(era), PRINTED)
    enumerated = enumerate_game(*game, lambda slot: {{0: 11, 2: 6, 4: 20}[slot]: 1} if slot < 6 else EVERY_FACE)
    assert_extra_time_matches(*game, goals_added(enumerated, era, (2, 2)))


def chart_faces(*ratings):
    """One roll for each set of rolls that these rows of the chart read alike."""
    alike = {}
    for face in D66_FACES:
        alike.setdefault(tuple(chart_row(rating)[face] for rating in ratings), []).append(face)
    return {faces[0]: len(faces) / 36 for faces in alike.values()}


@pytest.mark.parametrize(("options", "neutral"), [(False, False), (True, False), (True, True)])
def test_fastscore_regulation_is_what_all_the_dice_give(options, neutral):
    visitor, home, conditions = rated(-2, 1, True), rated(3, 2, True), Conditions(NO_OVERTIME, neutral, 1, 2)
    house_rules = HouseRules(fastscore=FastscoreOptions(options, options))
    ratings = game_ratings(visitor, home, conditions, house_rules.fastscore)
    faces = [chart_faces(ratings[0]), chart_faces(ratings[1])] * 3 + [chart_faces(*ratings)]
    enumerated = enumerate_game(visitor, home, conditions, house_rules, faces.__getitem__)
    assert score_chances(visitor, home, conditions, house_rules) == pytest.approx(dict(enumerated), abs=1e-12)


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize("ratings", [(7, 22), (9, 9), (28, 26), (4, 2)])
def test_fastscore_extra_time_is_what_all_the_dice_give(era, ratings):
    game = (rated(ratings[0], 0), rated(ratings[1], 0), Conditions(era), PRINTED)

    def faces_at(slot):
        return {11: 1} if slot < 8 else chart_faces(ratings[slot % 2] - 5) if slot < 10 + 2 * last_pass(era) else {}

    assert_extra_time_matches(*game, goals_added(enumerate_game(*game, faces_at), era, (0, 0)))


def test_the_two_engines_cannot_meet():
    with pytest.raises(CardError, match="one engine"):
        score_chances(VISITOR, rated(5, 5), Conditions(NO_OVERTIME), PRINTED)


def series_of(length, games=()):
    return Series(1, "A", "HI", "LO", length, default_pattern(length), games=games)


def host_wins(high, low):
    def scores_of(game):
        chance = high if game.home == "HI" else low
        return {(0, 1, "regulation"): chance, (2, 1, "overtime"): 1 - chance}

    return scores_of


@pytest.mark.parametrize("length", [1, 3, 5, 7, 21])
def test_a_series_is_won_as_often_as_a_majority_of_all_its_games(length):
    at_home, away = length // 2 + 1, length // 2
    expected = sum(
        comb(at_home, one) * 0.7**one * 0.3 ** (at_home - one) * comb(away, other) * 0.4**other * 0.6 ** (away - other)
        for one, other in product(range(at_home + 1), range(away + 1))
        if one + other > length // 2
    )
    assert series_chance(series_of(length), host_wins(0.7, 0.6)) == pytest.approx(expected)


def test_a_sweep_takes_two_games_in_each_building():
    endings = series_endings(series_of(7), host_wins(0.7, 0.6))
    assert (endings["HI", 4], endings["LO", 4]) == pytest.approx((0.7**2 * 0.4**2, 0.3**2 * 0.6**2))


def test_a_series_under_way_is_worked_out_from_where_it_stands():
    lost = Game(dt.date(2022, 5, 1), "LO", "HI", "playoff", result=Result(3, 1))
    assert series_chance(series_of(3, (lost,)), host_wins(0.7, 0.6)) == pytest.approx(0.4 * 0.7)


def test_a_total_goals_series_goes_to_overtime_on_the_total():
    cards = {"HI": HOME, "LO": VISITOR}

    def scores_of(game):
        conditions = Conditions(game.overtime, home_lead=game.home_lead)
        return score_chances(cards[game.visitor], cards[game.home], conditions, PRINTED)

    first = score_chances(HOME, VISITOR, Conditions(NO_OVERTIME), PRINTED)
    second = score_chances(VISITOR, HOME, Conditions(NO_OVERTIME), PRINTED)
    margins = Counter()
    for ((high, low, _), p), ((low_too, high_too, _), q) in product(first.items(), second.items()):
        margins[high + high_too - low - low_too] += p * q
    # In overtime the visitor needs 5 or less and the host 15 or less, with an H-Ice of 5 behind it.
    visitor_wins, host_scores = 0.25 * 0.25, 0.75 * 0.75 + (1 - 0.25 * 0.25 - 0.75 * 0.75) * 0.25
    ahead = sum(chance for margin, chance in margins.items() if margin > 0)
    expected = ahead + margins[0] * host_scores / (host_scores + visitor_wins)
    assert series_chance(series_of("goals"), scores_of) == pytest.approx(expected)
