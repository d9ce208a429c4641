"""Makes a schedule for a league of one's own, and stores it."""

import datetime as dt
from pathlib import Path

from rinkside.errors import OptionError, SeasonError
from rinkside.jobs.arguments import check_range, choose_seed, load_league, parse_day, resolve_season
from rinkside.jobs.options.schedules import ScheduleOptions
from rinkside.jobs.options.shared import FilePath
from rinkside.league.history.facts import season_facts
from rinkside.league.results import Game
from rinkside.league.rules import Rules
from rinkside.league.seasons import Season
from rinkside.notes import note
from rinkside.replay.schedule_maker.days import make_schedule, midway
from rinkside.replay.schedule_maker.hosts import Venues
from rinkside.replay.schedule_maker.meetings import balanced_meetings
from rinkside.replay.schedule_maker.real_outline import era_weights
from rinkside.store.files import write_whole
from rinkside.store.guard import check_output
from rinkside.store.schedule_csv import write_schedule_csv
from rinkside.store.workspace import GENERATED, Workspace, current_schedule
from rinkside.tables.table import Row

_MOST_GAMES_EACH = 250
_USUAL_MEETINGS = 4
_USUAL_LONGEST = 82


def generate_schedule(
    league: FilePath, options: ScheduleOptions, output: FilePath | None = None
) -> tuple[Rules, list[Game]]:
    """Make and store a schedule. It takes the place of a generated one, but of a real one only with --replace."""
    workspace, season, games = Workspace(options.get("out")), options.get("season"), options.get("games")
    path = check_output(Path(output)) if output else None
    loaded, _ = load_league(workspace, league)
    year = loaded.default_year or _current_year()
    chosen = resolve_season(workspace, season or Season(loaded.code, year).label, loaded.code)
    rules = workspace.rules(chosen)
    teams = [team for team in rules.teams if team.eligible]
    if len(teams) < 2:
        raise SeasonError(f"{chosen} has fewer than two teams that play a whole season. Add some to the league file.")
    usual = rules.games_per_team or min(_USUAL_MEETINGS * (len(teams) - 1), _USUAL_LONGEST)
    games_each = check_range("--games", usual if games is None else games, 1, _MOST_GAMES_EACH)
    first_day = parse_day("--start", options.get("start"), _year_from(dt.date(chosen.year, 8, 1)))
    first_day = first_day or dt.date(chosen.year, 10, 10)
    last_day = parse_day("--end", options.get("end"), _year_from(first_day))
    for option, day in (("--start", first_day), ("--end", last_day)):
        if day and day.year not in (chosen.year, chosen.year + 1):
            raise OptionError(f"{option}: {day} is not in {chosen}. Check the year, or name the season with --season.")
    if last_day is None and rules.first_half_ends and rules.first_half_ends > first_day:
        last_day = _end_of_equal_halves(first_day, rules.first_half_ends)
    seed = choose_seed(options.get("seed"))
    weights = era_weights(rules, facts) if (facts := season_facts(chosen)) else None
    schedule = make_schedule(balanced_meetings(teams, games_each, seed, weights), first_day, seed, last_day)
    venues = Venues(schedule, midway(first_day, last_day or schedule[-1].date))
    if last_day and any(venues.faults(team.code) for team in teams):
        note("With so few days, some teams' home and road games come unevenly. A later --end mends that.")
    with workspace.writing() as database:
        stored = current_schedule(database, chosen)
        if stored and not stored.generated and "replace" not in options:
            raise SeasonError(
                f"{chosen} already has a real schedule. To put a generated one in its place, add --replace."
            )
        database.save_games(chosen, schedule, GENERATED)
    if path:
        write_whole(path, write_schedule_csv(schedule).encode())
    return rules, schedule


def schedule_rows(games: list[Game]) -> list[Row]:
    return [{"date": game.date, "visitor": game.visitor, "home": game.home} for game in games]


def _year_from(day: dt.date) -> tuple[dt.date, dt.date]:
    return day, day + min(dt.timedelta(days=364), dt.date.max - day)


def _end_of_equal_halves(first_day: dt.date, first_half_ends: dt.date) -> dt.date:
    return first_half_ends + (first_half_ends - first_day) + dt.timedelta(days=1)


def _current_year() -> int:
    today = dt.date.today()
    return today.year - (today.month < 7)
