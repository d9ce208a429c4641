"""Sets up a tournament or a game of War from the options that they share, and finds it a folder."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from rinkside.errors import TeamError
from rinkside.jobs.arguments import SeasonTeam, check_range, choose_seed, season_rules
from rinkside.jobs.cards.choose import gather_cards
from rinkside.jobs.contests.fields import HOW_TO_NAME, find_field
from rinkside.jobs.contests.matchups import (
    CardSets,
    MatchOptions,
    check_best_of,
    check_have_cards,
    make_tabletop,
    note_playoff_overtime,
)
from rinkside.jobs.contests.seeds import seed_field
from rinkside.jobs.season.replay import free_name
from rinkside.league.seasons import parse_season
from rinkside.notes import note
from rinkside.replay.contest import Contest, Entrant, Terms, in_time_order
from rinkside.replay.tournament import Draw
from rinkside.replay.war import Seating
from rinkside.store.folders.folders import ReplayFolders, check_name
from rinkside.store.folders.inputs import contest_files, contest_manifest
from rinkside.store.folders.manifest import Manifest
from rinkside.store.workspace import Workspace, held_open

_MANY_SEASONS = 25


@dataclass(frozen=True, kw_only=True)
class ContestOptions(MatchOptions):
    """`every` is `--all`."""

    champions: bool = False
    every: bool = False
    best_of: int = 1
    seed: int | None = None
    run: int = 0
    name: str | None = None
    force: bool = False


class Placed(NamedTuple):
    """A contest and its folder. `stored` says that this very one is there already."""

    contest: Contest
    folder: Path
    manifest: Manifest
    inputs: dict[str, bytes]
    stored: bool


def make_contest(workspace: Workspace, field: Sequence[str], options: ContestOptions, stage: str) -> Contest:
    best_of, run = check_best_of(options.best_of), check_range("--run", options.run, 0)
    if options.name is not None:
        check_name(options.name)
    with held_open(workspace) as held:
        entrants, sets = _enter(held, field, options)
        teams = {entrant.team: SeasonTeam(entrant.season, entrant.code) for entrant in entrants}
        tabletop, latest = make_tabletop(held, teams, sets, options, stage), in_time_order(sets)[-1]
        points = season_rules(held, latest, options.rules).points
    if options.rules is not None:
        note_playoff_overtime("changes only the table's points")
    start = dt.date(latest.year + 1, 7, 1)
    terms = Terms(entrants=entrants, best_of=best_of, neutral=options.neutral, start=start, points=points)
    return Contest(terms, replace(tabletop, seed=choose_seed(options.seed), run=run))


def place_contest(workspace: Workspace, contest: Contest, mode: Draw | Seating, options: ContestOptions) -> Placed:
    folders, inputs = ReplayFolders(workspace.root), contest_files(contest, mode)
    rules = parse_season(options.rules) if options.rules else contest.seasons[-1]
    manifest = contest_manifest(contest, mode, inputs, rules)
    # --force replaces a replay that is named, or this same one; never a different one that has the default name.
    name = options.name or free_name(folders, _default_name(contest, mode, options), manifest, force=False)
    stored = folders.holds(name, manifest, force=options.force)
    return Placed(contest, workspace.root / name, manifest, inputs, stored)


def _default_name(contest: Contest, mode: Draw | Seating, options: ContestOptions) -> str:
    """`ladder-2021-22-simple-seed7`, with a word for each thing that makes it unlike a plain one."""
    tabletop, seasons = contest.tabletop, contest.seasons
    draw = mode if isinstance(mode, Draw) else None
    words = [
        draw.style if draw else "war",
        "redeal" if draw and draw.redeal else "",
        "champions" if options.champions else "",
        seasons[0].slug,
        f"to-{seasons[-1].slug}" if len(seasons) > 1 else "",
        tabletop.engine,
        f"seed{tabletop.seed}",
        f"run{tabletop.run}" if tabletop.run else "",
        f"runs{draw.runs}" if draw and draw.runs else "",
    ]
    return "-".join(filter(None, words))[:100].rstrip("-")


def _enter(workspace: Workspace, field: Sequence[str], options: ContestOptions) -> tuple[tuple[Entrant, ...], CardSets]:
    """The teams that the user named, best seed first, and their seasons' cards."""
    whole, named = find_field(
        workspace, field, every=options.every, champions=options.champions, season=options.season, league=options.league
    )
    seasons = in_time_order([*whole, *(team.season for team in named)])
    if len(seasons) > _MANY_SEASONS:
        note(f"Gathering the cards of {len(seasons)} seasons. Any that are new are fitted first, and kept.")
    sets = gather_cards(workspace, seasons, options)
    teams = {*named, *(SeasonTeam(season, code) for season in whole for code in sets[season].cards)}
    check_have_cards(teams, sets)
    if len(teams) < 2:
        found = f"only {next(iter(teams))}" if teams else "nobody"
        raise TeamError(f"It takes two teams, and the field has {found}. Add a season {HOW_TO_NAME}.")
    return seed_field(workspace, teams, sets), sets
