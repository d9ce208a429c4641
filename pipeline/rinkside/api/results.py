"""The standings, games and playoffs of a replay or of a real season."""

from collections.abc import Sequence

import pyarrow as pa

from rinkside.jobs.arguments import Day, FilePath, as_list, parse_day
from rinkside.jobs.lookup import contest_table, find_replay, is_contest
from rinkside.jobs.season.playoffs import PlayoffRequest, find_playoffs
from rinkside.jobs.season.setup import SeasonOptions
from rinkside.jobs.standings import grouped_rows
from rinkside.jobs.subjects import open_subject, require_results
from rinkside.store.workspace import Workspace
from rinkside.tables.season import BRACKET, GAMES, STANDINGS, game_rows


def get_standings(
    replay: str | None = None,
    *,
    real: str | None = None,
    on: Day | None = None,
    by: str | None = None,
    rules: str | None = None,
    league: FilePath | None = None,
    out: FilePath | None = None,
) -> pa.Table:
    """The table of a replay, or of the `real` season, in league order unless `by` names a grouping."""
    workspace = Workspace(out)
    folder = find_replay(workspace, replay, real, league)
    if folder and is_contest(folder):
        return contest_table(folder, "standings", {"on": on, "by": by, "rules": rules})
    subject = open_subject(workspace, folder, real, rules=rules, league=league)
    require_results(subject)
    return STANDINGS.arrow(grouped_rows(subject.on(parse_day("on", on)), by))


def get_games(
    replay: str | None = None,
    *,
    real: str | None = None,
    team: str | None = None,
    on: Day | None = None,
    unplayed: bool = False,
    league: FilePath | None = None,
    out: FilePath | None = None,
) -> pa.Table:
    """The games of a replay, or of the `real` season, playoffs included."""
    workspace = Workspace(out)
    folder = find_replay(workspace, replay, real, league)
    if folder and is_contest(folder):
        return contest_table(folder, "games", {"team": team, "on": on, "unplayed": unplayed})
    subject = open_subject(workspace, folder, real, league=league)
    return GAMES.arrow(game_rows(subject.games(team, parse_day("on", on), unplayed=unplayed), subject.identity))


def get_playoffs(
    replay: str | None = None,
    *,
    real: str | None = None,
    as_played: bool = False,
    field: str | Sequence[str] = (),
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
    league: FilePath | None = None,
    name: str | None = None,
    force: bool = False,
    out: FilePath | None = None,
) -> pa.Table:
    """A bracket, as `rinkside playoffs` gives it. New dice or a new `field` are stored as a new replay."""
    workspace = Workspace(out)
    folder = find_replay(workspace, replay, real, league)
    if folder and is_contest(folder):
        return contest_table(folder, "bracket", {"seed": seed, "field": field})
    options = SeasonOptions(
        seed=0,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        events=events,
        deck=deck,
    )
    request = PlayoffRequest(
        seed=seed, field=as_list(field), as_played=as_played, options=options, league=league, name=name, force=force
    )
    return BRACKET.arrow(find_playoffs(workspace, folder, real, request).bracket_rows())
