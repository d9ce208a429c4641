"""The inputs that a folder keeps, so that it can be played again anywhere: rules, schedule, cards and deck."""

import csv
from codecs import BOM_UTF8
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct

from rinkside.errors import ReplayError, RinksideError
from rinkside.games.cards import engine_of
from rinkside.league.results import apply_special_games
from rinkside.league.rules import Rules
from rinkside.league.seasons import Season, parse_season
from rinkside.replay.contest import Contest, Terms
from rinkside.replay.entries import Entry, standing_results
from rinkside.replay.season import Setup
from rinkside.replay.tabletop import Modifiers, Tabletop
from rinkside.replay.tournament import Draw
from rinkside.replay.war import Picks, Seating
from rinkside.store.cards_csv import read_cards_csv, write_cards_csv
from rinkside.store.folders.folders import ENTERED
from rinkside.store.folders.manifest import Kind, Manifest, to_json
from rinkside.store.schedule_csv import read_schedule_csv, write_schedule_csv

if TYPE_CHECKING:
    from rinkside.games.events import Deck

T = TypeVar("T")
RULES, SCHEDULE, CARDS, DECK = "rules.json", "schedule.csv", "cards.csv", "events.json"


def setup_files(setup: Setup) -> dict[str, bytes]:
    return {
        RULES: to_json(setup.rules),
        SCHEDULE: write_schedule_csv(setup.schedule).encode(),
        **tabletop_files(setup.tabletop),
    }


def tabletop_files(tabletop: Tabletop) -> dict[str, bytes]:
    cards = {CARDS: write_cards_csv(tabletop.cards.values()).encode()}
    return cards if tabletop.deck is None else cards | {DECK: to_json(tabletop.deck)}


def deck_details(tabletop: Tabletop) -> dict[str, str]:
    """What a manifest says of events: the deck's name, if they are on."""
    return {} if tabletop.deck is None else {"events": tabletop.deck.name}


def read_stored_deck(folder: Path, manifest: Manifest) -> "Deck | None":
    if "events" not in manifest.details and not (folder / DECK).exists():
        return None
    from rinkside.games.events import Deck

    return read_input(folder / DECK, lambda text: msgspec.json.decode(text, type=Deck))


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).write_bytes(content)


def digest(*parts: object) -> str:
    """A fingerprint of anything that msgspec can encode."""
    return sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()


def checksums(files: dict[str, bytes]) -> dict[str, str]:
    """Line ends and a byte-order mark do not count, since copying a folder between systems may change them."""
    return {
        name: sha256(content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip()).hexdigest()
        for name, content in files.items()
    }


def check_inputs(folder: Path, manifest: Manifest) -> None:
    """A file that was edited or cut short could still be read, and would quietly give another season."""
    for name, checksum in manifest.checksums.items():
        if checksums({name: read_input(folder / Path(name).name, str.encode)})[name] != checksum:
            raise ReplayError(
                f"{folder / name} does not match the file that the replay was made with. Restore it from a copy."
            )


def setup_manifest(setup: Setup, files: dict[str, bytes], schedule_origin: str, kind: Kind = "season") -> Manifest:
    rules, tabletop = setup.rules, setup.tabletop
    settings = (kind, tabletop.seed, tabletop.run, tabletop.house_rules, setup.plan, dict(setup.entered))
    return Manifest(
        kind=kind,
        league=rules.season.league,
        season=rules.season.label,
        engine=tabletop.engine,
        seed=tabletop.seed,
        run=tabletop.run,
        rules=str(rules.borrowed_from or rules.season),
        house_rules=tabletop.house_rules,
        plan=setup.plan,
        schedule_origin=schedule_origin,
        inputs=digest(files, settings),
        checksums=checksums(files),
        details=deck_details(tabletop),
    )


