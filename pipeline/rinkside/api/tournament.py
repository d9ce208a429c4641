"""Tournaments and War."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any

import pyarrow as pa

from rinkside.errors import OptionError, TeamError
from rinkside.jobs.arguments import FilePath, as_list
from rinkside.jobs.contests.setup import ContestOptions
from rinkside.jobs.contests.tournament import make_draw, run_tournament
from rinkside.jobs.contests.war import make_seating, resume_war, start_war
from rinkside.replay.war import War
from rinkside.store.workspace import Workspace
from rinkside.tables.contests import TITLE_ODDS, TURNS
from rinkside.tables.season import BRACKET


def play_tournament(
    style: str,
    field: str | Sequence[str] = (),
    *,
    redeal: bool = False,
    champions: bool = False,
    every: bool = False,
    season: str | None = None,
    league: FilePath | None = None,
    best_of: int = 1,
    neutral: bool = False,
    seed: int | None = None,
    run: int = 0,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    events: bool = False,
    deck: FilePath | None = None,
    modifiers: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Play and store a `full`, `ladder` or `random` tournament, and return its bracket.

    `field` holds seasons, ranges such as `2010-11..2014-15`, or teams such as `EDM@1983-84`. The other keywords
    are the flags of `rinkside tournament`, such as `champions`, `best_of`, `neutral`, `seed` and `engine`;
    `every` is `--all`.
    """
    stored = run_tournament(Workspace(out), make_draw(style, redeal=redeal), as_list(field), _options(locals()))
    return BRACKET.arrow(stored.tables["bracket"])


def tournament_odds(
    style: str,
    field: str | Sequence[str] = (),
    *,
    runs: int = 10_000,
    redeal: bool = False,
    champions: bool = False,
    every: bool = False,
    season: str | None = None,
    league: FilePath | None = None,
    best_of: int = 1,
    neutral: bool = False,
    seed: int | None = None,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    events: bool = False,
    deck: FilePath | None = None,
    modifiers: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Each team's chance of the final and the title, over runs 0 to `runs` - 1. Options as for `play_tournament`."""
    draw = make_draw(style, redeal=redeal, runs=runs)
    stored = run_tournament(Workspace(out), draw, as_list(field), _options(locals()))
    return TITLE_ODDS.arrow(stored.title_odds or [])


def play_war(
    field: str | Sequence[str] = (),
    *,
    players: str | Sequence[str] = "computer,computer",
    names: str | Sequence[str] | None = None,
    turns: int | None = None,
    pick: Callable[[str, list[str]], str | None] | None = None,
    resume: bool = False,
    champions: bool = False,
    every: bool = False,
    season: str | None = None,
    league: FilePath | None = None,
    best_of: int = 1,
    neutral: bool = False,
    seed: int | None = None,
    run: int = 0,
    engine: str | None = None,
    rules: str | None = None,
    cards: FilePath | None = None,
    cards_from: str | None = None,
    house_rules: FilePath | None = None,
    home_ice: bool = False,
    clutch: bool = False,
    events: bool = False,
    deck: FilePath | None = None,
    modifiers: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Play and store a game of War, and return a row for each turn. Options as for `play_tournament`.

    For a `human` player, `pick(name, hand)` returns one of the hand's teams, or None to leave the game.
    `resume` goes on with the game called `name`, or with the latest.
    """
    workspace, chosen, seating = Workspace(out), _options(locals()), make_seating(players, names, turns)
    no_pick = OptionError("A human player needs pick=, a function from a name and a hand to a team.")
    if resume:
        session = resume_war(workspace, as_list(field), chosen)
    elif pick is None and any(player.kind == "human" for player in seating.players):
        raise no_pick
    else:
        session = start_war(workspace, seating, as_list(field), chosen)

    def ask(war: War, seat: int) -> str | None:
        if pick is None:
            raise no_pick
        if (answer := pick(war.seating.players[seat].name, list(war.hands[seat]))) is None or answer in war.hands[seat]:
            return answer
        raise TeamError(f"pick returned {answer!r}, which is not in the hand. Return one of its teams, or None.")

    try:
        for _ in session.turns(ask):
            pass
    finally:
        stored = session.save()
    return TURNS.arrow(stored.tables["turns"])


def _options(keywords: Mapping[str, Any]) -> ContestOptions:
    """Those of a function's keywords that every contest shares."""
    return ContestOptions(**{one.name: keywords[one.name] for one in fields(ContestOptions) if one.name in keywords})
