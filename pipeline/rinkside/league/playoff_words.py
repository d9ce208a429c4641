"""A playoff format in plain words."""

from string import ascii_lowercase

from rinkside.league.formats import GROUP_KINDS, NEUTRAL, hosts, parse_pick
from rinkside.league.rules import Playoffs, Rules, Step
from rinkside.league.series import length_in_words
from rinkside.words import listed, ordinal

_ORDERS = {
    "listed": "",
    "record": "ordered by record",
    "place": "ordered by place in their own division",
    "group-record": "ordered by how their divisions, or conferences, did against each other",
}


def describe_playoffs(rules: Rules) -> list[str]:
    """A sentence for each set of series, lettered so that later ones can name it, and then the common rules."""
    if rules.playoffs is None:
        return ["There are none: first place takes the title."]
    writer = _Writer(rules.playoffs, rules.season.year + 1)
    sentences = [writer.series(step) for step in writer.playing]
    sentences.append(
        "In each list the first team meets the last, and so on inward. The one listed earlier has home ice "
        "and hosts the games marked H."
    )
    if any(isinstance(step.play, int) for step in writer.playing):
        sentences.append("A game of a best-of series goes to sudden death until someone scores, never to a shootout.")
    if any(step.play == "goals" for step in writer.playing):
        sentences.append("In a total-goals series game 1 may end tied. Game 2 has overtime only if the total is level.")
    if rules.first_half_ends:
        sentences.append("A team that wins both halves is champion without a series.")
    return sentences


class _Writer:
    def __init__(self, playoffs: Playoffs, spring: int) -> None:
        self.playoffs = playoffs
        self.spring = spring
        self.steps = {step.id: step for step in playoffs.steps}
        self.playing = sorted((step for step in playoffs.steps if step.play), key=lambda step: step.round or 0)
        self.letters = {
            step.id: ascii_lowercase[index] if index < len(ascii_lowercase) else str(index + 1)
            for index, step in enumerate(self.playing)
        }

    def series(self, step: Step) -> str:
        where = f", in each {step.per}" if step.per in GROUP_KINDS else f", {step.per}" if step.per else ""
        title = f"({self.letters[step.id]}) {self.playoffs.round_name(step.round or 0)}{where}"
        if step.play is None or step.play == "round-robin":
            how = "A round robin under regular-season overtime and points puts them in order"
        else:
            how = f"{length_in_words(step.play).capitalize()}, {hosts(step, step.play)}"
        return f"{title}: {self._teams(step)}. {how}{', on neutral ice' if step.pattern == NEUTRAL else ''}."

    def _teams(self, step: Step) -> str:
        reverse = step.order == "odd-even" and self.spring % 2 == 0
        picks = [self._pick(pick, step) for pick in (reversed(step.teams) if reverse else step.teams)]
        order = "" if step.order == "odd-even" else _ORDERS.get(step.order, "ordered by their original seeds")
        teams = " and ".join(picks) if order else ", then ".join(picks)
        if step.take and step.order == "record":
            return f"the best {step.take} of those {teams}"
        return ", ".join(filter(None, [teams, order, f"the first {step.take} only" if step.take else ""]))

    def _pick(self, pick: str, step: Step) -> str:
        source, positions = parse_pick(pick)
        places = _places(positions)
        if source in self.steps:
            earlier = self.steps[source]
            if earlier.play is None:
                teams = self._teams(earlier)
            else:
                teams = f"the {'teams' if earlier.play == 'round-robin' else 'winners'} of ({self.letters[source]})"
            return f"{places} of {teams}" if places else teams
        table = {"league": "overall", "half1": "in the first half", "half2": "in the second half"}.get(source)
        if source in GROUP_KINDS:
            table = f"in {'the' if step.per == source or step.per not in (None, *GROUP_KINDS) else 'each'} {source}"
        return f"{places or 'every team'} {table or f'in the {source}'}"


def _places(positions: slice) -> str:
    first, last = positions.start + 1, positions.stop
    if last is None:
        return f"{ordinal(first)} or lower" if first > 1 else ""
    if last - first > 1:
        return f"{ordinal(first)} to {ordinal(last)}"
    return listed([ordinal(place) for place in range(first, last + 1)])
