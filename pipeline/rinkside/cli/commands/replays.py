"""`rinkside replays`, with `rename` and `delete`."""

from typing import Annotated

import typer
from typer import Argument

from rinkside.cli import options
from rinkside.cli.completion import complete_replay
from rinkside.cli.help import Command, Group

replays = typer.Typer(cls=Group, add_completion=False, rich_markup_mode=None)


@replays.callback(invoke_without_command=True)
def list_replays(context: typer.Context, format_name: options.Format = "table", out: options.Out = None) -> None:
    """List what has been played, latest first; or rename or delete a replay.

    Examples:

    ```
    rinkside replays
    rinkside replays rename 2021-22-simple-seed7 first-try
    rinkside replays delete first-try
    ```
    """
    context.obj = out
    if context.invoked_subcommand is not None:
        return
    from rinkside.cli.grid import Column, Grid
    from rinkside.cli.page import Page
    from rinkside.jobs.replays import replay_rows
    from rinkside.league.seasons import parse_season
    from rinkside.store.workspace import Workspace
    from rinkside.tables.listings import REPLAYS

    workspace, page = Workspace(out), Page(format_name)
    rows = replay_rows(workspace)
    page.data(rows, REPLAYS)
    if not rows:
        page.aside(f"There is no replay in {workspace.root} yet. Play one with: rinkside replay 2021-22")
        return
    details = [Column("Kind", left=True, optional=1), Column("Season", left=True, optional=2)]
    grid = Grid(
        [Column("Replay", left=True, whole=True), *details, Column("Seed", optional=3), Column("Outcome", left=True)]
    )
    for row in rows:
        progress = f"played through {row['through']}" if row["through"] else "" if row["finished"] else "unfinished"
        season = parse_season(row["season"], row["league"])
        grid.add(row["replay"], row["kind"], season, row["seed"], row["champion_name"] or progress)
    page.grid(grid)


@replays.command(cls=Command)
def rename(
    context: typer.Context,
    name: Annotated[str, Argument(metavar="NAME", help="Its name now.", autocompletion=complete_replay)],
    new_name: Annotated[str, Argument(metavar="NEW_NAME", help="The name that it should have.")],
    out: options.Out = None,
) -> None:
    """Give a replay another name.

    Examples:

    ```
    rinkside replays rename 2021-22-simple-seed7 first-try
    ```
    """
    from rinkside.cli.output import say
    from rinkside.jobs.replays import rename_replay
    from rinkside.store.workspace import Workspace

    rename_replay(Workspace(out or context.obj), name, new_name)
    say(f'Renamed "{name}" to "{new_name}".')


@replays.command(cls=Command)
def delete(
    context: typer.Context,
    names: Annotated[list[str], Argument(metavar="NAME...", help="Exact names.", autocompletion=complete_replay)],
    out: options.Out = None,
) -> None:
    """Delete replays. One with results that you entered is moved aside instead.

    Examples:

    ```
    rinkside replays delete first-try
    ```
    """
    from rinkside.cli.output import say
    from rinkside.jobs.replays import delete_replay
    from rinkside.store.workspace import Workspace

    for name in names:
        delete_replay(Workspace(out or context.obj), name)
        say(f'Deleted "{name}".')
