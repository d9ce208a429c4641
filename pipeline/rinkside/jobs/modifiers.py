"""The historical modifiers among seasons: derived from their cards, or read from a user's chart."""

from collections.abc import Iterable
from itertools import permutations
from pathlib import Path

from rinkside.games.cards import Engine
from rinkside.jobs.card_sources import has_own_cards, own_cards
from rinkside.jobs.notes import note
from rinkside.league.seasons import Season
from rinkside.ratings.modifiers import derive_modifiers
from rinkside.replay.tabletop import Modifiers
from rinkside.store.workspace import Workspace


def season_modifiers(
    workspace: Workspace, seasons: Iterable[Season], engine: Engine, *, chart_file: Path | None = None
) -> Modifiers:
    """The modifier of each of these seasons against each other. Pairs that the chart leaves out are derived.

    They are derived from each season's own cards, so that editing one team's card moves nobody's modifier.
    """
    pairs = list(permutations(sorted(set(seasons)), 2))
    chart: Modifiers = {}
    if chart_file is not None:
        from rinkside.jobs.modifier_chart import read_modifier_chart

        chart = read_modifier_chart(chart_file)
    needed = sorted({season for pair in pairs if pair not in chart for season in pair})
    known = [season for season in needed if has_own_cards(workspace, season)]
    if unknown := [str(season) for season in needed if season not in known]:
        note(f"With no results for {', '.join(unknown)}, the historical modifier is 0. Give one with --modifiers FILE.")
    derived = derive_modifiers({season: own_cards(workspace, season, engine).cards.values() for season in known})
    return {pair: chart.get(pair, derived.get(pair, 0)) for pair in pairs}
