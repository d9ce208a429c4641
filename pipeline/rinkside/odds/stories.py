"""Reads what a user is looking for, such as `champion=BUF and TOR.points<80`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rinkside.errors import OptionError, TeamError, did_you_mean
from rinkside.league.rules import Rules
from rinkside.league.teams import TeamFinder

EVENTS = ("champion", "final", "playoffs", "missed", "division_title", "first_overall", "last_overall")
NUMBERS = ("points", "wins", "goals_for", "goals_against", "rank")
_OTHER_WORDS = {
    "cup": "champion",
    "title": "champion",
    "finals": "final",
    "made_playoffs": "playoffs",
    "missed_playoffs": "missed",
    "miss": "missed",
    "division": "division_title",
    "first": "first_overall",
    "last": "last_overall",
    "league_rank": "rank",
}
_NUMBER_WORD = "|".join(word.replace("_", "[-_ ]") for word in (*NUMBERS, "league_rank"))
# Only where another condition follows: a final's two teams have a comma between them, and a name may hold "and".
_AND = re.compile(r"(?:\sand\s|&&?|;)(?=[^=<>]*[=<>])", re.IGNORECASE)
_COMMA = re.compile(r",(?=[^,=<>]*[=<>])")
_COMPARISON = re.compile(r"(.*?)\s*(>=|<=|==|!=|=|<|>)\s*([0-9]{1,9})")
# BUF.points, BUF points, points:BUF, points(BUF), or points alone for any team.
_TEAM_FIRST = re.compile(rf"(?:(?P<team>.+?)[.: ]+)??(?P<word>{_NUMBER_WORD})", re.IGNORECASE)
_TEAM_LAST = re.compile(rf"(?P<word>{_NUMBER_WORD})[.:=(\[ ]+(?P<team>.+?)[)\]]?", re.IGNORECASE)
_BETWEEN_FINALISTS = re.compile(r"\s+(?:vs?\.?|versus)\s+|[-,/:+@ ]", re.IGNORECASE)
_EXAMPLES = 'Write it like "champion=BUF", "missed=TOR", "final=BUF,EDM" or "BUF.points>=100".'


class Condition(NamedTuple):
    word: str  # one of EVENTS or NUMBERS
    teams: tuple[str, ...]  # none means any team
    comparison: str = ""
    value: int = 0


def read_story(texts: Iterable[str], rules: Rules) -> tuple[Condition, ...]:
    """The conditions, all of which must hold in one run."""
    finder = TeamFinder(rules)
    parts = [part for text in texts for clause in _AND.split(text) for part in _COMMA.split(clause)]
    conditions = tuple(_condition(part.strip(), finder) for part in parts)
    for word, *_ in conditions:
        if word in ("final", "playoffs", "missed") and rules.playoffs is None:
            raise OptionError(f'--find: {rules.season} has no playoffs, so "{word}" cannot happen. Try "champion".')
        if word == "division_title" and not rules.divisions:
            raise OptionError(f'--find: {rules.season} has no divisions. Try "first_overall".')
    return conditions


def _condition(text: str, finder: TeamFinder) -> Condition:
    if match := _COMPARISON.fullmatch(text):
        subject, comparison, value = match.groups()
        if named := _TEAM_FIRST.fullmatch(subject) or _TEAM_LAST.fullmatch(subject):
            teams = (finder.find(named["team"].strip()).code,) if named["team"] else ()
            return Condition(_word(named["word"]), teams, comparison.replace("==", "="), int(value))
    word, _, names = (part.strip(" =") for part in text.partition("="))
    if not names or _word(word) not in EVENTS:
        hint = did_you_mean(word, EVENTS) if names and _word(word) not in NUMBERS else ""
        raise OptionError(f'--find cannot read "{text}".{hint} {_EXAMPLES} It knows: {", ".join(EVENTS + NUMBERS)}.')
    return Condition(_word(word), _finalists(names, finder) if _word(word) == "final" else (finder.find(names).code,))


def _word(text: str) -> str:
    word = re.sub(r"[- ]", "_", text.lower())
    return _OTHER_WORDS.get(word, word)


def _finalists(names: str, finder: TeamFinder) -> tuple[str, ...]:
    """One team or two. A name may itself hold a dash or a space, so each split is tried."""
    splits = [(names[: gap.start()], names[gap.end() :]) for gap in _BETWEEN_FINALISTS.finditer(names)]
    for parts in [(names,), *splits]:
        if all(len(finder.matches(part)) == 1 for part in parts):
            codes = tuple(finder.matches(part)[0].code for part in parts)
            if len(set(codes)) < len(codes):
                raise TeamError(f"--find: {codes[0]} cannot meet itself in the final. Name its opponent.")
            return codes
    for name in re.split(r"[-,/]| vs?\.? ", names):
        finder.find(name.strip())  # says which name is unknown
    raise TeamError(f'--find: a final has two teams, and "{names}" is not two. Write it like "final=BUF,EDM".')
