"""The top of a season's report: who won, how, and how that compares with life."""

from dataclasses import dataclass, field

from rinkside.league.bracket import Bracket
from rinkside.league.campaign import Campaign
from rinkside.league.form import team_forms
from rinkside.league.standings import positions
from rinkside.publish.html.clubs import Club, Clubs
from rinkside.publish.html.fates import in_round, series_result
from rinkside.publish.html.words import long_day, score, sentence
from rinkside.publish.html.yardstick import Yardstick
from rinkside.words import counted, listed, ordinal


@dataclass(frozen=True)
class Hero:
    """The banner, in the colours of `club`."""

    label: str
    headline: str
    club: Club | None
    sentences: list[str]
    figures: list[tuple[str, str]] = field(default_factory=list)  # a number and what it is


def season_hero(campaign: Campaign, beside: Yardstick, clubs: Clubs) -> Hero:
    standings, rules = campaign.standings, campaign.rules
    if not standings.games:
        opening = f"No game has been played yet. The season opens on {long_day(campaign.regular[0].date)}."
        return Hero("Before the first game", f"{rules.season.label} {rules.league_name}", None, [opening])
    team = campaign.champion or standings.league.order[0]
    if campaign.champion:
        label, opening_lines = "Champions", _title_run(campaign, team, clubs)
    elif standings.final:
        label, opening_lines = "First overall", [_finish(campaign, team, clubs), _playoffs_so_far(campaign, clubs)]
    else:
        label, opening_lines = f"In first place on {long_day(standings.games[-1].date)}", _race(campaign, clubs)
    sentences = [*opening_lines, _upset(campaign, clubs), _in_life(campaign, beside.life, clubs)]
    return Hero(label, clubs[team].name, clubs[team], list(filter(None, sentences)), _figures(campaign, team))


def road_to_title(bracket: Bracket, champion: str, clubs: Clubs) -> list[str]:
    """Nothing if the champion won no series."""
    if not (won := [one for one in bracket.series if one.winner == champion]):
        return []
    final, beaten = won[-1], [clubs[str(one.loser)].familiar for one in won[:-1]]
    result = f"{series_result(final, champion)} in {in_round(bracket.format.round_name(final.round))}"
    lines = [sentence(f"{clubs[champion].called} beat {clubs[str(final.loser)].called} {result}")]
    if beaten:
        lines.append(f"On the way they put out {listed(beaten) if len(beaten) <= 4 else f'{len(beaten)} others'}.")
    return lines


def _title_run(campaign: Campaign, champion: str, clubs: Clubs) -> list[str]:
    bracket, first = campaign.bracket, campaign.standings.league.order[0]
    if not bracket or not (lines := road_to_title(bracket, champion, clubs)):
        return [_finish(campaign, champion, clubs)]
    if first == champion:
        return [*lines, "They had finished first overall too."]
    fell = [in_round(bracket.format.round_name(one.round)) for one in bracket.series if one.loser == first]
    points = counted(campaign.standings.records[first].points, "point")
    fate = f", and went out in {fell[-1]}" if fell else ""
    return [*lines, sentence(f"{clubs[first].familiar} finished first overall with {points}{fate}")]


def _finish(campaign: Campaign, team: str, clubs: Clubs) -> str:
    standings = campaign.standings
    place, points = positions([standings.league])[team], standings.records[team].points
    where = "first" if place == 1 else ordinal(place)
    return sentence(f"{clubs[team].called} finished {where} with {counted(points, 'point')}")


def _playoffs_so_far(campaign: Campaign, clubs: Clubs) -> str:
    if campaign.bracket is None:
        return "No playoffs were played."
    if not any(game.result for game in campaign.bracket.games):
        return f"The playoffs are next, with {counted(len(campaign.seeds), 'team')} in them."
    out = {one.loser for one in campaign.bracket.series}
    alive = [clubs[team].familiar for team in campaign.seeds if team not in out]
    return f"The playoffs are under way, with {listed(alive) if len(alive) <= 4 else f'{len(alive)} teams'} left."


def _race(campaign: Campaign, clubs: Clubs) -> list[str]:
    standings = campaign.standings
    first, second = standings.league.order[:2]
    points = [standings.records[team].points for team in (first, second)]
    return [
        f"The season is {len(standings.games):,} games into its {len(campaign.regular):,}.",
        sentence(
            f"{clubs[first].called} lead with {counted(points[0], 'point')}, "
            f"and {clubs[second].called} are next with {points[1]}"
        ),
    ]


def _upset(campaign: Campaign, clubs: Clubs) -> str:
    """The series won from furthest back in the table."""
    if campaign.bracket is None:
        return ""
    records = campaign.standings.records
    gaps = [
        (records[one.loser].points - records[one.winner].points, one.winner, one.loser, one.round)
        for one in campaign.bracket.series
        if one.winner and one.loser
    ]
    gap, winner, loser, number = max(gaps, key=lambda upset: upset[0], default=(0, "", "", 0))
    if gap <= 0:
        return ""
    return (
        f"The biggest upset came in {in_round(campaign.bracket.format.round_name(number))}: "
        f"{clubs[winner].familiar} over {clubs[loser].familiar}, who had finished {counted(gap, 'point')} ahead."
    )


def _in_life(campaign: Campaign, life: Campaign | None, clubs: Clubs) -> str:
    if life is None:
        return ""
    if campaign.champion and life.champion:
        same = campaign.champion == life.champion
        return sentence(
            f"{clubs[life.champion].called} won it in life too"
            if same
            else f"In life the title went to {clubs[life.champion].called}"
        )
    leader = life.standings.league.order[0]
    when = "finished first" if life.standings.final else "led on that day"
    return f"In life {clubs[leader].called} {when}, with {counted(life.standings.records[leader].points, 'point')}."


def _figures(campaign: Campaign, team: str) -> list[tuple[str, str]]:
    standings = campaign.standings
    record = standings.records[team]
    figures = [
        (record.line(campaign.rules.points, ties=standings.has_ties), "record"),
        (str(record.points), f"points, {ordinal(positions([standings.league])[team])} overall"),
        (score(record.goals_for, record.goals_against), "goals for and against"),
    ]
    playoffs = campaign.bracket.games if campaign.bracket else []
    if winners := [game.winner for game in playoffs if game.winner and team in (game.visitor, game.home)]:
        figures.append((score(winners.count(team), len(winners) - winners.count(team)), "in the playoffs"))
    elif not standings.final:
        figures.append((team_forms(standings)[team].last_ten, "in the last ten"))
    return figures
