"""`rinkside verify`."""

from rinkside.cli import options


def verify(
    replay: options.ReplayArgument = None, format_name: options.Format = "table", out: options.Out = None
) -> None:
    """Play a stored replay again from its own inputs, and compare. It fails if anything differs.

    Examples:

    ```
    rinkside verify
    rinkside verify 2021-22-simple-seed7
    ```
    """
    from rinkside.cli.grid import Column, Grid
    from rinkside.cli.page import Page
    from rinkside.jobs import verify as job
    from rinkside.jobs.lookup import PLAYED_KINDS
    from rinkside.store.folders.folders import ReplayFolders
    from rinkside.store.workspace import Workspace
    from rinkside.tables.listings import VERIFY

    workspace, page = Workspace(out), Page(format_name)
    folder = ReplayFolders(workspace.root).find(replay, PLAYED_KINDS)
    comparisons = job.verify(workspace, folder)
    page.heading(folder.name)
    page.data([comparison.row for comparison in comparisons], VERIFY)
    grid = Grid([Column("Table", left=True), Column("Rows"), Column("Differences")])
    for comparison in comparisons:
        grid.add(comparison.table, f"{comparison.rows:,}", f"{len(comparison.differences):,}")
    page.grid(grid)
    job.require_agreement(comparisons)
    page.paragraph("Verified: playing it again gives identical tables.", "bold")
