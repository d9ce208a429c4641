"""Loads league files: the ones that ship with Rinkside, and users' own."""

import re
from functools import cache
from pathlib import Path

from rinkside.errors import RinksideError, RulesError, SeasonError
from rinkside.league.eras.checked_toml import read_toml
from rinkside.league.eras.definition import LeagueFile
from rinkside.league.eras.league import League
from rinkside.league.rules import Rules
from rinkside.league.seasons import LEAGUE_CODE, Season, parse_season

DATA = Path(__file__).parent.parent / "data"
BUILT_IN = ("nhl", "wha", "pwhl")
# The shipped PWHL file is an example: a user's own file may take its code.
RESERVED = ("nhl", "wha")


@cache
def built_in_league(code: str) -> League:
    if code not in BUILT_IN:
        raise SeasonError(f'No league "{code}". Built in: {", ".join(BUILT_IN)}. Bring your own with --league FILE.')
    return League(read_toml((DATA / f"{code}.toml").read_text(encoding="utf-8"), LeagueFile, f"{code}.toml"))


def built_in_rules(season: Season) -> Rules:
    return built_in_league(season.league).rules(season.year)


def read_league(text: str, origin: str) -> League:
    """A user's league, with every season that the file mentions checked. `origin` names it in errors."""
    definition = read_toml(text, LeagueFile, origin)
    try:
        if not re.fullmatch(LEAGUE_CODE, definition.code) or definition.code.lower() in RESERVED:
            raise RulesError(
                f'code: "{definition.code}" cannot name your league. Accepted: up to 20 letters, digits '
                f"and underscores that start with a letter, other than {' and '.join(RESERVED)}."
            )
        league = League(definition, _parent(definition))
        league.check()
    except RinksideError as error:
        raise RulesError(f"{origin}: {error}") from None
    return league


def _parent(definition: LeagueFile) -> tuple[League, int] | None:
    if definition.extends is None:
        return None
    try:
        season = parse_season(definition.extends)
        built_in_rules(season)
    except SeasonError as error:
        raise RulesError(f"extends: {error}") from None
    return built_in_league(season.league), season.year