def read_setup(folder: Path, manifest: Manifest) -> tuple[Setup, list[Entry]]:
    """The stored setup, and the history of the results entered into it."""
    check_inputs(folder, manifest)
    rules = read_input(folder / RULES, lambda text: msgspec.json.decode(text, type=Rules))
    games = read_input(folder / SCHEDULE, read_schedule_csv)
    cards = {card.team: card for card in read_input(folder / CARDS, read_cards_csv)}
    history: list[Entry] = []
    if (folder / ENTERED).exists():
        history = read_input(folder / ENTERED, lambda text: msgspec.json.decode(text, type=list[Entry]))
    tabletop = Tabletop(
        cards, manifest.seed, manifest.run, manifest.house_rules, deck=read_stored_deck(folder, manifest)
    )
    return Setup(rules, apply_special_games(games, rules), tabletop, manifest.plan, standing_results(history)), history


def read_input(path: Path, parse: Callable[[str], T]) -> T:
    """One of a folder's own files. Whatever is wrong with it, the user is told which file."""
    try:
        return parse(path.read_bytes().decode("utf-8-sig"))
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        csv.Error,
        msgspec.MsgspecError,
        RinksideError,
    ) as error:
        raise ReplayError(f"Cannot read {path}: {error}. Restore the folder from a copy.") from None


CONTEST, MODIFIERS, PICKS = "contest.json", "modifiers.json", "picks.json"


class _ContestFile(Struct, kw_only=True, omit_defaults=True):
    draw: Draw | None = None
    seating: Seating | None = None
    terms: Terms


def contest_files(contest: Contest, mode: Draw | Seating) -> dict[str, bytes]:
    terms = contest.terms
    stored = _ContestFile(draw=mode, terms=terms) if isinstance(mode, Draw) else _ContestFile(seating=mode, terms=terms)
    chart: dict[str, dict[str, int]] = {}
    for (own, other), modifier in sorted(contest.tabletop.modifiers.items()):
        chart.setdefault(str(own), {})[str(other)] = modifier
    return {CONTEST: to_json(stored), MODIFIERS: to_json(chart), **tabletop_files(contest.tabletop)}


def contest_manifest(contest: Contest, mode: Draw | Seating, files: dict[str, bytes], rules: Season) -> Manifest:
    tabletop, latest = contest.tabletop, contest.seasons[-1]
    details = {"teams": len(contest.seeds), "seasons": [str(season) for season in contest.seasons]}
    return Manifest(
        kind="tournament" if isinstance(mode, Draw) else "war",
        league=latest.league,
        season=latest.label,
        engine=tabletop.engine,
        seed=tabletop.seed,
        run=tabletop.run,
        rules=str(rules),
        house_rules=tabletop.house_rules,
        checksums=checksums(files),
        inputs=digest(files, tabletop.seed, tabletop.run, tabletop.house_rules),
        details=(msgspec.to_builtins(mode) if isinstance(mode, Draw) else {}) | details | deck_details(tabletop),
    )


def read_contest(folder: Path, manifest: Manifest) -> tuple[Contest, Draw | Seating]:
    if manifest.kind not in ("tournament", "war"):
        raise ReplayError(f'"{folder.name}" is not a tournament or a game of War. `rinkside replays` lists the others.')
    check_inputs(folder, manifest)
    stored = read_input(folder / CONTEST, lambda text: msgspec.json.decode(text, type=_ContestFile))
    mode, entrants = stored.draw if manifest.kind == "tournament" else stored.seating, stored.terms.entrants
    found = {
        (card.season, card.team): card
        for card in read_input(folder / CARDS, read_cards_csv)
        if engine_of(card) == manifest.engine
    }
    cards = {one.team: found[one.season, one.code] for one in entrants if (one.season, one.code) in found}
    if mode is None or len(cards) != len(entrants):
        raise ReplayError(f"{CONTEST} and {CARDS} in {folder} do not agree. Restore the folder from a copy.")
    modifiers, deck = read_input(folder / MODIFIERS, _parse_modifiers), read_stored_deck(folder, manifest)
    tabletop = Tabletop(cards, manifest.seed, manifest.run, manifest.house_rules, modifiers, manifest.kind, deck)
    return Contest(stored.terms, tabletop), mode


def read_picks(folder: Path) -> list[Picks]:
    return read_input(folder / PICKS, lambda text: msgspec.json.decode(text, type=list[Picks]))


def _parse_modifiers(text: str) -> Modifiers:
    chart = msgspec.json.decode(text, type=dict[str, dict[str, int]])
    return {(parse_season(own), parse_season(other)): n for own, row in chart.items() for other, n in row.items()}
