"""A season's rules in plain words, worked out from the same data that plays them."""

from rinkside.league.playoff_words import describe_playoffs
from rinkside.league.results import Game
from rinkside.league.rules import Overtime, Points, Rules, SpecialGame
from rinkside.league.tiebreaks import STEP_WORDS
from rinkside.words import counted, listed


def describe_rules(rules: Rules) -> dict[str, list[str]]:
    """Sentences by topic."""
    topics = {
        "Teams": describe_teams(rules),
        "Overtime": [describe_overtime(rules.overtime)],
        "Points": [describe_points(rules.points, rules.overtime)],
        "Ranking": describe_ranking(rules),
        "Playoffs": describe_playoffs(rules),
        "In real life": _describe_history(rules),
    }
    return {topic: sentences for topic, sentences in topics.items() if sentences}


def describe_teams(rules: Rules) -> list[str]:
    members = [team for team in rules.teams if not team.touring]
    length = f", with {rules.games_per_team} games each" if rules.games_per_team else ""
    sentences = [f"{len(members)} teams{length}."]
    if rules.stopped_after:
        sentences = [
            f"{len(members)} teams. The season stopped after {rules.stopped_after}, with unequal games played."
        ]
    teams = rules.by_code
    for name, codes in (rules.divisions or rules.conferences or {"": [team.code for team in members]}).items():
        conference = teams[codes[0]].conference if rules.divisions else None
        sentences.append(f"{name}{f' ({conference})' if conference else ''}: {', '.join(codes)}.".removeprefix(": "))
    if touring := [team.name for team in rules.teams if team.touring]:
        sentences.append(f"Games against {listed(touring)} count. Touring teams rank last and miss the playoffs.")
    if folded := [team.name for team in rules.teams if team.folded]:
        sentences.append(f"The {listed(folded)} folded in mid-season. Their games stand, but earn no playoff berth.")
    return sentences


def describe_overtime(rule: Overtime) -> str:
    skaters = f", {rule.skaters} on {rule.skaters}" if rule.skaters != 5 else ""
    period = {
        "none": "There is no overtime.",
        "unlimited": f"Sudden death goes on until someone scores{skaters}.",
        "sudden_death": f"One {rule.minutes}-minute period of sudden death{skaters}.",
        "full_period": f"One {rule.minutes}-minute period, played in full{skaters}: every goal in it counts.",
    }[rule.format]
    if rule.format == "unlimited":
        ending = "No game ends in a tie."
    elif rule.shootout:
        ending = "A shootout settles a game that is still level, and adds one goal to the winner's score."
    else:
        ending = f"A game that is {'level after regulation' if rule.format == 'none' else 'still level'} is a tie."
    switch = f" After {rule.last_day} there is no overtime, and ties stand." if rule.last_day else ""
    return f"{period} {ending}{switch}"


def carried_lead(game: Game) -> str | None:
    """What game 1 of a total-goals series means for this game, if it left a team ahead."""
    if not game.home_lead:
        return None
    leader = game.home if game.home_lead > 0 else game.visitor
    return (
        f"{leader} leads by {counted(abs(game.home_lead), 'goal')} from game 1. "
        "Overtime comes only if the two games' total is level."
    )


def describe_points(worth: Points, rule: Overtime) -> str:
    overtime, shootout = rule.format != "none", rule.shootout
    outcomes = [
        (True, "a win", worth.win),
        (overtime and worth.overtime_win != worth.win, "an overtime win", worth.overtime_win),
        (shootout and worth.shootout_win != worth.win, "a shootout win", worth.shootout_win),
        (rule.allows_ties, "a tie", worth.tie),
        (overtime and worth.overtime_loss != worth.loss, "an overtime loss", worth.overtime_loss),
        (shootout and worth.shootout_loss != worth.loss, "a shootout loss", worth.shootout_loss),
        (True, "any other loss" if worth.rewards_overtime_loss else "a loss", worth.loss),
    ]
    return listed([f"{points} for {outcome}" for arises, outcome, points in outcomes if arises]) + "."


def describe_ranking(rules: Rules) -> list[str]:
    def chain(steps: tuple[str, ...]) -> str:
        first, *later = (STEP_WORDS[step] for step in steps)
        return first + (f", then {'; '.join(later)}" if later else "")

    sentences = [f"By {chain(rules.tiebreaks)}. Teams level on everything go by team code."]
    if rules.midseason_tiebreaks != rules.tiebreaks:
        sentences.append(f"Until the last game, by {chain(rules.midseason_tiebreaks)}.")
    if rules.division_winners_first and rules.conferences:
        sentences.append("The division winners head each conference, whatever their points.")
    if rules.first_half_ends:
        sentences.append(
            f"The season has two halves, each ranked from zero. The first ends on {rules.first_half_ends}."
        )
    return sentences


def _describe_history(rules: Rules) -> list[str]:
    awarded = [f"{series.winner} took its series with {series.loser}. {series.note}" for series in rules.awarded_series]
    return [sentence.strip() for sentence in (*map(_describe_special, rules.special_games), *awarded)]


def _describe_special(game: SpecialGame) -> str:
    how = {
        "forfeit": "by forfeit, so no goals count, in a replay too",
        "no_point": f"in overtime with {game.loser}'s goalie pulled, which cost it the point",
        "overtime": "in overtime",
        "tiebreaker": "in an extra game, which a replay does not play",
    }[game.ruling]
    return f"On {game.date} {game.winner} beat {game.loser} {how}. {game.note}"
