"""Plays a tournament, once or many times, and stores it."""

from collections.abc import Sequence
from typing import get_args

from rinkside.errors import OptionError, did_you_mean
from rinkside.jobs.arguments import check_range
from rinkside.jobs.contests.setup import ContestOptions, make_contest, place_contest
from rinkside.jobs.season.replay import update_views
from rinkside.notes import note
from rinkside.replay.tournament import Draw, Style
from rinkside.store.contest_folder import StoredContest, create_contest, load_contest, with_title_odds
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.workspace import Workspace

STYLES: tuple[Style, ...] = get_args(Style)
_MOST_RUNS = 10**9
_MANY_SLOW_GAMES = 500_000


def make_draw(style: str, *, redeal: bool = False, runs: int | None = None) -> Draw:
    known = next((known for known in STYLES if known == style.lower()), None)
    if known is None:
        raise OptionError(
            f'No tournament "{style}".{did_you_mean(style, STYLES)} Start with its kind: full, ladder or random.'
        )
    if redeal and known != "random":
        raise OptionError(f"A {known} tournament is seeded, so there is nothing to --redeal. Use `tournament random`.")
    return Draw(known, redeal, None if runs is None else check_range("--runs", runs, 1, _MOST_RUNS))


def run_tournament(workspace: Workspace, draw: Draw, field: Sequence[str], options: ContestOptions) -> StoredContest:
    if draw.runs is not None and options.run:
        raise OptionError("--runs plays runs 0 to N-1, and --run opens one of them. Give one or the other.")
    folders = ReplayFolders(workspace.root)
    placed = place_contest(workspace, make_contest(workspace, field, options, "tournament"), draw, options)
    if placed.stored:
        note(f'This tournament is already stored as "{placed.folder.name}".')
        return load_contest(folders, placed.folder)
    games = (draw.runs or 0) * (len(placed.contest.seeds) - 1) * options.best_of
    if placed.contest.tabletop.deck is not None and games > _MANY_SLOW_GAMES:
        note(f"With events, each of up to {games:,} games is rolled by the slower engine. This will take a while.")
    played = with_title_odds(StoredContest(placed.folder, placed.manifest, placed.contest, draw=draw))
    stored = create_contest(folders, played, placed.inputs, force=options.force)
    update_views(workspace)
    return stored
