"""`rinkside playoffs`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options
from rinkside.cli.completion import complete_team


def playoffs(
    replay: options.ReplayArgument = None,
    real: options.Real = None,
    as_played: Annotated[
        bool, Option("--as-played", help="With --real: seed by the rules, advance by the real games.")
    ] = False,
    field: Annotated[
        list[str] | None,
        Option(
            "--field",
            metavar="TEAM,TEAM...",
            help="Name the teams yourself, best seed first.",
            autocompletion=complete_team,
        ),
    ] = None,
    seed: options.Seed = None,
    engine: options.Engine = None,
    rules: options.Rules = None,
    cards: options.Cards = None,
    cards_from: options.CardsFrom = None,
    house_rules: options.HouseRules = None,
    home_ice: options.HomeIce = False,
    clutch: options.Clutch = False,
    events: options.Events = False,
    deck: options.Deck = None,
    league: options.League = None,
    name: options.Name = None,
    force: options.Force = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Show a replay's bracket, play it again under a new seed, or play playoffs after a real season.

    Examples:

    ```
    rinkside playoffs
    rinkside playoffs --seed 8
    rinkside playoffs --real 2021-22 --as-played
    rinkside playoffs --real 2021-22 --field FLA,COL,CAR,TOR --seed 1
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.replay import show_playoffs
    from rinkside.jobs.lookup import find_replay, is_contest, refuse_season_options
    from rinkside.jobs.season.playoffs import PlayoffRequest, find_playoffs
    from rinkside.jobs.season.setup import SeasonOptions
    from rinkside.store.workspace import Workspace

    workspace, page = Workspace(out), Page(format_name)
    folder = find_replay(workspace, replay, real, league)
    if folder and is_contest(folder):
        from rinkside.cli.views.contests import show_stored_bracket

        refuse_season_options(folder, {"--seed": seed, "--field": field, "--as-played": as_played})
        show_stored_bracket(page, workspace, folder)
        return
    settings = SeasonOptions(
        seed=0,
        engine=engine,
        rules=rules,
        cards=cards,
        cards_from=cards_from,
        house_rules=house_rules,
        home_ice=home_ice,
        clutch=clutch,
        events=events,
        deck=deck,
    )
    request = PlayoffRequest(
        seed=seed, field=field or (), as_played=as_played, options=settings, league=league, name=name, force=force
    )
    show_playoffs(page, find_playoffs(workspace, folder, real, request))
