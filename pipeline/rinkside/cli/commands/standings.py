"""`rinkside standings`."""

from typing import Annotated, Literal

from typer import Option

from rinkside.cli import options


def standings(
    replay: options.ReplayArgument = None,
    real: options.Real = None,
    on: options.On = None,
    by: Annotated[
        Literal["division", "conference", "league", "wildcard"] | None,
        Option("--by", case_sensitive=False, help="How to group the teams. Default: as the era's playoffs do."),
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show each tie, the steps tried and their numbers.")] = False,
    rules: options.Rules = None,
    league: options.League = None,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Show the table of a replay or of a real season, on any day.

    Examples:

    ```
    rinkside standings
    rinkside standings --real 2010-11 --by conference --explain
    rinkside standings 2021-22 --on 2022-01-31 --format markdown
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.standings import show_standings, show_ties
    from rinkside.jobs.arguments import parse_day
    from rinkside.jobs.lookup import find_replay, is_contest, refuse_season_options
    from rinkside.jobs.standings import choose_grouping, grouped_rows
    from rinkside.jobs.subjects import open_subject, require_results
    from rinkside.store.workspace import Workspace
    from rinkside.tables.season import STANDINGS

    workspace, page, day = Workspace(out), Page(format_name), parse_day("--on", on)
    folder = find_replay(workspace, replay, real, league)
    if folder and is_contest(folder):
        from rinkside.cli.views.contests import show_stored_standings

        refuse_season_options(folder, {"--on": on, "--by": by, "--explain": explain, "--rules": rules})
        show_stored_standings(page, workspace, folder)
        return
    subject = open_subject(workspace, folder, real, rules=rules, league=league)
    require_results(subject)
    subject = subject.on(day)
    rows = grouped_rows(subject, by)
    page.heading(subject.title)
    page.data(rows, STANDINGS)
    grouping = choose_grouping(subject.state.rules, by)
    show_standings(page, subject.state, rows, grouping, real_points=subject.replay is not None, form=day is not None)
    if explain:
        show_ties(page, subject.state.standings)
