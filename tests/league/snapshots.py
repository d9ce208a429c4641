"""Writes out every built-in season's rules and bracket, in the form of seasons.txt and brackets.txt.

After a deliberate change to a league file, run `python -m tests.league.snapshots`, and check each line that
changed against the history of the league before you commit it.
"""

import datetime as dt
from itertools import combinations, groupby
from pathlib import Path

from msgspec.structs import asdict, replace

from rinkside.league.playoffs.bracket import play_bracket
from rinkside.league.playoffs.referees import GameByGame
from rinkside.league.playoffs.seeding import Seeding
from rinkside.league.results import Game, Result
from rinkside.league.standings.records import Record
from rinkside.league.standings.tables import Half, rank_tables
from rinkside.league.standings.tiebreaks import Ranker
from tests.made_up import every_season

SEASONS_HEADING = """\
# Every built-in season's rules, with the autumns in which they held: 1921-1926 is 1921-22 to 1926-27.
# The NHL and WHA lines were checked by a model against the rules specification, and the teams, groups and season
# lengths against the official tables, where the reference data has them. The PWHL is in neither.
# docs/eras.md lists what is uncertain.
"""
BRACKETS_HEADING = """\
# Every built-in playoff format, with the springs in which it was used, played on a made-up table.
# Checked by a model against the playoff specification. docs/eras.md lists what is uncertain.
#
# Adams2/106 came second in the Adams Division with 106 points. A place costs 7 points and each division, in
# alphabetical order, is 9 weaker than the last, so place and record disagree. The weaker of two divisions won
# their games against each other. In a split season the second-best team won the first half.
# The team on the left has home ice, and hosts the games marked H. `<` is an upset, `>` is not.
# Every series goes the distance. The steps are the format as the league file gives it.
"""
DAY = dt.date(2000, 1, 1)


def season_facts(rules):
    """Pairs of a topic and what holds of it in this season."""
    overtime = rules.overtime
    minutes = f", {overtime.minutes} minutes" if overtime.format in ("sudden_death", "full_period") else ""
    level = "shootout" if overtime.shootout else "tie" if overtime.allows_ties else "no ties"
    until = f", none after {overtime.last_day}" if overtime.last_day else ""
    yield "Overtime", f"{overtime.format}{minutes}, {overtime.skaters} skaters, {level}{until}"
    yield "Points", ", ".join(f"{outcome} {points}" for outcome, points in asdict(rules.points).items())
    yield "Ranking", " ".join(rules.tiebreaks)
    if rules.midseason_tiebreaks != rules.tiebreaks:
        yield "Ranking before the last game", " ".join(rules.midseason_tiebreaks)
    if rules.division_winners_first:
        yield "Conference tables", "division winners first"
    yield "Games", str(rules.games_per_team)
    for what, day in (("first half ends", rules.first_half_ends), ("stopped after", rules.stopped_after)):
        if day:
            yield "Irregular", f"{what} {day}"
    for game in rules.special_games:
        yield "Irregular", f"{game.date} {game.winner} over {game.loser}, {game.ruling}"
    for series in rules.awarded_series:
        yield "Irregular", f"series awarded to {series.winner} over {series.loser}"
    for team in rules.teams:
        status = " (touring)" * team.touring + " (folded)" * team.folded
        heir = team.lineage.removeprefix(f"{rules.season.league}:")
        yield "Teams", f"{team.code} {team.name}{status}" + (f" -> {heir}" if heir != team.code else "")
    for name, codes in rules.conferences.items():
        yield "Conferences", f"{name}: {' '.join(sorted({rules.by_code[code].division or code for code in codes}))}"
    for name, codes in rules.divisions.items():
        yield "Divisions", f"{name}: {' '.join(sorted(codes))}"


def seasons_text():
    topics = {}
    for rules in every_season():
        for topic, fact in season_facts(rules):
            topics.setdefault((rules.season.league, topic), {}).setdefault(fact, []).append(rules.season.year)
    lines = [SEASONS_HEADING]
    for (league, topic), facts in topics.items():
        lines += [f"{league.upper()}: {topic}", *(f"  {spans(years):<20} {fact}" for fact, years in facts.items()), ""]
    return "\n".join(lines)


