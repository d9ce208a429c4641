"""Fits the cards of the bundled seasons, for both engines, and writes them where the package ships them.

Run it after any change to the bundled schedules or to the fit: python scripts/bundle_cards.py
"""

from collections.abc import Iterator

from rinkside.games.cards import Card
from rinkside.games.engines import ENGINES
from rinkside.league.eras.files import built_in_rules
from rinkside.league.results import apply_special_games
from rinkside.league.seasons import Season
from rinkside.ratings.headings import record_lines, with_headings
from rinkside.ratings.published import has_published_ratings, published_ratings
from rinkside.ratings.season import fit_season
from rinkside.store.bundled import CARDS, bundled_files, bundled_games, cards_path
from rinkside.store.cards_csv import write_cards_csv


def cards_to_bundle(season: Season) -> Iterator[tuple[str, dict[str, Card]]]:
    rules = built_in_rules(season)
    games = apply_special_games(bundled_games(season), rules)
    if any(game.result for game in games):
        records = record_lines(rules, games, finished=True)
        for engine in ENGINES:
            yield engine, with_headings(fit_season(engine, rules, games), rules, records)
    elif has_published_ratings(season):
        yield "simple", with_headings(fit_season("simple", rules, games, published_ratings(rules)), rules)


def main() -> None:
    CARDS.mkdir(exist_ok=True)
    for season in bundled_files():
        for engine, cards in cards_to_bundle(season):
            path = cards_path(season, engine)
            path.write_text(write_cards_csv(cards.values()), encoding="utf-8", newline="\n")
            print(path.name)


if __name__ == "__main__":
    main()
