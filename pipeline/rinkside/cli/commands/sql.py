"""`rinkside sql`."""

from typing import Annotated

from typer import Argument

from rinkside.cli import options


def sql(
    query: Annotated[str, Argument(metavar="QUERY", help="DuckDB's SQL, in quotes.")],
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Query the workspace. The views games, standings, bracket and odds cover every replay.

    The table schedule holds the real games. Nothing can be changed from here.

    Examples:

    ```
    rinkside sql "SELECT replay, team, points FROM standings WHERE league_rank = 1"
    rinkside sql "SELECT season, avg(home_goals) FROM schedule GROUP BY 1 ORDER BY 1"
    ```
    """
    from rinkside.cli.grid import Column, Grid
    from rinkside.cli.page import Page
    from rinkside.store.database.views import query as run_query
    from rinkside.store.parquet import plain_rows
    from rinkside.store.workspace import Workspace

    page = Page(format_name)
    columns, rows = plain_rows(run_query(Workspace(out), query))
    page.data(rows, columns)
    if page.for_people:
        wordy = {name for name in columns if any(isinstance(row[name], str | list) for row in rows)}
        grid = Grid([Column(name, left=name in wordy) for name in columns], may_cut=False)
        for row in rows:
            grid.add(*(round(value, 6) if isinstance(value, float) else value for value in row.values()))
        page.grid(grid)
