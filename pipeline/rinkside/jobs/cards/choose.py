"""The cards that a season is played with, given the options that every command shares."""

from collections.abc import Iterable
from pathlib import Path

from rinkside.games.engines import DEFAULT_ENGINE, parse_engine
from rinkside.jobs.cards import sources as card_sources
from rinkside.jobs.cards.sources import CardSet
from rinkside.jobs.options.shared import CardOptions
from rinkside.league.seasons import Season, parse_season
from rinkside.notes import note
from rinkside.ratings.published import published_engine
from rinkside.store.workspace import Workspace


def default_engine(season: Season) -> str:
    """The engine whose author published this season, or else the usual one."""
    return published_engine(season) or DEFAULT_ENGINE


def gather_cards(
    workspace: Workspace, seasons: Iterable[Season], options: CardOptions, *, refit: bool = False
) -> dict[Season, CardSet]:
    """`card_sets`, from what a user typed."""
    engine, cards, source = options.get("engine"), options.get("cards"), options.get("cards_from")
    return card_sets(
        workspace,
        seasons,
        None if engine is None else parse_engine(engine),
        cards_file=None if cards is None else Path(cards),
        cards_from=None if source is None else parse_season(source),
        refit=refit,
    )


def card_sets(
    workspace: Workspace,
    seasons: Iterable[Season],
    engine: str | None,
    *,
    cards_file: Path | None = None,
    cards_from: Season | None = None,
    refit: bool = False,
) -> dict[Season, CardSet]:
    """The cards of seasons that play together, all for one engine. A file of totals is the first season's."""
    seasons, file = list(dict.fromkeys(seasons)), None
    if cards_file is not None:
        from rinkside.jobs.cards.user_file import CardFile

        file = CardFile(workspace, cards_file, seasons)
        engine = file.engine(engine)
    if engine is None:
        usual = set(map(default_engine, seasons))
        engine = usual.pop() if len(usual) == 1 else DEFAULT_ENGINE
    sets = {}
    for season in seasons:
        if file is not None and cards_from is None and not _has_cards(workspace, season, engine):
            sets[season] = file.lay_over(None, season, engine)
            continue
        if cards_from is None or cards_from == season:
            own = card_sources.own_cards(workspace, season, engine, refit=refit)
        else:
            own = card_sources.cards_from(workspace, season, cards_from, engine)
        sets[season] = file.lay_over(own, season, engine) if file else own
    for message in dict.fromkeys(message for cards in sets.values() for message in cards.notes):
        note(message)
    return sets


def _has_cards(workspace: Workspace, season: Season, engine: str) -> bool:
    """Whether there are any for a user's file to lie over. An engine with no fit has only the file's."""
    from rinkside.ratings.engines import FITS

    return engine in FITS and card_sources.has_own_cards(workspace, season)
