"""A replay as it stands: the table, the bracket, what comes next and where the files are."""

import shlex
from collections.abc import Sequence

from rinkside.cli.grid import Column, Grid
from rinkside.cli.page import Page
from rinkside.cli.views.bracket import show_bracket
from rinkside.cli.views.games import show_games
from rinkside.cli.views.standings import show_standings
from rinkside.jobs.subjects import Subject
from rinkside.league.playoffs.bracket import project_bracket
from rinkside.league.playoffs.seeding import Seeding
from rinkside.league.results import Game, score_line
from rinkside.league.rule_words import carried_lead
from rinkside.league.standings.sections import groupings
from rinkside.replay.progress import waiting_games
from rinkside.store.season_folder import StoredSeason
from rinkside.tables.season import BRACKET
from rinkside.words import counted


def show_table(page: Page, stored: StoredSeason) -> None:
    state = stored.state
    show_standings(page, state, stored.tables["standings"], groupings(state.rules)[0], real_points=True)


def show_outcome(page: Page, stored: StoredSeason) -> None:
    state = stored.state
    if state.bracket:
        show_bracket(page, state.bracket, state.rules.names)
    elif state.champion:
        page.paragraph(f"First place: {state.rules.names[state.champion]}", "bold")


def show_next(page: Page, stored: StoredSeason) -> None:
    """The games that wait for the user, or else the next ones, with the command that goes on."""
    state, name = stored.state, shlex.quote(stored.name)
    if waiting := waiting_games(stored.setup, state):
        _show_coming(page, "Waiting for your result", waiting, stored)
        for game in waiting:
            if event := stored.setup.tabletop_for(game).event_line(game):
                page.text(f"Event for {score_line(game)}: {event}")
        page.aside(f"Enter it like this: rinkside record {name} {_example_result(waiting[0])}")
    elif state.unplayed:
        _show_coming(page, "Next", _next_games(state.unplayed, stored.setup.plan.manual), stored)
        page.aside(f"Go on with: rinkside advance {name}")


def show_files(page: Page, stored: StoredSeason) -> None:
    games = counted(len(stored.tables["games"]), "game")
    page.aside(f"{games}, the standings and the bracket are Parquet files in {stored.folder}")


def show_champions(page: Page, replays: Sequence[StoredSeason]) -> None:
    """Several replays at once, a line each."""
    grid = Grid(
        [Column("Replay", left=True, whole=True), Column("First overall", left=True), Column("Champion", left=True)]
    )
    for stored in replays:
        first = stored.tables["standings"][0]["team_name"] if stored.state.standings.final else None
        grid.add(
            stored.name, first, stored.manifest.champion_name or ("" if stored.manifest.finished else "unfinished")
        )
    page.grid(grid)


def _show_coming(page: Page, heading: str, games: Sequence[Game], stored: StoredSeason) -> None:
    if not page.for_people:
        return
    page.heading(heading)
    show_games(page, games, stored.state.rules.names)
    for lead in filter(None, map(carried_lead, games)):
        page.paragraph(lead)


def _example_result(game: Game) -> str:
    """A score that would be accepted: one that left a total-goals series level would not be."""
    visitor_goals = 4 if game.home_lead == 1 else 3
    return f"{shlex.quote(game.visitor)} {visitor_goals} {shlex.quote(game.home)} 2"


def _next_games(unplayed: Sequence[Game], manual: Sequence[str]) -> list[Game]:
    mine = [game for game in unplayed if game.visitor in manual or game.home in manual] or unplayed
    day = min(game.date for game in mine)
    return [game for game in mine if game.date == day]


def show_playoffs(page: Page, subject: Subject) -> None:
    state = subject.state
    page.heading(subject.title)
    page.data(subject.bracket_rows(), BRACKET)
    if state.bracket:
        show_bracket(page, state.bracket, state.rules.names)
        if subject.replay is None and state.champion is None:
            page.aside("The real playoff results go no further. `rinkside ingest` adds more.")
    elif state.rules.playoffs:
        page.aside("The regular season is not over. If it ended now, the playoffs would open like this.")
        projected = project_bracket(state.rules.playoffs, Seeding.from_standings(state.standings))
        show_bracket(page, projected.opening_round(), state.rules.names)
    if subject.replay:
        show_files(page, subject.replay)
        show_next(page, subject.replay)
