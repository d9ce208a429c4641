"""Which results a game's overtime rule allows."""

from msgspec.structs import replace

from rinkside.league.results import Game, Result


def broken_rule(game: Game, result: Result) -> str | None:
    """The rule that makes this result impossible, or None if it could have happened."""
    rule = game.overtime
    margin = result.home_goals + game.home_lead - result.visitor_goals
    score = "the two games' total" if game.home_lead else "the score"
    if result.decided_in == "shootout" and not rule.shootout:
        return "a playoff game never goes to a shootout" if game.stage == "playoff" else "there is no shootout"
    if result.decided_in == "overtime" and rule.format == "none":
        first_of_two = game.stage == "playoff"
        return "game 1 of a total-goals series has no overtime" if first_of_two else "there is no overtime"
    if margin == 0 and not rule.allows_ties:
        remedy = "a shootout gives the winner one more goal" if rule.shootout else "overtime goes on until a goal"
        return f"{score} cannot end level: {remedy}"
    if result.decided_in == "shootout" and abs(margin) != 1:
        return "a shootout is won by exactly one goal"
    if result.decided_in == "overtime" and rule.format != "full_period":
        winning_goals = result.home_goals if margin > 0 else result.visitor_goals
        if abs(margin) > 1 or (margin and not winning_goals):
            return f"overtime is sudden death and comes only when {score} is level, so one goal wins it"
    if result.overtimes > 1 and rule.format != "unlimited":
        return "there is only one overtime period"
    return None


def completed(game: Game, result: Result) -> Result:
    """A result with what goes without saying filled in: a tie was played to the last stage that there is."""
    has_overtime = game.overtime.format != "none"
    level = result.visitor_goals == result.home_goals + game.home_lead
    if result.decided_in in ("regulation", "unknown"):
        result = replace(result, decided_in="overtime" if level and has_overtime else "regulation")
    went_on = result.decided_in != "regulation" and has_overtime
    return replace(result, overtimes=max(result.overtimes, 1) if went_on else 0)
