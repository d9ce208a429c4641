"""`rinkside ingest`."""

from typing import Annotated

from typer import Argument, Option

from rinkside.cli import options

_READING = "When the file needs help"


def ingest(
    files: Annotated[
        list[str] | None, Argument(metavar="FILE...", help="CSV, TSV, Excel, JSON or Parquet. - is standard input.")
    ] = None,
    season: Annotated[
        str | None, Option("--season", metavar="SEASON", help="Read only this season, or say which it is.")
    ] = None,
    league: options.League = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the reading, and store nothing.")] = False,
    replace: Annotated[bool, Option("--replace", help="Put the file in place of the whole stored season.")] = False,
    restore: Annotated[
        list[str] | None,
        Option("--restore", metavar="SEASON", help="Read no file: put a bundled season back as it came."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        Option(
            "--columns",
            metavar="ROLE=HEADER,...",
            help="Name columns by header or number, such as date=Day,visitor=2,home=4.",
            rich_help_panel=_READING,
        ),
    ] = None,
    day_first: Annotated[
        bool | None,
        Option(
            "--day-first/--month-first",
            help="How to read 03/04/2022, if both ways fit.",
            show_default=False,
            rich_help_panel=_READING,
        ),
    ] = None,
    team: Annotated[
        str | None,
        Option("--team", metavar="TEAM", help="Whose log it is, if it lists only opponents.", rich_help_panel=_READING),
    ] = None,
    no_scores: Annotated[
        bool, Option("--no-scores", help="Read only the dates and teams.", rich_help_panel=_READING)
    ] = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Read schedules, with or without results, into the workspace.

    The columns, league, seasons and playoffs are worked out from the file. A season that is already
    there is merged, and a missing score or ending never erases a stored one.

    Examples:

    ```
    rinkside ingest 1978-79.csv 1978-79-playoffs.csv
    rinkside ingest games.xlsx --dry-run
    rinkside ingest fixtures.csv --league my-league.toml
    rinkside ingest odd.csv --columns date=Day,visitor=Them,home=Us
    rinkside ingest --restore 2021-22
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views.ingest import show_reading, show_summary
    from rinkside.errors import OptionError
    from rinkside.jobs.schedules.ingest import ingest_files
    from rinkside.jobs.schedules.merge import restore_seasons
    from rinkside.store.workspace import Workspace

    page, workspace = Page(format_name), Workspace(out)
    if restore and files:
        raise OptionError("--restore reads no file. Give it once for each season, and ingest files separately.")
    if restore:
        reports = restore_seasons(workspace, restore, dry_run=dry_run)
    else:
        parts, reports = ingest_files(
            workspace,
            files or [],
            season=season,
            league=league,
            columns=columns,
            day_first=day_first,
            team=team,
            scores=not no_scores,
            replace=replace,
            dry_run=dry_run,
        )
        if dry_run:
            show_reading(page, parts)
    show_summary(page, reports)
    if dry_run:
        page.aside("This was a dry run: nothing was stored.")
