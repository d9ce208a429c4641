"""Reads users' schedule files and stores their seasons: all of them, or none."""

import glob
from collections.abc import Sequence
from pathlib import Path

from rinkside.errors import OptionError, SeasonError
from rinkside.ingest.parse.headers import parse_columns
from rinkside.ingest.schedule_files import Part, ReadOptions, read_schedule_files
from rinkside.jobs.arguments import load_league
from rinkside.jobs.options.schedules import IngestOptions
from rinkside.jobs.options.shared import FilePath
from rinkside.jobs.schedules.merge import SeasonReport, merge_seasons
from rinkside.league.eras.files import BUILT_IN
from rinkside.league.results import Game
from rinkside.league.seasons import NHL, Season, parse_season
from rinkside.notes import note
from rinkside.store.bundled import bundled_seasons, is_generated
from rinkside.store.workspace import Workspace, current_schedule


def ingest_files(files: Sequence[FilePath], options: IngestOptions) -> tuple[list[Part], list[SeasonReport]]:
    """Read the files and store their seasons. Returns how each file was read, and a report for each season."""
    workspace, league, season = Workspace(options.get("out")), options.get("league"), options.get("season")
    if not files:
        raise OptionError("There is no file to read. Name at least one, as in `rinkside ingest games.csv`.")
    # A league file is remembered only along with its games, so a failed run leaves no trace.
    chosen, league_text = load_league(workspace, league, remember=False) if league else (None, None)
    code, asked = _league_and_season(workspace, chosen.code if chosen else None, season)
    codes = [code] if code else dict.fromkeys((*BUILT_IN, *workspace.league_definitions))
    leagues = {each: workspace.league(each) for each in codes}
    columns, scores = parse_columns(options.get("columns")), options.get("scores", True)
    how = ReadOptions(code, asked, columns, options.get("day_first"), options.get("team"), scores)
    reading = read_schedule_files(_expanded(files), leagues, _KnownGames(workspace), how, note)
    for remark in dict.fromkeys(remark for each in reading.seasons for remark in workspace.rules(each).notes):
        note(remark)
    league_files = {chosen.code: league_text} if chosen and league_text else {}
    reports = merge_seasons(
        workspace,
        reading.seasons,
        replace="replace" in options,
        dry_run="dry_run" in options,
        league_files=league_files,
    )
    return reading.parts, reports


def _league_and_season(workspace: Workspace, code: str | None, text: str | None) -> tuple[str | None, Season | None]:
    """A season with no prefix and no --league leaves the league to the file's teams."""
    if text is None:
        return code, None
    season = parse_season(str(text), code or NHL)
    if code and season.league != code:
        raise SeasonError(f"{season} is not a season of the league {code}. Drop --league, or the season's prefix.")
    if code or ":" in str(text):
        workspace.rules(season)
        return season.league, season
    return None, season


def _expanded(files: Sequence[FilePath]) -> list[Path]:
    """Windows shells leave `*.csv` for the program to expand."""
    paths = []
    for path in map(Path, files):
        if path.parts[:1] == ("~",):
            path = path.expanduser()
        is_pattern = "*" in path.name and not glob.has_magic(str(path.parent)) and not _exists(path)
        paths += (sorted(path.parent.glob(path.name.replace("**", "*"))) if is_pattern else []) or [path]
    return paths


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


class _KnownGames:
    """A season's real games so far. The database is opened only for the seasons that it holds."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        with workspace.reading() as database:
            self._stored = {summary.season for summary in database.summaries()} if database else set()

    def __call__(self, season: Season) -> list[Game]:
        if season in self._stored:
            with self._workspace.reading() as database:
                schedule = current_schedule(database, season)
        else:
            schedule = None if is_generated(season) else current_schedule(None, season)
        is_stand_in = schedule is None or (schedule.generated and season in bundled_seasons())
        return [] if is_stand_in or schedule is None else schedule.games