def made_up_table(rules):
    """The standings that BRACKETS_HEADING describes, and each team's label. Teams with no berth to win lead them."""
    records = {team.code: Record(games=1, points=200) for team in rules.teams}
    groups = sorted((rules.divisions or rules.conferences).items()) or [("", list(rules.by_code))]
    labels = {code: code for code in records}
    for weakness, (name, codes) in enumerate(groups):
        for place, code in enumerate(sorted(code for code in codes if rules.by_code[code].eligible), 1):
            records[code].points = 120 - 7 * place - 9 * weakness
            labels[code] = f"{name}{place}/{records[code].points}"
    upsets = [Game(DAY, weak[0], strong[0], result=Result(1, 0)) for (_, strong), (_, weak) in combinations(groups, 2)]
    upsets = [game for game in upsets if rules.by_code[game.home].eligible and rules.by_code[game.visitor].eligible]
    ranker = Ranker(records, upsets, rules.tiebreaks, rules.points)
    eligible = [team.code for team in rules.teams if team.eligible]
    halves = [ranker.rank(ranker.rank(eligible).order[first:]) for first in (1, 0)] if rules.first_half_ends else []
    return rank_tables(rules, ranker, [Half(records, half) for half in halves], final=True), labels


class Scripted(GameByGame):
    """The visitor wins each round-robin game, and the underdog wins the series lettered A, D, G and so on."""

    def series(self, series, start):
        winner, loser = (series.high, series.low) if (ord(series.label) - ord("A")) % 3 else (series.low, series.high)
        losses = 1 if series.length == "goals" else series.length // 2

        def decide(game):
            team, goals = (loser, 1) if game.number <= losses else (winner, 2)
            return replace(game, result=Result(0, goals) if team == game.home else Result(goals, 0))

        return GameByGame(decide).series(series, start)


def bracket_lines(rules):
    standings, labels = made_up_table(rules)
    referee = Scripted(lambda game: replace(game, result=Result(1, 0)))
    bracket = play_bracket(rules.playoffs, Seeding.from_standings(standings), referee, DAY)
    for game in bracket.round_robin:
        yield f"  round robin: {labels[game.home]} < {labels[game.visitor]}{' neutral' * game.neutral}"
    for number, played in groupby(bracket.series, lambda series: series.round):
        yield f"  {rules.playoffs.round_name(number)}"
        for series in played:
            hosts = "".join("H" if game.home == series.high else "A" for game in series.games)
            kind = " total goals" * (series.length == "goals") + " neutral" * all(g.neutral for g in series.games)
            sign = ">" if series.winner == series.high else "<"
            yield f"    {labels[series.high]} {sign} {labels[series.low]}  {hosts}{kind}"
    yield f"  Champion: {labels[bracket.champion]}"


def step_lines(rules):
    for step in rules.playoffs.steps:
        keys = ("per", "order", "take", "choose", "play", "pattern")
        given = [f"{key} {value}" for key in keys if (value := getattr(step, key) or None) not in (None, "listed")]
        yield f"  step {step.id}: {', '.join([' + '.join(step.teams), *given])}"


def brackets_text():
    formats = {}
    for rules in every_season():
        steps, played = (tuple(step_lines(rules)), tuple(bracket_lines(rules))) if rules.playoffs else ((), ())
        formats.setdefault((rules.season.league, steps, played), []).append(rules.season.year + 1)
    lines = [BRACKETS_HEADING]
    for (league, steps, played), springs in formats.items():
        lines += [f"{league.upper()} {spans(springs)}", *(played or ["  No playoffs"]), *steps, ""]
    return "\n".join(lines)


def spans(years):
    """`1921-1926 1930`."""
    runs = [[year for _, year in run] for _, run in groupby(enumerate(years), lambda pair: pair[1] - pair[0])]
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


SNAPSHOTS = {
    Path(__file__).with_name("seasons.txt"): seasons_text,
    Path(__file__).with_name("brackets.txt"): brackets_text,
}

if __name__ == "__main__":
    for path, text in SNAPSHOTS.items():
        path.write_text(text(), encoding="utf-8")
