"""How true a set of cards is to its season."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt

from rinkside.ratings.totals import Totals, league_totals


@dataclass(frozen=True)
class LeagueFigures:
    """Shares run from 0 to 1. A figure is None where the totals do not tell."""

    goals_a_game: float  # by both teams
    home_wins: float | None  # a tie is half a win
    level: float | None
    shootouts: float | None
    shutouts: float | None  # this and the next are shares of the scores of single teams
    big_nights: float | None


@dataclass(frozen=True)
class Accuracy:
    """The real totals of the teams that played, beside the cards' exact expectation over the same games."""

    real: Mapping[str, Totals]
    expected: Mapping[str, Totals]

    @property
    def points_error(self) -> float:
        """The root mean square over teams, in points."""
        return root_mean_square(self.expected[team].points - real.points for team, real in self.real.items())

    @property
    def goals_for_error(self) -> float:
        """The root mean square over teams, as a share of each team's real goals."""
        return self._relative_error("goals_for")

    @property
    def goals_against_error(self) -> float:
        return self._relative_error("goals_against")

    def _relative_error(self, name: str) -> float:
        pairs = [(getattr(self.expected[team], name), getattr(real, name)) for team, real in self.real.items()]
        return root_mean_square(expected / real - 1 for expected, real in pairs if real)


def league_figures(totals: Mapping[str, Totals]) -> LeagueFigures:
    league = league_totals(totals)
    counts = (league.level, 2 * league.shootout_wins, league.shut_out, league.big_nights)
    return LeagueFigures(
        2 * league.goals_for / league.games,
        league.home_wins / league.home_games if league.home_games else None,
        *(count / league.scored_games if league.scored_games else None for count in counts),
    )


def root_mean_square(errors: Iterable[float]) -> float:
    squares = [error * error for error in errors]
    return sqrt(sum(squares) / len(squares)) if squares else 0.0
