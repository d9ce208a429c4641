"""What made a replay, in words, for headings."""

from msgspec.structs import asdict

from rinkside.games.cards import ENGINE_NAMES
from rinkside.games.house_rules import HouseRules
from rinkside.store.manifest import Manifest
from rinkside.store.workspace import GENERATED
from rinkside.words import listed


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
