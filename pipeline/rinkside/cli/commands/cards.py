"""`rinkside cards`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options


def cards(
    seasons: options.SeasonsArgument = None,
    check: Annotated[bool, Option("--check", help="Set the cards' exact expectation beside the real season.")] = False,
    modifiers: Annotated[bool, Option("--modifiers", help="Show the chart of historical modifiers instead.")] = False,
    team: options.Team = None,
    refit: Annotated[
        bool, Option("--refit", help="Fit the results, even where published or bundled cards exist.")
    ] = False,
    engine: options.Engine = None,
    cards: options.Cards = None,
    cards_from: options.CardsFrom = None,
    house_rules: options.HouseRules = None,
    home_ice: options.HomeIce = False,
    clutch: options.Clutch = False,
    league: options.League = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Show a season's cards or Fastscore ratings, and how true they are.

    What `--format csv` prints can be edited, and played with `--cards FILE`.

    Examples:

    ```
    rinkside cards 2021-22
    rinkside cards 2021-22 --check
    rinkside cards 2021-22 --engine fastscore --format csv
    rinkside cards 2002-03 2013-14 2021-22 --modifiers
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import cards as view
    from rinkside.errors import OptionError
    from rinkside.jobs.arguments import load_house_rules
    from rinkside.jobs.cards import check as card_check
    from rinkside.store.workspace import Workspace

    workspace, page = Workspace(out), Page(format_name)
    if modifiers:
        from rinkside.cli.views.modifiers import show_chart
        from rinkside.jobs.cards.modifiers import named_chart

        if check or refit or team or cards or cards_from:
            raise OptionError("--modifiers shows whole seasons' own cards. Give it only seasons and --engine.")
        show_chart(page, named_chart(workspace, seasons or (), engine=engine, league=league))
        return
    if not seasons:
        raise OptionError("Whose cards? Name a season, as in `rinkside cards 2021-22`.")
    if (house_rules or home_ice or clutch) and not check:
        raise OptionError("House rules do not change a card. Add --check to see what they do to a season.")
    listed = card_check.list_cards(
        workspace, seasons, league=league, engine=engine, cards=cards, cards_from=cards_from, refit=refit, team=team
    )
    if check:
        optional = load_house_rules(house_rules, listed[0].engine, home_ice=home_ice, clutch=clutch)
        view.show_checks(page, [(each, card_check.check_cards(workspace, each, optional)) for each in listed])
    else:
        view.show_cards(page, listed)
