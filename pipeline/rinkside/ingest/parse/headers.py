"""What a schedule's headers mean. A header must match as a whole, so `Home Goalie` is not `Home Goals`."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rinkside.errors import OptionError, did_you_mean
from rinkside.ingest.cells import CACHE_SIZE, clean, header_key
from rinkside.ingest.dates import is_surely_date
from rinkside.ingest.faults import quoted
from rinkside.ingest.open.tables import Cells

Roles = dict[str, list[int]]
# Role -> a header, a column's number from 1, or nothing to do without that role.
ChosenColumns = Mapping[str, str]

_VISITOR = r"(visit(ors?|ing|eurs?|ante)|away|road|guests?|vis|gast|auswarts|borta|vieras|hoste|гости|гость)"
_HOME = r"(home|hosts?|heim|hemma|koti|local|locale|locaux|domicile|receveur|domaci|хозяева|хозяин)"
_TEAM = r"(teams?|club|side|equipe|mannschaft|lag|joukkue|команда|school)"
_NAME = (
    r"(name|nm|abbr|abbrev|abbreviation|abv|code|tricode|id|full|short|long|city|place|common|nick|default|display"
    r"|location|market|neutral|names|info|char6)"
)
_GOALS = r"(goals?|scores?|g|gf|final|buts|tore|maalit|mal|голы)"
_WINNER = r"(winner|winning|w(?=team|score))"
_LOSER = r"(loser|losing|l(?=team|score))"
_ANY_GOALS = rf"({_TEAM}|info|final|total|ft|fulltime)*{_GOALS}(final|total|ft|scored|count|current)?"


def _side_goals(side: str, letter: str) -> str:
    return rf"(int|{_TEAM})?{side}{_ANY_GOALS}|(final)?{_GOALS}{side}{_TEAM}?|(ft)?{letter}(g|goals|score)"


# Such files come from Europe and from tournaments, which put the home team first.
_FIRST, _SECOND = rf"{_TEAM}[1a]", rf"{_TEAM}[2b]"
_PATTERNS = {
    "visitor": rf"({_TEAM}|name|str)?{_VISITOR}({_TEAM}|{_NAME})*|[va]team|{_SECOND}{_NAME}*",
    "home": rf"({_TEAM}|name|str)?{_HOME}({_TEAM}|{_NAME})*|hteam|{_FIRST}{_NAME}*",
    "visitor_goals": _side_goals(f"({_VISITOR}|{_SECOND})", "[va]"),
    "home_goals": _side_goals(f"({_HOME}|{_FIRST})", "h"),
    "visitor_points": rf"{_VISITOR}{_TEAM}?(pts|points)|(pts|points){_VISITOR}",
    "home_points": rf"{_HOME}{_TEAM}?(pts|points)|(pts|points){_HOME}",
    "date": r"(game|match|event|official|local|start|scheduled)?(date|datum|fecha|gameday|pvm|paiva(maara)?|дата)"
    r"(time)?(utc|gmt|et|est|eastern|local|played|ofgame)?",
    "time": r"(game|match|start|local|scheduled?)?time(et|est|eastern|local)?|aika|klo|tid|zeit|heure|время",
    "matchup": r"game|match|matchup|fixture|teams|subject|event|ottelu|матч",
    "team": rf"(player)?{_TEAM}{_NAME}*|tm|{_WINNER}({_TEAM}|tie)?",
    "opponent": rf"(opp|opponents?|opposing|opposition|versus|vs)({_TEAM}|{_NAME})*|{_LOSER}({_TEAM}|tie)?",
    "home_or_away": r"home(or)?(away|road|visitor)|ha|vh|hv|ishome|athome|homegame|wloc",
    "goals_for": rf"gf|goals?for|for|(team|{_WINNER}(team)?)(goals|score)|tmg|goalsscored",
    "goals_against": rf"ga|goals?against|against|(opp|opponent|{_LOSER})(team)?(goals|score|g)|goalsallowed",
    "goals": r"(g|goals?|score|pts|points|final|buts|tore)(duplicated)?[0-9]*",
    "score": r"(final|game|match)?(score|result|resultat|ergebnis|tulos|vysledek|счет|результат)|scoreline|ft",
    "decided_in": r"decided(in|by)?|ending|ended(in)?|end|finish|decision|otso|sootot|otorso|extra(time)?"
    r"|(gameoutcome)?(last)?periodtype(last)?|(win|result|finish|finished|end)type",
    "status": r"(game|match)?(status|state|outcome)(key)?|gameschedulestate|status(detailed|abstractgame)state|wl",
    "state_code": r"gamestateid",
    "overtime": r"(is|has|went|wentto)?(ot|overtime)(flag|game)?|jatkoaika|prol(ongation)?|scoresovertime|овертаим",
    "shootout": r"(is|has|went|wentto)?(so|shootout)(flag|game)?|voittolauk.*|scoresbullitt|буллиты",
    "overtimes": r"overtimes|ots|numots?|(gameoutcome)?(ot|overtime)periods",
    "period": r"(last|final|current)?periods?(played)?",
    "minutes": r"toi|icetime|timeonice|minutes(played)?",
    "stage": r"stage|phase|session|(game|season|match)?type(abbreviation|id|code)?|competition|seasonpart",
    "exhibition": r"(is)?(exhibition|preseason|friendly)(game|flag)?",
    "playoff": r"(is)?(playoffs?|postseason)(game|flag)?",
    "neutral": r"(is)?neutral(site|ice|venue|game)?",
    "season": r"season(full|id|name)?",
    "league": r"league",
    "id": r"(game|match|source|event|nhl|nhlgame)(id|pk|key)|id|match(number|no)",
    "notes": r"notes?|comments?|remarks?",
    "situation": r"situation",
    "source": r"source",
    "ruling": r"ruling",
}
_COMPILED = {role: re.compile(pattern) for role, pattern in _PATTERNS.items()}
_WRAPPER = re.compile(
    r"^(event|game|match|row|attributes|node|fields)\.(?=[a-z])"
)  # what some JSON puts around each game
NAMEABLE = (
    *("date", "visitor", "visitor_goals", "home", "home_goals", "score", "decided_in", "status", "stage", "neutral"),
    *("season", "league", "id", "matchup", "team", "opponent", "home_or_away", "goals_for", "goals_against"),
)


@lru_cache(CACHE_SIZE)
def role_of(header: str) -> str | None:
    """The first role that fits, with or without a remark in brackets."""
    if len(header) > 60:
        return None
    header = _WRAPPER.sub("", header)
    for word in dict.fromkeys((header_key(header), header_key(re.sub(r"[(\[].*[)\]]$", "", header)))):
        if role := next((role for role, pattern in _COMPILED.items() if pattern.fullmatch(word)), None):
            return role
    return None


def side_and_rest(key: str) -> tuple[int, str] | None:
    """A header such as `home_p1` or `awayScore.overtime` as its side (1 for home), and what it says of that side."""
    found = re.fullmatch(rf"(?:(?P<home>{_HOME}|h(?=g))|{_VISITOR}|a(?=g)){_TEAM}?{_GOALS}?(?P<rest>.*?){_GOALS}?", key)
    return (int(bool(found["home"])), found["rest"]) if found else None


def names_the_winner(header: str) -> bool:
    return re.match(_WINNER, header_key(header)) is not None


def is_numbered_team(header: str) -> bool:
    """Whether it is like `team1`, which does not say who is at home."""
    return re.search(_FIRST + f"{_NAME}*$", header_key(header)) is not None and not re.search(_HOME, header_key(header))


def is_unnamed(header: str) -> bool:
    """Whether a header is empty, or the name that pandas, R or a database makes up for an empty one."""
    return re.fullmatch(r"(unnamed|x|v|var|column|col|field|na)?[0-9]*|\W*", header_key(header)) is not None


def header_roles(header: Cells, by_hand: ChosenColumns) -> Roles:
    """Every column that could fill each role. A choice made by hand is the only one for its role."""
    chosen = {role: index for role, name in by_hand.items() if (index := position(header, name)) is not None}
    roles: Roles = {role: [index] for role, index in chosen.items()}
    for index, cell in enumerate(header):
        if (role := role_of(cell)) and role not in by_hand and index not in chosen.values():
            roles.setdefault(role, []).append(index)
    return roles


def position(header: Cells, name: str) -> int | None:
    if name.isascii() and name.isdigit() and name not in header:
        return int(name) - 1 if len(name) < 6 and 1 <= int(name) <= len(header) else None
    exact = [index for index, cell in enumerate(header) if cell == name]
    loose = [index for index, cell in enumerate(header) if header_key(cell) == header_key(name)]
    return (exact or loose)[0] if name and loose else None


def is_schedule_header(cells: Cells, by_hand: ChosenColumns) -> bool:
    roles = header_roles(cells, {role: name for role, name in by_hand.items() if not name.isdigit()})
    names_teams = (
        ("visitor" in roles and "home" in roles)
        or ("opponent" in roles and ("date" in roles or "team" in roles))
        or ("team" in roles and ("matchup" in roles or "home_or_away" in roles))
        or ("matchup" in roles and "date" in roles)
    )
    return names_teams and not any(map(is_surely_date, cells))  # a game between teams called Home and Visitors


def twin_teams(header: Cells, roles: Roles) -> list[int]:
    """The two teams' columns where both have one header, as in `Team,Score,Team,Score`."""
    teams = [*roles.get("team", ()), *roles.get("opponent", ())]
    return teams if len(teams) == 2 and len({header_key(header[index]) for index in teams}) == 1 else []


