"""A stored tournament or game of War: its bracket, its games and its table."""

import datetime as dt
import shlex
from pathlib import Path

from rinkside.cli.grid import Column, Grid, fit, text_width
from rinkside.cli.output import plain, styled, width
from rinkside.cli.page import Page
from rinkside.cli.views.bracket import show_bracket
from rinkside.cli.views.games import show_games, show_sheets
from rinkside.jobs.contests.fields import find_entrants
from rinkside.league.playoffs.series import Series
from rinkside.league.results import ending_mark
from rinkside.odds.questions.shares import percent
from rinkside.replay.war import War
from rinkside.store.contest_folder import StoredContest, load_contest
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.workspace import Workspace
from rinkside.tables.contests import TITLE_ODDS, TURNS
from rinkside.tables.season import BRACKET, GAMES, STANDINGS
from rinkside.tables.table import Row
from rinkside.words import counted


def show_tournament(page: Page, stored: StoredContest) -> None:
    """One that has just been played: its title odds if they were asked for, and otherwise its bracket."""
    page.heading(stored.title)
    if stored.title_odds:
        page.data(stored.title_odds, TITLE_ODDS)
        _show_title_odds(page, stored.title_odds)
        page.aside(f"The odds, and the games of run 0, are Parquet files in {stored.folder}")
    else:
        _show_series(page, stored)
        show_files(page, stored)


def show_files(page: Page, stored: StoredContest) -> None:
    games = counted(len(stored.games), "game")
    page.aside(f"{games}, the standings and the bracket are Parquet files in {stored.folder}")


def show_stored_bracket(page: Page, workspace: Workspace, folder: Path) -> None:
    _show_series(page, _opened(page, workspace, folder))


def show_stored_games(
    page: Page, workspace: Workspace, folder: Path, *, team: str | None, day: dt.date | None, sheets: bool
) -> None:
    stored = load_contest(ReplayFolders(workspace.root), folder)
    teams = find_entrants(workspace, stored.contest, team) if team else set(stored.names)
    games = [game for game in stored.games if {game.visitor, game.home} & teams and day in (None, game.date)]
    chosen = {game.id for game in games}
    page.heading(stored.title)
    page.data((row for row in stored.tables["games"] if row["game_id"] in chosen), GAMES)
    if sheets:
        show_sheets(page, games, stored.sheet)
    else:
        # A name with its season is too long for two to share a line.
        mixed = len(stored.contest.seasons) > 1
        show_games(page, games, {team: team for team in stored.names} if mixed else stored.names)


def show_stored_standings(page: Page, workspace: Workspace, folder: Path) -> None:
    stored = _opened(page, workspace, folder)
    page.data(stored.tables["standings"], STANDINGS)
    fates = _holders(stored.war) if stored.war else _exits(stored)
    columns = [Column("#", style="dim"), Column("Team", left=True), *map(Column, ("Seed", "GP", "W", "L", "GF", "GA"))]
    grid = Grid([*columns, Column("Held by" if stored.war else "Finish", left=True)])
    for row in stored.tables["standings"]:
        record = (row["games"], row["wins"], row["games"] - row["wins"], row["goals_for"], row["goals_against"])
        grid.add(row["league_rank"], row["team_name"], row["playoff_seed"], *record, fates.get(row["team"]))
    page.grid(grid)
    if stored.war:
        show_war_outcome(page, stored, stored.war)


def show_war_outcome(page: Page, stored: StoredContest, war: War) -> None:
    players, turns = war.seating.players, counted(len(war.turns), "turn")
    if war.winner is None:
        page.paragraph(f"Unfinished after {turns}. {hand_counts(war)}")
        page.aside(f"Go on with: rinkside war --resume {shlex.quote(stored.name)}")
        return
    most, fewest = len(war.hands[war.winner]), len(war.hands[1 - war.winner])
    how = f"at the turn limit, {most:,} cards to {fewest:,}" if fewest else "with every card"
    page.paragraph(f"{players[war.winner].name} wins {how}, after {turns}.", "bold")


