"""The exact chances of a game or a series, for both engines, any era and any house rule."""

from rinkside.games.exact.game import outcome_chances, score_chances
from rinkside.games.exact.scores import Chances, FinalScore, Scores, outcomes
from rinkside.games.exact.series import series_chance, series_endings

__all__ = [
    "Chances",
    "FinalScore",
    "Scores",
    "outcome_chances",
    "outcomes",
    "score_chances",
    "series_chance",
    "series_endings",
]
