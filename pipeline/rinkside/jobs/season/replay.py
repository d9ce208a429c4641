"""The main job: replay a season and store it."""

from collections.abc import Sequence

from rinkside.errors import OptionError, ReplayError, WorkspaceError
from rinkside.jobs.arguments import FilePath, load_league, resolve_season
from rinkside.jobs.season.setup import SeasonOptions, make_setup
from rinkside.league.seasons import Season
from rinkside.notes import note
from rinkside.replay.entries import Entry
from rinkside.replay.progress import advance_to
from rinkside.replay.season import Setup
from rinkside.store.bundled import bundled_files
from rinkside.store.database.views import refresh_views
from rinkside.store.folders.folders import ENTERED, ReplayFolders, check_name
from rinkside.store.folders.inputs import setup_files, setup_manifest
from rinkside.store.folders.manifest import Manifest
from rinkside.store.season_folder import StoredSeason, create_season, load_season
from rinkside.store.workspace import Workspace


def chosen_seasons(
    workspace: Workspace, names: Sequence[str], *, every: bool, league: FilePath | None = None
) -> list[Season]:
    """The seasons named, or the one that a league's file is about, or every one that has a schedule."""
    if names and every:
        raise OptionError("Name seasons or pass --all, not both.")
    own = None if league is None else load_league(workspace, league)[0]
    if not (names or every) and own and len(years := own.years()) == 1:
        names = [Season(own.code, years[0]).label]
    if names:
        seasons = list(dict.fromkeys(resolve_season(workspace, name, league) for name in names))
        for season in seasons:
            if season not in bundled_files():
                workspace.schedule(season)  # a missing one is refused before any other is played
        return seasons
    if not every:
        raise OptionError("Name a season, such as 2021-22, or pass --all. `rinkside seasons` lists them.")
    with workspace.reading() as database:
        stored = [summary.season for summary in database.summaries() if summary.regular] if database else []
    return sorted(season for season in {*stored, *bundled_files()} if own is None or season.league == own.code)


def replay_season(
    workspace: Workspace, season: Season, options: SeasonOptions, *, name: str | None = None, force: bool = False
) -> StoredSeason:
    if name is not None:
        check_name(name)
    setup, schedule = make_setup(workspace, season, options)
    return play_and_store(workspace, setup, schedule.origin, name, default_name(setup), force=force)


def default_name(setup: Setup) -> str:
    tabletop = setup.tabletop
    name = f"{setup.rules.season.slug}-{tabletop.engine}-seed{tabletop.seed}"
    return f"{name}-run{tabletop.run}" if tabletop.run else name


def play_and_store(
    workspace: Workspace, setup: Setup, origin: str, name: str | None, default: str, *, force: bool
) -> StoredSeason:
    """The same replay again leaves the stored one as it is, with any progress made since."""
    folders = ReplayFolders(workspace.root)
    inputs = setup_files(setup)
    manifest = setup_manifest(setup, inputs, origin)
    name = name or free_name(folders, default, manifest, force=force)
    if folders.holds(name, manifest, force=force):
        note(f'This replay is already stored as "{name}".')
        return load_season(folders, workspace.root / name)
    if (workspace.root / name / ENTERED).exists():
        note(f"The replay that had this name holds results that you entered, so a copy goes to {folders.kept}.")
    setup, state = advance_to(setup.with_plan(through=None), setup.plan.through)
    history = [Entry("enter", game_id, result) for game_id, result in setup.entered.items()]
    stored = create_season(
        folders, StoredSeason(workspace.root / name, manifest, setup, history, state), inputs, force=force
    )
    update_views(workspace)
    return stored


def free_name(folders: ReplayFolders, default: str, manifest: Manifest, *, force: bool) -> str:
    """The default name; or, where a different replay has it, that name with a mark of these inputs."""
    try:
        folders.holds(default, manifest, force=force)
    except ReplayError:
        return f"{default[:90]}-{manifest.inputs[:6]}"
    return default


def update_views(workspace: Workspace) -> None:
    """The folder is the record, so a replay that is safely stored does not fail for want of a view."""
    try:
        refresh_views(workspace)
    except WorkspaceError as error:
        note(f"The database's views were not brought up to date. {error}")