def hand_counts(war: War) -> str:
    hands = [f"{player.name} {len(hand):,}" for player, hand in zip(war.seating.players, war.hands, strict=True)]
    return f"Cards: {', '.join(hands)}, deck {len(war.deck):,}."


def series_score(series: Series) -> str:
    """The winner's first: goals for one game, and games for a series."""
    count, result = series.goals if series.length == 1 else series.wins, series.games[-1].result
    mark = ending_mark(result) if result and series.length == 1 else ""
    return f"{count(str(series.winner))}-{count(str(series.loser))}" + (f" ({mark})" if mark else "")


def _opened(page: Page, workspace: Workspace, folder: Path) -> StoredContest:
    stored = load_contest(ReplayFolders(workspace.root), folder)
    page.heading(stored.title)
    return stored


def _show_series(page: Page, stored: StoredContest) -> None:
    page.data(*((stored.tables["turns"], TURNS) if stored.war else (stored.tables["bracket"], BRACKET)))
    if not page.for_people:
        return
    if stored.war:
        page.grid(_turns_grid(stored.war))
        show_war_outcome(page, stored, stored.war)
    elif stored.draw and stored.draw.style == "ladder":
        page.drawing(_ladder_lines(stored))
        page.paragraph(f"Champion: {stored.manifest.champion_name}", "bold")
    else:
        show_bracket(page, stored.bracket, stored.names)


def _ladder_lines(stored: StoredContest) -> list[str]:
    """A line for each team as it joins, from the last seed to the first. The rail carries the winner down."""
    seeds, played = stored.contest.seeds, stored.bracket.series
    results = [f"{series.winner} win {series_score(series)}" for series in played]
    digits, result_room = len(str(len(seeds))), max(text_width(plain(result)) for result in results)
    room = min(
        max(text_width(plain(name)) for name in stored.names.values()), max(width() - result_room - digits - 6, 8)
    )

    def rung(team: str, join: str) -> str:
        return f"{styled(f'{seeds[team]:>{digits}}', 'dim')} {fit(plain(stored.names[team]), room)} ──{join}"

    lines = [rung(played[0].low, "┐")]
    for series, result in zip(played, results, strict=True):
        style = "bold" if series.winner == series.high else ""
        lines.append(f"{rung(series.high, '┘' if series is played[-1] else '┤')} {styled(result, style)}")
    return lines


def _turns_grid(war: War) -> Grid:
    names = [player.name for player in war.seating.players]
    titles = (*names, "Winner", "Score")
    grid = Grid([Column("Turn"), *(Column(title, left=True) for title in titles), Column("Hands")])
    for turn in war.turns:
        held = "-".join(map(str, turn.held))
        grid.add(turn.series.round, *turn.picks, turn.series.winner, series_score(turn.series), held)
    return grid


def _show_title_odds(page: Page, rows: list[Row]) -> None:
    runs = rows[0]["runs"]
    grid = Grid(
        [Column("Team", left=True), *map(Column, ("Seed", "Series won", "Final")), Column("Title", style="bold")]
    )
    for row in rows:
        # Only a place that the format itself gives is certain: a ladder's first seed, or one of two teams.
        sure = row["final"] == 1 and (len(rows) == 2 or row["mean_series_won"] == row["champion"])
        chances = (percent(row["final"], runs, settled=sure), percent(row["champion"], runs))
        grid.add(row["team_name"], row["playoff_seed"], f"{row['mean_series_won']:.2f}", *chances)
    page.grid(grid)
    page.paragraph(f"From {counted(runs, 'run')}. Put --run K in place of --runs to see any one.", "dim")


def _exits(stored: StoredContest) -> dict[str, str]:
    bracket = stored.bracket
    names = {number: bracket.format.round_name(number) for number in {series.round for series in bracket.series}}
    return {str(series.loser): names[series.round] for series in bracket.series} | {str(bracket.champion): "Champion"}


def _holders(war: War) -> dict[str, str]:
    """While the game goes on, only the cards that have been seen."""
    seen = {card for turn in war.turns for card in turn.picks}
    return {
        card: player.name
        for player, hand in zip(war.seating.players, war.hands, strict=True)
        for card in hand
        if card in seen or war.winner is not None
    }
