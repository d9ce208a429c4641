"""`rinkside replay`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options
from rinkside.cli.completion import complete_team


def replay(
    seasons: options.SeasonsArgument = None,
    every: Annotated[bool, Option("--all", help="Replay every season that has a schedule.")] = False,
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
    no_playoffs: Annotated[bool, Option("--no-playoffs", help="Stop after the regular season.")] = False,
    manual: Annotated[
        list[str] | None,
        Option(
            "--manual",
            metavar="TEAM",
            help="Wait for this team's results. Repeat it for more teams.",
            autocompletion=complete_team,
        ),
    ] = None,
    results: options.Results = None,
    real_through: options.RealThrough = None,
    through: options.Through = None,
    league: options.League = None,
    name: options.Name = None,
    force: options.Force = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Play a season, rank it, play its playoffs and write Parquet.

    Examples:

    ```
    rinkside replay 2021-22 --seed 7
    rinkside replay 2021-22 --rules 1975-76 --engine fastscore
    rinkside replay 2023-24 --real-through 2024-03-08
    rinkside replay 2024-25 --manual EDM --name oilers
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import replay as view
    from rinkside.errors import OptionError
    from rinkside.jobs.arguments import choose_seed
    from rinkside.jobs.season.replay import chosen_seasons, replay_season
    from rinkside.jobs.season.setup import SeasonOptions
    from rinkside.jobs.subjects import replay_subject
    from rinkside.store.workspace import Workspace
    from rinkside.tables.season import STANDINGS

    workspace = Workspace(out)
    chosen = chosen_seasons(workspace, seasons or (), every=every, league=league)
    if name is not None and len(chosen) > 1:
        raise OptionError("--name names one replay. Give one season, or leave the names to Rinkside.")
    settings = SeasonOptions(
        seed=choose_seed(seed),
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
        playoffs=not no_playoffs,
        results=results,
        real_through=real_through,
        through=through,
        manual=manual or (),
    )
    replays = [replay_season(workspace, season, settings, name=name, force=force) for season in chosen]
    page = Page(format_name)
    page.data((row for stored in replays for row in stored.tables["standings"]), STANDINGS)
    if len(replays) != 1 and format_name != "markdown":
        view.show_champions(page, replays)
        page.aside(f"Each replay is a folder of Parquet files in {workspace.root}")
        return
    for stored in replays:
        page.heading(replay_subject(stored).title)
        view.show_table(page, stored)
        view.show_outcome(page, stored)
        view.show_files(page, stored)
        view.show_next(page, stored)
