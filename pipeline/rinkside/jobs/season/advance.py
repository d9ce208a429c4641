"""Goes on with an unfinished replay."""

import datetime as dt
from dataclasses import dataclass, replace

from rinkside.errors import OptionError
from rinkside.jobs.arguments import check_range, parse_day
from rinkside.jobs.options.season import AdvanceOptions
from rinkside.jobs.queries import find_season
from rinkside.jobs.save import save_progress
from rinkside.league.results import Game
from rinkside.notes import note
from rinkside.replay.season import advance_to
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.workspace import Workspace
from rinkside.stored.season import StoredSeason

_MOST_DAYS = 10_000


@dataclass(frozen=True)
class Advanced:
    stored: StoredSeason
    games: list[Game]  # the ones that this step played


def advance(reference: str | None, options: AdvanceOptions) -> Advanced:
    """Play on: to the next game played by hand, or the end; or by some days; or through a date."""
    days, through, out = options.get("days"), options.get("through"), options.get("out")
    if days is not None and through is not None:
        raise OptionError("--days and --through both say how far to go. Use one.")
    target, folders = parse_day("--through", through), ReplayFolders(Workspace(out).root)
    step = None if days is None else dt.timedelta(days=check_range("--days", days, 1, _MOST_DAYS))
    with folders.locked():
        stored = find_season(reference, out)
        reached = stored.setup.plan.through
        if not stored.state.unplayed and stored.setup.rules.playoffs and not stored.setup.plan.playoffs:
            note(f'"{stored.name}" was to stop after the regular season. `rinkside playoffs` plays on.')
        elif not stored.state.unplayed:
            note(f'"{stored.name}" is finished: there is nothing left to play.')
        elif stored.waiting or reached is None:
            note("The replay cannot go on until the waiting game has a result.")
        elif target is not None and target <= reached:
            note(f'"{stored.name}" has already been played through {reached}.')
        else:
            eve_of_season = stored.state.regular[0].date - dt.timedelta(days=1)
            setup, state = advance_to(stored.setup, max(reached, eve_of_season) + step if step else target)
            before = {game.id for game in stored.state.played}
            stored = save_progress(replace(stored, setup=setup, state=state))
            return Advanced(stored, [game for game in state.played if game.id not in before])
    return Advanced(stored, [])
