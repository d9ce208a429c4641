"""Rinkside's own card file, as bundled and as kept in a replay's folder."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from rinkside.games.cards import Card, FastscoreCard, SimpleCard, format_key, parse_key
from rinkside.league.seasons import parse_season
from rinkside.spreadsheet_text import guard, unguard

_TEXT = ("team", "name", "record", "gender", "level")
_SIMPLE_NUMBERS = ("home_ice", "overtime", "shootout", "home_defense", "visitor_defense")


def card_row(card: Card) -> dict[str, Any]:
    """A card as one flat row, in the columns that users edit."""
    row = asdict(card) | {"season": str(card.season)}
    if isinstance(card, SimpleCard):
        row["key"] = format_key(card.key)
    return row


def write_cards_csv(cards: Iterable[Card]) -> str:
    rows = [card_row(card) for card in cards]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        if "clutch" in row:
            row["clutch"] = str(row["clutch"]).lower()
        writer.writerow(row | {column: guard(row[column]) for column in _TEXT})
    return text.getvalue()


def read_cards_csv(text: str) -> list[Card]:
    return [_card(row) for row in csv.DictReader(io.StringIO(text))]


def _card(row: dict[str, str]) -> Card:
    heading: dict[str, Any] = {column: unguard(row[column]) for column in _TEXT}
    heading["season"] = parse_season(row["season"])
    if "key" in row:
        numbers: dict[str, Any] = {name: int(row[name]) for name in _SIMPLE_NUMBERS}
        return SimpleCard(**heading, **numbers, key=parse_key(row["key"]))
    offense, defense = int(row["offense"]), int(row["defense"])
    return FastscoreCard(**heading, offense=offense, defense=defense, clutch=row["clutch"] == "true")
