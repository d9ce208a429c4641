"""Cards, how true they are, and the historical modifiers."""

from collections.abc import Sequence

import pyarrow as pa

from rinkside.jobs.arguments import FilePath, as_list, load_house_rules
from rinkside.jobs.cards import check as card_check
from rinkside.jobs.cards.modifiers import named_chart
from rinkside.store.cards_csv import card_row
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import CHECK, MODIFIERS
from rinkside.tables.table import Table


def get_cards(
    season: str,
    *,
    team: str | None = None,
    engine: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    refit: bool = False,
    league: FilePath | None = None,
    out: FilePath | None = None,
) -> pa.Table:
    """A season's Simple Seasons cards or Fastscore ratings, a row for each team."""
    [listed] = card_check.list_cards(
        Workspace(out),
        [season],
        league=league,
        engine=engine,
        cards=cards,
        cards_from=cards_from,
        refit=refit,
        team=team,
    )
    return Table("cards", card_check.CARD_COLUMNS[listed.engine]).arrow([card_row(card) for card in listed.shown])


def check_cards(
    season: str,
    *,
    team: str | None = None,
    engine: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    refit: bool = False,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    league: FilePath | None = None,
    out: FilePath | None = None,
) -> pa.Table:
    """Each team's real season beside the exact expectation of its card over the same games."""
    workspace = Workspace(out)
    [listed] = card_check.list_cards(
        workspace, [season], league=league, engine=engine, cards=cards, cards_from=cards_from, refit=refit, team=team
    )
    optional = load_house_rules(house_rules, listed.engine, home_ice=home_ice, clutch=clutch)
    accuracy = card_check.check_cards(workspace, listed, optional)
    return CHECK.arrow(card_check.check_rows(listed, accuracy))


def get_modifiers(
    seasons: str | Sequence[str] = (),
    *,
    engine: str | None = None,
    league: FilePath | None = None,
    out: FilePath | None = None,
) -> pa.Table:
    """The historical modifiers among these seasons. One season, or none, is set against all that have results."""
    named = as_list(seasons)
    return MODIFIERS.arrow(named_chart(Workspace(out), named, engine=engine, league=league).rows)
