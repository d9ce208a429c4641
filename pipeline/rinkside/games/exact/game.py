"""The exact chances of a whole game: an engine's stages, in the order that the era gives them."""

from collections.abc import Callable
from functools import partial

from rinkside.errors import CardError
from rinkside.games.cards import Card, FastscoreCard, SimpleCard
from rinkside.games.conditions import Conditions
from rinkside.games.exact import fastscore, simple
from rinkside.games.exact.scores import Chances, FinalScore, Pairs, Scores, gather, outcomes
from rinkside.games.extra_time import Phase
from rinkside.games.house_rules import HouseRules
from rinkside.league.rules import Overtime

_ExtraPass = Callable[[Phase], Pairs]


def outcome_chances(visitor: Card, home: Card, conditions: Conditions, house_rules: HouseRules) -> Chances:
    """The chance of each team winning in regulation, overtime or a shootout, and of a tie."""
    return outcomes(score_chances(visitor, home, conditions, house_rules))


def score_chances(visitor: Card, home: Card, conditions: Conditions, house_rules: HouseRules) -> Scores:
    """The chance of every final score, as (visitor's goals, home goals, the last stage played)."""
    regulation, extra_pass = _stages(visitor, home, conditions, house_rules)
    extra_time = _extra_time(conditions.overtime, extra_pass)
    scores: dict[FinalScore, float] = {}
    for (visitor_goals, home_goals), chance in regulation.items():
        if not conditions.level(visitor_goals, home_goals):
            scores[visitor_goals, home_goals, "regulation"] = chance
            continue
        for (visitor_adds, home_adds, ending), then in extra_time.items():
            score = (visitor_goals + visitor_adds, home_goals + home_adds, ending)
            scores[score] = scores.get(score, 0) + chance * then
    return scores


def _stages(visitor: Card, home: Card, conditions: Conditions, house_rules: HouseRules) -> tuple[Pairs, _ExtraPass]:
    if isinstance(visitor, SimpleCard) and isinstance(home, SimpleCard):
        cards = (visitor, home, conditions, house_rules.simple)
        return simple.regulation(*cards), partial(simple.extra_pass, *cards)
    if isinstance(visitor, FastscoreCard) and isinstance(home, FastscoreCard):
        ratings = (visitor, home, conditions, house_rules.fastscore)
        return fastscore.regulation(*ratings), partial(fastscore.extra_pass, *ratings)
    raise CardError("A Simple Seasons card cannot play Fastscore ratings. Use one engine for both teams.")


def _extra_time(rule: Overtime, extra_pass: _ExtraPass) -> Scores:
    """The goals added to a game that is level after regulation, and where it ends."""
    added: Scores = {(0, 0, "regulation"): 1.0}
    if rule.format != "none":
        period = extra_pass("overtime")
        period = _until_decided(period) if rule.format == "unlimited" else period
        added = gather(((*goals, "overtime"), chance) for goals, chance in period.items())
    if not rule.shootout:
        return added
    shootout = _until_decided(extra_pass("shootout"))
    scores = {score: chance for score, chance in added.items() if score[0] != score[1]}
    return scores | gather(
        ((visitor + visitor_adds, home + home_adds, "shootout"), chance * then)
        for (visitor, home, _), chance in added.items()
        if visitor == home
        for (visitor_adds, home_adds), then in shootout.items()
    )


def _until_decided(one_pass: Pairs) -> Pairs:
    """Passes are alike and a scoreless one changes nothing, so the deciding pass is any that is not scoreless."""
    decisive = {goals: chance for goals, chance in one_pass.items() if goals != (0, 0)}
    total = sum(decisive.values())
    return {goals: chance / total for goals, chance in decisive.items()}