def parse_columns(choices: str | Sequence[str] | Mapping[str, str | int] | None) -> dict[str, str]:
    """Read `--columns date=Day,visitor=Guests`. Either side of the `=` may be the role."""
    if isinstance(choices, Mapping):
        pairs = [(str(role), str(name)) for role, name in choices.items()]
    else:
        texts = [choices] if isinstance(choices, str) else choices or ()
        parts = [part for text in texts for part in re.split(r",(?=[^,=]*=)", text)]
        if loose := [part for part in parts if "=" not in part]:
            raise OptionError(f"--columns: {quoted(loose[0])} names no role. Write it like date=Day,visitor=Guests.")
        pairs = [(part.partition("=")[0], part.partition("=")[2]) for part in parts]
    if not all(_nameable(role) for role, _ in pairs) and all(name in NAMEABLE for _, name in pairs):
        pairs = [(name, role) for role, name in pairs]
    if unknown := [role for role, _ in pairs if not _nameable(role)]:
        raise OptionError(
            f"--columns: there is no role {quoted(unknown[0])}.{did_you_mean(unknown[0], NAMEABLE)} "
            f"Accepted: {', '.join(NAMEABLE)}."
        )
    return {_nameable(role) or role: clean(name) for role, name in pairs}


def _nameable(word: str) -> str | None:
    role = word.strip() if word.strip() in NAMEABLE else role_of(clean(word))
    role = "decided_in" if role in ("overtime", "shootout") else role
    return role if role in NAMEABLE else None
