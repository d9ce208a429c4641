"""The points race: each team's season as a line, a division to a chart."""

import datetime as dt
from collections.abc import Mapping, Sequence
from math import ceil
from statistics import fmean

import altair as alt

from rinkside.league.season_state import SeasonState
from rinkside.league.sections import groupings, sections
from rinkside.league.standings.records import tally
from rinkside.league.standings.tables import Standings
from rinkside.publish.html.clubs import Clubs
from rinkside.publish.html.svg import MUTED, Figure, distinct_colors, figure, label
from rinkside.publish.html.words import long_day
from rinkside.tables.table import Row
from rinkside.words import counted

_HEIGHT, _LABEL_HEIGHT, _MOST_LINES = 230, 13, 10
Path = list[tuple[dt.date, float]]
Span = tuple[float, float]


def race_figures(state: SeasonState, clubs: Clubs) -> list[Figure]:
    standings = state.standings
    if not standings.games:
        return []
    paths = pace_paths(standings)
    heights = [height for path in paths.values() for _, height in path]
    span = min(heights) - 2, max(heights) + 2
    by = next(by for by in ("division", "conference", "league") if by in groupings(state.rules))
    figures = []
    for section in sections(state, by):
        teams = [team for team in section.teams if standings.records[team].games]
        size = ceil(len(teams) / ceil(len(teams) / _MOST_LINES)) if teams else 1
        for first in range(0, len(teams), size):
            part = {team: paths[team] for team in teams[first : first + size]}
            places = f", places {first + 1} to {first + len(part)}" if size < len(teams) else ""
            figures.append(_figure(section.title + places, part, span, state, clubs))
    return figures


def pace_paths(standings: Standings) -> dict[str, Path]:
    """After each game, a team's points less half of those on offer. Plain totals would all be one rising bundle."""
    points_system, deducted = standings.rules.points, standings.rules.deducted
    eve = standings.games[0].date - dt.timedelta(days=1)
    paths: dict[str, Path] = {team: [(eve, -deducted[team])] for team in standings.records}
    for game in standings.games:
        for team, record in tally((game.visitor, game.home), [game], points_system).items():
            paths[team].append((game.date, paths[team][-1][1] + record.points - points_system.most / 2))
    return paths


def spread_out(heights: Sequence[float], gap: float, span: Span) -> list[float]:
    """Places near these rising heights, at least `gap` apart and within the span."""
    # Less each label's share of the gaps, the places must never fall. Neighbours that would are pooled at their mean.
    pools: list[list[float]] = []
    for index, height in enumerate(heights):
        pools.append([height - gap * index])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    bases = [min(max(fmean(pool), span[0]), span[1] - gap * (len(heights) - 1)) for pool in pools for _ in pool]
    return [base + gap * index for index, base in enumerate(bases)]


def _figure(title: str, paths: Mapping[str, Path], span: Span, state: SeasonState, clubs: Clubs) -> Figure:
    records, last_day = state.standings.records, state.standings.games[-1].date
    colors = distinct_colors([clubs[team] for team in paths])
    weights = {team: 2 if team in state.seeds else 0.9 if state.seeds else 1.6 for team in paths}
    points = [
        {"day": day.isoformat(), "y": height, "color": colors[team], "weight": weights[team]}
        for team, path in paths.items()
        for day, height in [*path, (last_day, path[-1][1])]
    ]
    # Teams that end level on the chart are labelled in the order of the table.
    rising = sorted(paths, key=lambda team: -paths[team][-1][1])[::-1]
    places = spread_out([paths[team][-1][1] for team in rising], (span[1] - span[0]) * _LABEL_HEIGHT / _HEIGHT, span)
    ends = [
        {"y": place, "text": f"{label(team, 7)} {records[team].points}", "color": colors[team]}
        for team, place in zip(rising, places, strict=True)
    ]
    days = (last_day - state.standings.games[0].date).days
    order = ", ".join(f"{clubs[team].name} {counted(records[team].points, 'point')}" for team in paths)
    description = f"Points above or below a .500 pace, day by day to {long_day(last_day)}. At the end: {order}."
    return figure(title, description, _chart(points, ends, span, days), _HEIGHT)


def _chart(points: Sequence[Row], ends: Sequence[Row], span: Span, days: int) -> alt.LayerChart:
    dates = alt.Axis(title=None, grid=False, format="%b" if days > 120 else "%b %-d", tickCount=min(days + 1, 6))
    heights = alt.Axis(title=None, tickCount=6, tickMinStep=1, labelExpr="(datum.value > 0 ? '+' : '') + datum.label")
    x = alt.X("day:T", scale=alt.Scale(type="utc"), axis=dates)
    y, color = alt.Y("y:Q", scale=alt.Scale(domain=span, nice=False), axis=heights), alt.Color("color:N", scale=None)
    lines = alt.Chart({"values": points}).mark_line(strokeJoin="round")
    names = alt.Chart({"values": ends}).mark_text(align="left", dx=5, fontWeight="bold")
    layers = [
        alt.Chart({"values": [{"y": 0}]}).mark_rule(color=MUTED, strokeDash=[2, 3]).encode(y),
        lines.encode(x, y, color, alt.Detail("color:N"), alt.StrokeWidth("weight:Q", scale=None)),
        names.encode(y, color, text="text:N", x=alt.value("width")),
    ]
    return alt.LayerChart(layer=layers)
