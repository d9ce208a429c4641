"""Seeds and plays a bracket: for a replay, or on top of a real regular season."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as replace_fields

from rinkside.errors import OptionError, RulesError, SeasonError
from rinkside.jobs.arguments import FilePath, choose_seed, split_names
from rinkside.jobs.season.replay import play_and_store
from rinkside.jobs.season.setup import SeasonOptions, make_setup
from rinkside.jobs.subjects import Subject, real_subject, replay_subject, require_results
from rinkside.league.playoffs.formats import knockout
from rinkside.league.playoffs.series import Length
from rinkside.league.rules import Rules
from rinkside.league.season_state import SeasonState
from rinkside.league.teams import TeamFinder
from rinkside.replay.progress import advance_to
from rinkside.replay.season import Setup
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.season_folder import StoredSeason, load_season, update_season
from rinkside.store.workspace import Workspace

_NO_OPTIONS = SeasonOptions(seed=0)


@dataclass(frozen=True, kw_only=True)
class PlayoffRequest:
    """`options` holds the engine, rules and cards for playoffs after a real season; its seed is not used."""

    seed: int | None = None
    field: Sequence[str] = ()
    as_played: bool = False
    options: SeasonOptions = _NO_OPTIONS
    league: FilePath | None = None
    name: str | None = None
    force: bool = False


def find_playoffs(workspace: Workspace, folder: Path | None, real: str | None, request: PlayoffRequest) -> Subject:
    """The playoffs of the replay in `folder`, or else of the `real` season."""
    if folder is not None:
        if request.as_played:
            raise OptionError("--as-played shows a real bracket. Name its season with --real.")
        if request.options != _NO_OPTIONS:
            raise OptionError("A replay keeps its own engine, cards and rules. Use those options with --real.")
        return _replay_playoffs(workspace, folder, request)
    subject = real_subject(workspace, str(real), None, request.league)
    require_results(subject)
    if not request.field:
        _require_format(subject.state.rules)
    if not request.as_played:
        return _real_playoffs(workspace, subject.state, request)
    if request.seed is not None or request.field or request.options != _NO_OPTIONS:
        raise OptionError(
            "--as-played rolls no dice and seeds by the rules. Drop it, or the options for dice and field."
        )
    return subject


def _replay_playoffs(workspace: Workspace, folder: Path, request: PlayoffRequest) -> Subject:
    """A replay's own bracket, played now if it was left out. A new seed or field makes a new replay."""
    folders = ReplayFolders(workspace.root)
    with folders.locked():
        stored = load_season(folders, folder)
        setup, state = stored.setup, stored.state
        if not request.field:
            _require_format(setup.rules)
        if request.field or request.name or request.seed not in (None, setup.tabletop.seed):
            return replay_subject(_play_again(workspace, stored, request))
        if not setup.plan.playoffs and state.standings.final:
            setup, state = advance_to(setup.with_plan(playoffs=True), None)
            stored = update_season(folders, replace(stored, setup=setup, state=state))
    return replay_subject(stored)


def _real_playoffs(workspace: Workspace, real: SeasonState, request: PlayoffRequest) -> Subject:
    season, last_day = real.rules.season, real.standings.games[-1].date
    if not real.standings.final:
        raise SeasonError(
            f"The real {season} regular season is not complete. To roll the rest of it too: "
            f"`rinkside replay {season} --real-through {last_day}`."
        )
    options = replace(request.options, seed=choose_seed(request.seed), real_through=last_day)
    setup, schedule = make_setup(workspace, season, options)
    default = f"{season.slug}-real-playoffs-{setup.tabletop.engine}-seed{options.seed}"
    setup = _with_field(setup, request.field)
    return replay_subject(play_and_store(workspace, setup, schedule.origin, request.name, default, force=request.force))


def _play_again(workspace: Workspace, stored: StoredSeason, request: PlayoffRequest) -> StoredSeason:
    setup, state = stored.setup, stored.state
    if not state.standings.final:
        raise OptionError(f'The regular season of "{stored.name}" is not over. Finish it with `rinkside advance`.')
    seed = setup.tabletop.seed if request.seed is None else choose_seed(request.seed)
    regular_seed = setup.tabletop_for(state.regular[0]).seed
    regular_ids = {game.id for game in state.regular}
    real_through = setup.plan.real_through and min(setup.plan.real_through, state.regular[-1].date)
    setup = replace(
        setup,
        tabletop=replace(setup.tabletop, seed=seed),
        entered={game_id: result for game_id, result in setup.entered.items() if game_id in regular_ids},
    ).with_plan(through=None, playoffs=True, real_through=real_through, regular_seed=regular_seed)
    default = f"{_root_name(stored)[:60]}-{'field' if request.field else 'playoffs'}-seed{seed}"
    origin = stored.manifest.schedule_origin
    return play_and_store(
        workspace, _with_field(setup, request.field), origin, request.name, default, force=request.force
    )


def _root_name(stored: StoredSeason) -> str:
    """Playoffs played again and again are all named after the replay that gave their regular season."""
    if stored.setup.plan.regular_seed is None:
        return stored.name
    return re.sub(r"-playoffs-seed[0-9]+$", "", stored.name)


def _with_field(setup: Setup, names: Sequence[str]) -> Setup:
    """One seeded bracket, with the era's series lengths counted back from its final."""
    if not names:
        return setup
    finder = TeamFinder(setup.rules)
    field = [finder.find(name).code for name in split_names(names)]
    if len(field) < 2:
        raise OptionError("--field needs two teams or more. List them with commas, best seed first: FLA,COL,CAR,TOR.")
    if repeated := sorted({team for team in field if field.count(team) > 1}):
        raise OptionError(f"--field names {', '.join(repeated)} more than once. List each team once, best seed first.")
    lengths: dict[int, Length] = {}
    for step in setup.rules.playoffs.steps if setup.rules.playoffs else ():
        if step.round is not None and step.play is not None and step.play != "round-robin":
            lengths.setdefault(step.round, step.play)
    playoffs = knockout(len(field), [lengths[number] for number in sorted(lengths)] or [7])
    return replace(setup, rules=replace_fields(setup.rules, playoffs=playoffs)).with_plan(field=tuple(field))


def _require_format(rules: Rules) -> None:
    if rules.playoffs is None:
        raise RulesError(
            f"{rules.season} has no playoff format. Name the teams with --field, or add [playoffs] to its file."
        )
