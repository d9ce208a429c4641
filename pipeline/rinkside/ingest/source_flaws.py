"""Flaws of a whole source, which show only when its games are set beside the stored ones."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence

from rinkside.errors import IngestError
from rinkside.ingest.completeness import game_text
from rinkside.ingest.matching import same_score
from rinkside.league.results import Ending, Game
from rinkside.league.seasons import Season

# Each game as it is stored, and as the source has it.
Pairs = Sequence[tuple[Game, Game]]

# Fewer than these could be a person's corrections.
_LEAST_SWAPPED_HOSTS = 5
_LEAST_SWAPPED_SCORES = 20
_LEAST_LATE = 10
_LEAST_UNMARKED = 3


def refuse_swapped_columns(pairs: Pairs, origin: str, season: Season) -> None:
    hosts = [new for old, new in pairs if old.home != new.home]
    won = [(old, new) for old, new in pairs if old.winner and new.winner]
    scores = [new for old, new in won if _has_goals_swapped(old, new)]
    if len(hosts) >= _LEAST_SWAPPED_HOSTS and len(hosts) > len(pairs) / 2:
        what, swapped = "visitor and home", hosts
    elif len(scores) >= _LEAST_SWAPPED_SCORES and len(scores) > 0.9 * len(won):
        what, swapped = "the two teams' goals", scores
    else:
        return
    raise IngestError(
        f"{origin} has {what} the other way round from the stored {season} in {len(swapped):,} games, such as "
        f"{game_text(swapped[0])}. Name the right columns with --columns, or use --replace if the file is right."
    )


def _has_goals_swapped(old: Game, new: Game) -> bool:
    return (old.goals(new.home), old.goals(new.visitor)) == (new.goals(new.visitor), new.goals(new.home))


def is_a_day_late(old: Game, new: Game) -> bool:
    return new.date - old.date == dt.timedelta(days=1)


def has_utc_dates(pairs: Pairs) -> bool:
    """UTC puts most evening games on the next day. No league puts back so many by just one day."""
    late = sum(is_a_day_late(old, new) for old, new in pairs)
    return late >= _LEAST_LATE and late > len(pairs) / 4


def unrecorded_endings(pairs: Pairs, games: Sequence[Game], tells_endings: bool) -> set[Ending]:
    """The endings that the source has no mark for, as where it writes OT for shootouts too."""
    unused: set[Ending] = {"overtime", "shootout"}
    unused -= {game.result.decided_in for game in games if game.result}
    stored = Counter(old.result.decided_in for old, new in pairs if old.result and same_score(old, new))
    # A file that differs on most of its games is a list of corrections.
    return {ending for ending in unused if not tells_endings or _LEAST_UNMARKED <= stored[ending] < stored.total() / 2}
