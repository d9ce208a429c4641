"""Writes the HTML report of whatever a folder holds: a season, odds, a tournament or a game of War."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from rinkside.errors import OptionError, RulesError, SeasonError
from rinkside.jobs.arguments import FilePath
from rinkside.league.rules import Rules, Team
from rinkside.replay.contest import Entrant
from rinkside.store.files import write_whole
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.folders.manifest import MANIFEST, read_manifest
from rinkside.store.workspace import Workspace

REPORT = "report.html"


def write_report(workspace: Workspace, reference: str | None, output: FilePath | None = None) -> tuple[str, Path]:
    """Returns the replay's name, and where its report is."""
    folders = ReplayFolders(workspace.root)
    folder = folders.find(reference)
    path = _destination(workspace, folder, output)
    write_whole(path, _page(workspace, folders, folder).encode("utf-8"))
    return folder.name, path


def _page(workspace: Workspace, folders: ReplayFolders, folder: Path) -> str:
    kind = read_manifest(folder).kind
    if kind == "season":
        from rinkside.publish.html.season import season_report
        from rinkside.store.season_folder import load_season

        stored = load_season(folders, folder)
        return season_report(stored, _own_rules(workspace, stored.setup.rules))
    if kind == "odds":
        from rinkside.publish.html.odds import odds_report
        from rinkside.store.odds_folder import load_odds

        return odds_report(load_odds(folders, folder))
    from rinkside.publish.html.contest import contest_report
    from rinkside.store.contest_folder import load_contest

    contest = load_contest(folders, folder)
    return contest_report(contest, [_team(workspace, entrant) for entrant in contest.contest.terms.entrants])


def _team(workspace: Workspace, entrant: Entrant) -> Team:
    """A contest's folder keeps only names. Colours and nicknames come from the league, if this workspace has it."""
    with suppress(SeasonError, RulesError):
        if team := workspace.rules(entrant.season).by_code.get(entrant.code):
            dated = team.nickname and entrant.team != entrant.code
            nickname = f"{entrant.season.label} {team.nickname}" if dated else team.nickname
            return replace(team, code=entrant.team, name=entrant.name, nickname=nickname)
    return Team(entrant.team, entrant.name)


def _own_rules(workspace: Workspace, rules: Rules) -> Rules:
    """The rules that the real season had. A folder from another workspace remembers only its points."""
    if rules.borrowed_from is None:
        return rules
    with suppress(SeasonError, RulesError):
        own = workspace.rules(rules.season)
        if own.by_code.keys() == rules.by_code.keys():
            return own
    return replace(rules, points=rules.own_points or rules.points)


def _destination(workspace: Workspace, folder: Path, output: FilePath | None) -> Path:
    """A file as named; in a folder that the user names, one called after the replay."""
    if output is None:
        return folder / REPORT
    path = Path(output).expanduser()
    if path.is_dir() or str(output).endswith(("/", "\\")):
        return path / f"{folder.name}.html"
    in_a_record = (path.parent / MANIFEST).is_file() or path.parent.resolve() == workspace.root.resolve()
    if in_a_record and path.exists() and path.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"--output would overwrite {path}, which is part of the workspace. Name an .html file.")
    return path
