"""Ties and their tiebreaks, in words."""

from rinkside.league.standings import Standings
from rinkside.league.tiebreaks import STEP_WORDS, UNBROKEN, Ranking, Tie, Trial
from rinkside.words import listed


def named_tables(standings: Standings) -> dict[str, Ranking]:
    """Every table under its heading, narrowest first."""
    return {
        **{title: half.ranking for title, half in zip(("First half", "Second half"), standings.halves, strict=False)},
        **{f"{name} Division": ranking for name, ranking in standings.divisions.items()},
        **{f"{name} Conference": ranking for name, ranking in standings.conferences.items()},
        "League": standings.league,
    }


def describe_tie(tie: Tie) -> str:
    value = f" ({tie.value})" if tie.value else ""
    return f"{listed(tie.teams)} level on {STEP_WORDS[tie.level_on]}{value}"


def describe_trial(trial: Trial) -> str:
    step = STEP_WORDS[trial.step]
    if trial.step == UNBROKEN:
        return f"unbroken: {listed(trial.teams)} are {step}"
    if not trial.values:
        return f"{step}: skipped, as not all of {listed(trial.teams)} have a game that counts"
    numbers = ", ".join(f"{team} {value}" for team, value in zip(trial.teams, trial.values, strict=True))
    return f"{step}: {numbers}" + ("" if trial.separated else " (still level)")


def tiebreak_details(standings: Standings) -> dict[str, str]:
    """For each tied team, the numbers of the step that settled its place, in the narrowest table."""
    details: dict[str, str] = {}
    for ranking in (standings.league, *standings.conferences.values(), *standings.divisions.values()):
        for tie in ranking.ties:
            for trial in tie.trials:
                settled = [team for team in trial.teams if tie.decided_by[team] == trial.step]
                details |= dict.fromkeys(settled, describe_trial(trial) if settled else "")
    return details
