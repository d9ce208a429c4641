"""The inputs that the folder of a tournament or a game of War keeps."""

from pathlib import Path

import msgspec
from msgspec import Struct

from rinkside.errors import ReplayError
from rinkside.games.cards import engine_of
from rinkside.league.seasons import Season, parse_season
from rinkside.replay.contest import Contest, Terms
from rinkside.replay.tabletop import Modifiers, Tabletop
from rinkside.replay.tournament import Draw
from rinkside.replay.war import Picks, Seating
from rinkside.store.cards_csv import read_cards_csv
from rinkside.store.manifest import Manifest, to_json
from rinkside.store.setup_files import (
    CARDS,
    check_inputs,
    checksums,
    deck_details,
    digest,
    read_input,
    read_stored_deck,
    tabletop_files,
)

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
