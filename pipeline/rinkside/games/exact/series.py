"""The exact chances of a series. The league's own code says who hosts each game and when the series is over."""

import datetime as dt
from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from rinkside.games.exact.scores import Scores, gather, outcomes
from rinkside.league.playoffs.series import Series, play_series
from rinkside.league.results import Game, Result

# The score chances of an unplayed game: `score_chances` of its two cards under its conditions.
GameScores = Callable[[Game], Scores]


def series_chance(series: Series, scores_of: GameScores) -> float:
    """The chance that `series.high` wins it, from the games that it already holds."""
    return sum(chance for (winner, _), chance in series_endings(series, scores_of).items() if winner == series.high)


def series_endings(series: Series, scores_of: GameScores) -> dict[tuple[str, int], float]:
    """The chance of each (winner, number of games played)."""

    @cache
    def results(game: Game) -> list[tuple[Result, float]]:
        scores = scores_of(game)
        if series.length == "goals":
            margins = gather((home - visitor, chance) for (visitor, home, _), chance in scores.items())
            return [(Result(max(-margin, 0), max(margin, 0)), chance) for margin, chance in margins.items()]
        chances = outcomes(scores)
        return [(Result(1, 0), chances.visitor_win), (Result(0, 1), chances.home_win)]

    def after_next_game(standing: Series) -> Iterator[tuple[Series, float]]:
        game = play_series(standing, dt.date.min, lambda planned: planned).games[-1]
        for result, chance in results(replace(game, number=0)):
            yield replace(standing, games=(*standing.games, replace(game, result=result))), chance

    endings: list[tuple[tuple[str, int], float]] = []
    played = tuple(game for game in series.games if game.result is not None)
    standings = [(replace(series, games=played), 1.0)]
    while standings:
        # Series of equal length in which one side has the same lead go on alike, so one stands for them all.
        by_lead: dict[int, tuple[Series, float]] = {}
        for standing, chance in standings:
            if (winner := standing.leader_if_over()) is not None:
                endings.append(((winner, len(standing.games)), chance))
                continue
            for later, then in after_next_game(standing):
                lead = _lead(later)
                by_lead[lead] = (later, chance * then + (by_lead[lead][1] if lead in by_lead else 0))
        standings = list(by_lead.values())
    return gather(endings)


def _lead(series: Series) -> int:
    count = series.goals if series.length == "goals" else series.wins
    return count(series.high) - count(series.low)
