"""Puts right the few real games that schedule files cannot describe."""

from collections.abc import Iterable

from msgspec.structs import replace

from rinkside.league.results import Game, Result
from rinkside.league.rules import Rules, SpecialGame


def apply_special_games(games: Iterable[Game], rules: Rules) -> list[Game]:
    """Real games with the era's forfeits, pulled goalies and extra tiebreak games marked."""
    special = {(entry.date, frozenset((entry.winner, entry.loser))): entry for entry in rules.special_games}
    if not special:
        return list(games)
    return [_corrected(game, special.get((game.date, frozenset((game.visitor, game.home))))) for game in games]


def _corrected(game: Game, entry: SpecialGame | None) -> Game:
    if entry is None:
        return game
    if entry.ruling == "forfeit":
        home_won = entry.winner == game.home
        return replace(game, result=Result(int(not home_won), int(home_won), ruling="forfeit"))
    if entry.ruling == "tiebreaker":
        return replace(game, stage="playoff", round=0)
    if game.result is None or game.winner != entry.winner:
        return game
    result = replace(game.result, decided_in="overtime", overtimes=1)
    return replace(game, result=replace(result, ruling="no_point") if entry.ruling == "no_point" else result)
