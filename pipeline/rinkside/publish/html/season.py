"""The report of a season, finished or not."""

import datetime as dt
from itertools import groupby

from rinkside.league.campaign import Campaign
from rinkside.league.results import Game
from rinkside.league.rules import Rules
from rinkside.league.tiebreaks import STEP_WORDS
from rinkside.publish.html.bracket import drawings
from rinkside.publish.html.clubs import make_clubs
from rinkside.publish.html.highlights import season_panels
from rinkside.publish.html.page import render
from rinkside.publish.html.points_chart import points_figures
from rinkside.publish.html.race_chart import race_figures
from rinkside.publish.html.sheets import Sheets
from rinkside.publish.html.standings import standings_layouts, tie_accounts
from rinkside.publish.html.story import season_hero
from rinkside.publish.html.teams import season_pages
from rinkside.publish.html.yardstick import yardstick
from rinkside.replay.progress import waiting_games
from rinkside.store.manifest_words import settings
from rinkside.store.season_folder import StoredSeason

_NEXT_DAYS = 3


def season_report(stored: StoredSeason, real_rules: Rules) -> str:
    """`real_rules` rank the real results. They differ from the replay's where it borrowed another season's."""
    campaign, setup = stored.campaign, stored.setup
    rules, standings, bracket = campaign.rules, campaign.standings, campaign.bracket
    clubs, beside = make_clubs(rules.teams), yardstick(setup, campaign, real_rules)
    return render(
        "season.html",
        name=stored.name,
        subject=f"{rules.season.label} {rules.league_name} replay",
        settings=settings(stored.manifest),
        clubs=clubs,
        campaign=campaign,
        beside=beside,
        hero=season_hero(campaign, beside, clubs),
        panels=season_panels(campaign, beside, clubs),
        next_days=_next_days(campaign),
        waiting=waiting_games(setup, campaign),
        layouts=standings_layouts(campaign, beside, clubs),
        chain=[STEP_WORDS[step] for step in standings.ranker.chain],
        ties=tie_accounts(standings),
        drawings=drawings(bracket.series, bracket.format.round_name) if bracket else [],
        race=race_figures(campaign, clubs),
        points=points_figures(standings, beside, clubs),
        pages=season_pages(campaign, setup.tabletop.cards, clubs),
        sheets=Sheets(campaign.played, setup.tabletop_for),
    )


def _next_days(campaign: Campaign) -> dict[dt.date, list[Game]]:
    by_day = groupby(sorted(campaign.unplayed, key=lambda game: game.date), key=lambda game: game.date)
    return {day: list(games) for (day, games), _ in zip(by_day, range(_NEXT_DAYS), strict=False)}
