"""How much of a real season is still to be played."""

from collections import Counter
from collections.abc import Sequence

from rinkside.league.results import Game
from rinkside.league.rules import Rules


def games_to_come(rules: Rules, games: Sequence[Game]) -> dict[str, int]:
    """Each team's games with no result yet, including any that the schedule does not list."""
    regular = [game for game in games if game.stage == "regular"]
    played = Counter(team for game in regular if game.result for team in (game.visitor, game.home))
    listed = Counter(team for game in regular for team in (game.visitor, game.home))
    # Real seasons fell a game or two short now and then; a file that stops short of the playoffs is another matter.
    over = rules.stopped_after or any(game.stage != "regular" and game.result for game in games)
    length = 0 if over else rules.games_per_team or 0
    return {team.code: max(listed[team.code], length * team.eligible) - played[team.code] for team in rules.teams}
