"""Rinkside's own card file, as bundled and as kept in a replay's folder."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from rinkside.games.cards import HEADING_TEXT, Card
from rinkside.games.engines import ENGINES, engine_with
from rinkside.league.seasons import parse_season
from rinkside.spreadsheet_text import guard, unguard


def card_row(card: Card) -> dict[str, Any]:
    """A card as one flat row, in the columns that users edit."""
    heading = {"season": str(card.season)} | {name: getattr(card, name) for name in HEADING_TEXT}
    return heading | {column.name: column.cell(card) for column in ENGINES[card.engine].columns}


def write_cards_csv(cards: Iterable[Card]) -> str:
    rows = [card_row(card) for card in cards]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        row |= {column: str(value).lower() for column, value in row.items() if isinstance(value, bool)}
        writer.writerow(row | {column: guard(row[column]) for column in HEADING_TEXT})
    return text.getvalue()


def read_cards_csv(text: str) -> list[Card]:
    return [_card(row) for row in csv.DictReader(io.StringIO(text))]


def _card(row: dict[str, str]) -> Card:
    engine, heading = engine_with(row), {column: unguard(row[column]) for column in HEADING_TEXT}
    numbers = {column.name: column.read(row[column.name]) for column in engine.columns}
    card: Card = engine.card_type(season=parse_season(row["season"]), **heading, **numbers)
    return card
