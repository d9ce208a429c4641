"""`rinkside war`."""

from typing import Annotated

from typer import Option

from rinkside.cli import contest_options as shared
from rinkside.cli import options


def war(
    field: shared.Field = None,
    players: Annotated[
        str | None,
        Option("--players", metavar="A,B", help="Two of human, computer and random. Default: human,computer."),
    ] = None,
    names: Annotated[str | None, Option("--names", metavar="A,B", help="What to call the two players.")] = None,
    turns: Annotated[int | None, Option("--turns", metavar="N", help="After N turns, the larger hand wins.")] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with a game that was left: the one named, or the latest.")
    ] = False,
    sheet: Annotated[bool, Option("--sheet", help="Show scoresheets even when no person plays.")] = False,
    best_of: shared.BestOf = 1,
    neutral: options.Neutral = False,
    champions: shared.Champions = False,
    every: shared.Every = False,
    season: shared.Season = None,
    seed: options.Seed = None,
    run: options.Run = 0,
    engine: options.Engine = None,
    rules: options.Rules = None,
    cards: options.Cards = None,
    cards_from: options.CardsFrom = None,
    house_rules: options.HouseRules = None,
    home_ice: options.HomeIce = False,
    clutch: options.Clutch = False,
    events: options.Events = False,
    deck: options.Deck = None,
    modifiers: shared.Modifiers = None,
    league: options.League = None,
    name: options.Name = None,
    force: options.Force = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Play War: pick a team card in secret, and the winner takes the loser's.

    Examples:

    ```
    rinkside war 2021-22 --turns 20
    rinkside war 2021-22 --players human,human --names Ann,Ben
    rinkside war --champions --players computer,computer
    rinkside war --resume
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.war import play_at_terminal
    from rinkside.jobs.contests.setup import ContestOptions
    from rinkside.jobs.contests.war import make_seating, resume_war, start_war
    from rinkside.store.workspace import Workspace

    chosen = ContestOptions(
        best_of=best_of,
        neutral=neutral,
        champions=champions,
        every=every,
        season=season,
        seed=seed,
        run=run,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        events=events,
        deck=deck,
        modifiers=modifiers,
        league=league,
        name=name,
        force=force,
    )
    seating = make_seating("human,computer" if players is None else players, names, turns)
    if resume:
        reseated = any(option is not None for option in (players, names, turns))
        session = resume_war(Workspace(out), field or (), chosen, reseated=reseated)
    else:
        session = start_war(Workspace(out), seating, field or (), chosen)
    play_at_terminal(Page(format_name), session, sheets=sheet)
