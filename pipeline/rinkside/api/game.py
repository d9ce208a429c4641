"""One game or series, rolled or worked out exactly."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

import pyarrow as pa

from rinkside.games.exact import outcomes
from rinkside.jobs.arguments import FilePath
from rinkside.jobs.contests import exhibition
from rinkside.jobs.contests.matchups import MatchOptions
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import CHANCES, SCORES, series_chances_table
from rinkside.tables.season import GAMES


class MatchKeywords(TypedDict, total=False):
    """What every function here takes. Each means what the flag of the same name does."""

    season: str | None
    neutral: bool
    engine: str | None
    rules: str | None
    cards: FilePath | None
    cards_from: str | None
    house_rules: FilePath | None
    home_ice: bool
    clutch: bool
    events: bool
    deck: FilePath | None
    modifiers: FilePath | None
    league: FilePath | None


def play_game(
    visitor: str,
    home: str,
    *,
    seed: int | None = None,
    run: int = 0,
    dice: str | Sequence[int] | None = None,
    periods: int = 3,
    playoff: bool = False,
    out: FilePath | None = None,
    **options: Unpack[MatchKeywords],
) -> pa.Table:
    """One game, from a seed or from the `dice` that you rolled, as a row of the games table.

    Name a team as `EDM@1983-84`, or give `season`. Also takes `neutral`, `engine`, `rules`, `cards`,
    `cards_from`, `house_rules`, `home_ice`, `clutch`, `events`, `deck`, `modifiers` and `league`.
    """
    match = _match(visitor, home, out, options, playoff=playoff)
    played = exhibition.play_game(match, seed=seed, run=run, dice=dice, periods=periods)
    return GAMES.arrow(played.match.rows([played.game]))


def play_series(
    first: str,
    second: str,
    *,
    best_of: int | None = None,
    total_goals: bool = False,
    seed: int | None = None,
    run: int = 0,
    out: FilePath | None = None,
    **options: Unpack[MatchKeywords],
) -> pa.Table:
    """The games of a series, best of seven by default, in which `first` has home ice. Options as for `play_game`."""
    length = exhibition.series_length(best_of, total_goals=total_goals)
    match = _match(first, second, out, options, playoff=True).with_seed(seed, run)
    return GAMES.arrow(match.rows(exhibition.play_match_series(match, length).games))


def exact_chances(
    visitor: str,
    home: str,
    *,
    playoff: bool = False,
    scores: bool = False,
    out: FilePath | None = None,
    **options: Unpack[MatchKeywords],
) -> pa.Table:
    """One row of the seven ways a game can end; with `scores`, a row for each score. Options as for `play_game`."""
    match = _match(visitor, home, out, options, playoff=playoff)
    chances = match.scores(match.game())
    if scores:
        return SCORES.arrow(exhibition.score_rows(chances))
    return CHANCES.arrow([outcomes(chances)._asdict()])


def series_chances(
    first: str,
    second: str,
    *,
    best_of: int | None = None,
    total_goals: bool = False,
    out: FilePath | None = None,
    **options: Unpack[MatchKeywords],
) -> pa.Table:
    """Each team's exact chance of a series, and of winning it in each number of games. Options as for `play_series`."""
    length = exhibition.series_length(best_of, total_goals=total_goals)
    rows = exhibition.series_chance_rows(_match(first, second, out, options, playoff=True), length)
    return series_chances_table(rows[0]).arrow(rows)


def _match(first: str, second: str, out: FilePath | None, options: MatchKeywords, *, playoff: bool) -> exhibition.Match:
    return exhibition.make_match(Workspace(out), first, second, MatchOptions(**options), playoff=playoff)
