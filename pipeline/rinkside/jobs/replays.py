"""Lists, renames and deletes what the workspace holds."""

from rinkside.errors import ReplayError, did_you_mean
from rinkside.jobs.season.replay import update_views
from rinkside.notes import note
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.folders.manifest import read_manifest
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import REPLAYS
from rinkside.tables.table import Row


def replay_rows(workspace: Workspace) -> list[Row]:
    """The latest first. A folder that cannot be read is reported, and does not hide the others."""
    rows = []
    for name in ReplayFolders(workspace.root).names():
        try:
            manifest = read_manifest(workspace.root / name)
        except ReplayError as error:
            note(str(error))
            continue
        row = {column: getattr(manifest, column, None) for column in REPLAYS}
        through = None if manifest.finished else manifest.plan.through
        rows.append(row | {"replay": name, "schedule": manifest.schedule_origin or None, "through": through})
    return rows


def rename_replay(workspace: Workspace, name: str, new_name: str) -> None:
    _folders_holding(workspace, name).rename(name, new_name)


def delete_replay(workspace: Workspace, name: str) -> None:
    if kept := _folders_holding(workspace, name).delete(name):
        note(f'"{name}" holds results that you entered, so its folder was moved to {kept}.')
    update_views(workspace)


def _folders_holding(workspace: Workspace, name: str) -> ReplayFolders:
    """Only an exact name will do here: "the latest" is too easy to get wrong."""
    folders = ReplayFolders(workspace.root)
    if name not in (names := folders.names()):
        hint = did_you_mean(name, names) or " `rinkside replays` lists their names."
        raise ReplayError(f'No replay is called "{name}" in {workspace.root}.{hint}')
    return folders
