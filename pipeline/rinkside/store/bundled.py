"""The schedules that ship with Rinkside."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from rinkside.league.results import Game
from rinkside.league.seasons import Season, parse_season
from rinkside.store.schedule_csv import read_schedule_csv

_PACKAGE = Path(__file__).parent.parent
# In a wheel the folder is inside the package; in a checkout it is at the top.
SCHEDULES = _PACKAGE / "schedules" if (_PACKAGE / "schedules").is_dir() else _PACKAGE.parent.parent / "schedules"
_GENERATED = "-generated"


@cache
def bundled_files() -> dict[Season, Path]:
    return {parse_season(path.stem.removesuffix(_GENERATED)): path for path in sorted(SCHEDULES.glob("*.csv"))}


def is_generated(season: Season) -> bool:
    """Whether the bundled schedule was made to the season's counts, not taken from history."""
    return bundled_files()[season].stem.endswith(_GENERATED)


def bundled_games(season: Season) -> list[Game]:
    return read_schedule_csv(bundled_files()[season].read_text(encoding="utf-8"))


def bundle_digest(season: Season) -> str:
    """Changes when a release brings a new file, which then takes the place of the old one in a workspace."""
    return sha256(bundled_files()[season].read_bytes()).hexdigest()
