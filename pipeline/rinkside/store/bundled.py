"""The schedules that ship with Rinkside."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from rinkside.games.cards import Card
from rinkside.league.results import Game, apply_special_games
from rinkside.league.rules import Rules
from rinkside.league.seasons import Season, parse_season
from rinkside.store.cards_csv import read_cards_csv
from rinkside.store.schedule_csv import read_schedule_csv

_PACKAGE = Path(__file__).parent.parent
# In a wheel the folder is inside the package; in a checkout it is at the top.
SCHEDULES = _PACKAGE / "schedules" if (_PACKAGE / "schedules").is_dir() else _PACKAGE.parent.parent / "schedules"
_GENERATED = "-generated"


@cache
def bundled_files() -> dict[Season, Path]:
    return {parse_season(path.stem.removesuffix(_GENERATED)): path for path in sorted(SCHEDULES.glob("*.csv"))}


def is_generated(season: Season) -> bool:
    """Whether the bundled schedule was made to the season's counts, not taken from history."""
    return bundled_files()[season].stem.endswith(_GENERATED)


def bundled_games(season: Season) -> list[Game]:
    return read_schedule_csv(bundled_files()[season].read_text(encoding="utf-8"))


def bundle_digest(season: Season) -> str:
    """Changes when a release brings a new file, which then takes the place of the old one in a workspace."""
    return sha256(bundled_files()[season].read_bytes()).hexdigest()


CARDS = Path(__file__).parent / "cards"


def cards_path(season: Season, engine: str) -> Path:
    return CARDS / f"{season.slug}-{engine}.csv"


def bundled_cards(season: Season, engine: str) -> dict[str, Card] | None:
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
