"""The dice stream: frozen, uniform and independent."""

from collections import Counter
from math import sqrt

import pytest

from rinkside.games.dice import EVENT_SLOTS, EXPLODING_SLOTS, GOLDEN, SeededDice, game_key, mix, run_key, team_key
from rinkside.league.seasons import Season

SAMPLES = 12_000


def dice(seed=7, run=0, year=2021, stage="regular", visitor="BUF", home="BOS", round_number=0, number=1):
    season = Season("nhl", year)
    return SeededDice(
        run_key(seed, run), game_key(stage, team_key(season, visitor), team_key(season, home), round_number, number)
    )


def looks_uniform(counts, cells):
    """Chi-squared within four standard deviations of its mean, on either side."""
    expected = counts.total() / cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values()) + (cells - len(counts)) * expected
    return abs(statistic - (cells - 1)) < 4 * sqrt(2 * (cells - 1))


def test_the_mixer_gives_splitmix64s_published_first_outputs():
    assert [mix(step * GOLDEN) for step in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_the_stream_is_frozen():
    assert [dice().d20(slot) for slot in (*range(12), EXPLODING_SLOTS, EVENT_SLOTS)] == [
        9,
        11,
        2,
        6,
        10,
        10,
        17,
        3,
        10,
        7,
        4,
        1,
        12,
        20,
    ]
    assert [dice(2**63 - 1, 999_999, 1933, "playoff", round_number=2).d66(slot) for slot in range(8)] == [
        14,
        43,
        21,
        43,
        66,
        14,
        53,
        46,
    ]


@pytest.mark.parametrize("sides", [20, 36])
def test_every_slots_faces_are_uniform(sides):
    games = [dice(run=run) for run in range(SAMPLES)]
    for slot in range(8):
        assert looks_uniform(Counter(game.face(sides, slot) for game in games), sides), slot


def test_the_slots_of_one_game_are_independent():
    games = [dice(number=number) for number in range(SAMPLES)]
    for one, other in ((0, 1), (1, 2), (0, 2), (2, 3), (4, 5), (0, 6), (0, EVENT_SLOTS)):
        assert looks_uniform(Counter((game.face(20, one), game.face(20, other)) for game in games), 400), (one, other)


@pytest.mark.parametrize(
    "neighbours",
    [
        lambda n: (dice(number=n), dice(number=n + 1)),
        lambda n: (dice(run=n), dice(run=n + 1)),
        lambda n: (dice(seed=n), dice(seed=n + 1)),
        lambda n: (dice(seed=n, run=1), dice(seed=n + 1, run=0)),
        lambda n: (dice(seed=n), dice(seed=n, year=2022)),
        lambda n: (dice(seed=n), dice(seed=n, visitor="BOS", home="BUF")),
        lambda n: (dice(seed=n), dice(seed=n, stage="playoff")),
    ],
    ids=["meetings", "runs", "seeds", "seed against run", "seasons", "hosts", "stages"],
)
def test_neighbours_are_independent(neighbours):
    pairs = Counter((one.d20(0), other.d20(0)) for one, other in map(neighbours, range(0, 2 * SAMPLES, 2)))
    assert looks_uniform(pairs, 400)


def test_the_uniformity_check_can_fail():
    assert not looks_uniform(Counter((dice(run=run).d20(0),) * 2 for run in range(2000)), 400)
