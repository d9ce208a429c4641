"""Which chances are certainties. No number of runs can show that, so it comes from the results already known."""

from rinkside.league.bracket import Bracket
from rinkside.league.campaign import Campaign
from rinkside.league.clinching import clinch_marks
from rinkside.odds.shares import round_column
from rinkside.replay.season import Setup, play_season


def as_it_stands(setup: Setup) -> Campaign:
    """The season with its known results and no dice rolled."""
    return play_season(setup.with_plan(through=None, playoffs=True, manual=tuple(setup.rules.by_code)))


def settled_columns(campaign: Campaign) -> dict[str, set[str]]:
    """Each team's chances that can no longer change. Like a clinch mark, one may come late but is never wrong."""
    rules, marks = campaign.rules, clinch_marks(campaign)
    rounds = rules.playoffs.rounds if rules.playoffs else []
    getting_in = {"playoffs", *map(round_column, rounds[:1])}
    whole_run = {"playoffs", *map(round_column, rounds), "champion"}
    won_divisions = {team.division for team in rules.teams if marks.get(team.code) in ("p", "z", "y")}
    settled: dict[str, set[str]] = {}
    for team in rules.teams:
        columns = settled[team.code] = set()
        if campaign.standings.final or "p" in marks.values():
            columns |= {"first_overall"} if rounds else {"first_overall", "champion"}
        if campaign.standings.final or team.division in won_divisions:
            columns.add("division_title")
        if team.code in marks:
            columns |= getting_in
        if campaign.champion or (rounds and (marks.get(team.code) == "e" or not team.eligible)):
            columns |= whole_run
    if campaign.bracket is not None:
        _settle_rounds(campaign.bracket, settled, whole_run)
    return settled


def _settle_rounds(bracket: Bracket, settled: dict[str, set[str]], whole_run: set[str]) -> None:
    rounds = bracket.format.rounds
    for series in bracket.series:
        for team in (series.high, series.low):
            reached = rounds.index(series.round) + 1 + (team == series.winner)
            settled[team] |= whole_run if team == series.loser else set(map(round_column, rounds[:reached]))
