"""`manifest.json`: what a replay's folder holds, and the settings that made it."""

from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from rinkside.errors import ReplayError
from rinkside.games.cards import ENGINE_NAMES, Engine
from rinkside.games.house_rules import HouseRules
from rinkside.league.seasons import Season, parse_season
from rinkside.replay.season import Plan
from rinkside.store.files import FORMAT_VERSION
from rinkside.store.workspace import GENERATED
from rinkside.words import listed

MANIFEST = "manifest.json"
Kind = Literal["season", "odds", "tournament", "war"]


class Manifest(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    kind: Kind = "season"
    league: str
    season: str  # where seasons mix, the latest
    engine: Engine
    seed: int
    run: int = 0
    rules: str  # the season whose overtime, points and tiebreaks were used
    house_rules: HouseRules = HouseRules()
    plan: Plan = Plan()
    schedule_origin: str = ""
    # A digest of everything that the replay began with. Two with the same one are the same replay.
    inputs: str = ""
    checksums: dict[str, str] = {}  # of the input files, by name
    finished: bool = True
    champion: str | None = None
    champion_name: str | None = None
    details: dict[str, Any] = {}  # what only its kind needs

    @property
    def season_id(self) -> Season:
        return parse_season(self.season, self.league)


class _Versioned(Struct):
    format_version: int


def to_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=_Versioned).format_version) > FORMAT_VERSION:
            raise ReplayError(
                f"{folder} is from a newer Rinkside (format {version}; this one reads {FORMAT_VERSION}). "
                "Upgrade Rinkside to open it."
            )
        return msgspec.json.decode(content, type=Manifest)
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise ReplayError(f"Cannot read {path}: {error}. Restore the folder from a copy, or remove it.") from None


def settings(manifest: Manifest) -> list[str]:
    """The engine, the seed, and whatever makes this replay unlike a plain one."""
    plan = manifest.plan
    chosen, usual = (asdict(getattr(rules, manifest.engine)) for rules in (manifest.house_rules, HouseRules()))
    options = [f"{'' if on else 'no '}{name.replace('_', ' ')}" for name, on in chosen.items() if on != usual[name]]
    facts = [
        (True, ENGINE_NAMES[manifest.engine]),
        (True, f"seed {manifest.seed}"),
        (manifest.run, f"run {manifest.run}"),
        (manifest.rules != str(manifest.season_id), f"{manifest.rules} rules"),
        (plan.real_through, f"real through {plan.real_through}"),
        (plan.manual, f"{listed(plan.manual)} played by hand"),
        (options, f"house rules: {', '.join(options)}"),
        (manifest.details.get("events"), "with events"),
        (manifest.schedule_origin == GENERATED, "generated schedule"),
    ]
    return [text for applies, text in facts if applies]
