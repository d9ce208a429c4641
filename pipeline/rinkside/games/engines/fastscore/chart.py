"""Fastscore's published scoring chart (Brian Davis, 2004)."""

import csv
from functools import cache

from rinkside.games.cards import DATA
from rinkside.games.dice import D66_FACES

TOP_ROW = 20


@cache
def chart_bands() -> list[list[str]]:
    """For each rating, the dice that give 0 to 4 goals, as printed: `11-46`, `66` or nothing."""
    with (DATA / "fastscore-chart.csv").open(encoding="utf-8", newline="") as file:
        return [row[1:] for row in list(csv.reader(file))[1:]]


@cache
def chart() -> list[dict[int, int]]:
    """For each rating, the goals of each of the 36 rolls."""
    return [
        {
            face: goals
            for goals, band in enumerate(bands)
            for face in D66_FACES
            if band and int(band[:2]) <= face <= int(band[-2:])
        }
        for bands in chart_bands()
    ]


def chart_row(rating: int) -> dict[int, int]:
    """The goals of each roll at this rating. A rating off the chart reads as its nearest row."""
    return chart()[min(max(rating, 0), TOP_ROW)]
