"""Seasons, their rules and clubs, and schedules for leagues of one's own."""

import pyarrow as pa

from rinkside.jobs.arguments import Day, FilePath
from rinkside.jobs.schedules import catalog
from rinkside.jobs.schedules.generate import generate_schedule, schedule_rows
from rinkside.store.workspace import Workspace
from rinkside.tables.listings import FRANCHISES, RULES, SCHEDULE, SEASONS


def list_seasons(*, every: bool = False, out: FilePath | None = None) -> pa.Table:
    """The seasons that have a schedule; with `every`, also those that still need one."""
    return SEASONS.arrow(catalog.season_rows(Workspace(out), every=every))


def get_rules(
    season: str, *, rules: str | None = None, league: FilePath | None = None, out: FilePath | None = None
) -> pa.Table:
    """A season's rules in plain words, a sentence a row."""
    return RULES.arrow(catalog.rule_rows(catalog.find_rules(Workspace(out), season, rules, league)))


def list_franchises(*, league: FilePath | None = None, out: FilePath | None = None) -> pa.Table:
    """A row for each name that a club has had, in the NHL and the WHA unless a league is named."""
    return FRANCHISES.arrow(catalog.franchise_rows(Workspace(out), league))


def make_schedule(
    league: FilePath,
    *,
    season: str | None = None,
    games: int | None = None,
    start: Day | None = None,
    end: Day | None = None,
    seed: int | None = None,
    replace: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """Make a balanced schedule for a league's file or code, and store it, ready for `replay_season`."""
    _, fixtures = generate_schedule(
        Workspace(out), league, season=season, games=games, seed=seed, start=start, end=end, replace=replace
    )
    return SCHEDULE.arrow(schedule_rows(fixtures))
