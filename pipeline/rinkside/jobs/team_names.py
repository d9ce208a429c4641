"""Teams named with their season, such as `EDM@1983-84`."""

from typing import NamedTuple

from rinkside.errors import SeasonError, TeamError
from rinkside.league.seasons import NHL, Season, parse_season
from rinkside.league.teams import TeamFinder, find_team
from rinkside.store.workspace import Workspace


class SeasonTeam(NamedTuple):
    season: Season
    code: str

    def __str__(self) -> str:
        return f"{self.code}@{self.season}"


def split_team(text: str, league: str = NHL) -> tuple[str, Season | None]:
    """The name and, if it has one, the season of `EDM@1983-84` or `Winnipeg@wha:1974-75`."""
    name, at, season = text.rpartition("@")
    if not at:
        return text.strip(), None
    if not name.strip():
        raise TeamError(f'"{text}" names no team. Write it like EDM@1983-84.')
    return name.strip(), parse_season(season, league)


def find_season_team(workspace: Workspace, text: str, default: Season | None, league: str = NHL) -> SeasonTeam:
    """The team that a user means by a code, city or name. Without `@SEASON` it is the default season's.

    `league` is that of an `@SEASON` that names none.
    """
    if default is not None and "@" in text and (found := TeamFinder(workspace.rules(default)).matches(text)):
        return SeasonTeam(default, found[0].code)  # a league of one's own may have the sign in a name
    name, season = split_team(text, league)
    if (season := season or default) is None:
        raise SeasonError(f'Which season\'s "{name}"? Add --season 2021-22, or write it like {name}@2021-22.')
    return SeasonTeam(season, find_team(workspace.rules(season), name).code)
