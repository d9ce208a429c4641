"""The cards that ship with Rinkside, made by scripts/bundle_cards.py, so that a seed gives one season everywhere."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from rinkside.games.cards import Card, Engine
from rinkside.league.results import Game
from rinkside.league.rules import Rules
from rinkside.league.seasons import Season
from rinkside.league.special_games import apply_special_games
from rinkside.store.bundled import bundled_games
from rinkside.store.cards_csv import read_cards_csv

CARDS = Path(__file__).parent / "cards"


def cards_path(season: Season, engine: Engine) -> Path:
    return CARDS / f"{season.slug}-{engine}.csv"


def bundled_cards(season: Season, engine: Engine) -> dict[str, Card] | None:
    """The season's shipped cards by team code, if it has any."""
    if not (path := cards_path(season, engine)).is_file():
        return None
    return {card.team: card for card in read_cards_csv(path.read_text(encoding="utf-8"))}


def has_bundled_results(rules: Rules, games: Iterable[Game]) -> bool:
    """Whether these are the results that a bundled season's cards were fitted to."""
    return _scores(games) == _scores(apply_special_games(bundled_games(rules.season), rules))


def _scores(games: Iterable[Game]) -> Counter[tuple[str, str, int, int, str]]:
    """Dates and neutral ice are left out: another source's file of the same season has the same cards."""
    return Counter(
        (game.visitor, game.home, result.visitor_goals, result.home_goals, result.decided_in)
        for game in games
        if game.stage == "regular" and (result := game.result)
    )
