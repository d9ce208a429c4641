"""The Fastscore ratings that its author published: a file for each season, beside the chart."""

import csv
from pathlib import Path

from rinkside.games.cards import Card, FastscoreCard
from rinkside.games.chart import DATA
from rinkside.league.rules import Rules
from rinkside.league.seasons import Season
from rinkside.league.teams import TeamFinder


def has_published_ratings(season: Season) -> bool:
    return _file(season).is_file()


def published_ratings(rules: Rules) -> dict[str, Card]:
    finder, cards = TeamFinder(rules), dict[str, Card]()
    with _file(rules.season).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            team, offense, defense = finder.find(row["team"]).code, int(row["offense"]), int(row["defense"])
            cards[team] = FastscoreCard(
                season=rules.season, team=team, offense=offense, defense=defense, clutch=row["clutch"] == "true"
            )
    return cards


def _file(season: Season) -> Path:
    return DATA / f"fastscore-{season.slug}.csv"
