"""A season's playoffs: played, under way, or as the table stands."""

from rinkside.cli.page import Page
from rinkside.cli.views.bracket import show_bracket
from rinkside.cli.views.replay import show_files, show_next
from rinkside.jobs.subjects import Subject
from rinkside.league.bracket import project_bracket
from rinkside.league.seeding import Seeding
from rinkside.store.tables import BRACKET


def show_playoffs(page: Page, subject: Subject) -> None:
    campaign = subject.campaign
    page.heading(subject.title)
    page.data(subject.bracket_rows(), BRACKET)
    if campaign.bracket:
        show_bracket(page, campaign.bracket, campaign.rules.names)
        if subject.replay is None and campaign.champion is None:
            page.aside("The real playoff results go no further. `rinkside ingest` adds more.")
    elif campaign.rules.playoffs:
        page.aside("The regular season is not over. If it ended now, the playoffs would open like this.")
        projected = project_bracket(campaign.rules.playoffs, Seeding.from_standings(campaign.standings))
        show_bracket(page, projected.opening_round(), campaign.rules.names)
    if subject.replay:
        show_files(page, subject.replay)
        show_next(page, subject.replay)
