"""`rinkside report`."""

from typing import Annotated

from typer import Option

from rinkside.cli import options


def report(
    replay: options.ReplayArgument = None,
    output: Annotated[
        str | None,
        Option("--output", metavar="FILE", help="Where to write it. Default: report.html in the replay's folder."),
    ] = None,
    out: options.Out = None,
) -> None:
    """Make one HTML file that tells a replay's story, to keep or to send.

    It works offline, on a phone, and in light and dark. Odds, tournaments and War have reports too.

    Examples:

    ```
    rinkside report
    rinkside report 2021-22 --output season.html
    ```
    """
    from rinkside.cli.output import plain, say, say_lines
    from rinkside.jobs.report import write_report
    from rinkside.store.workspace import Workspace

    name, path = write_report(Workspace(out), replay, output)
    say(f"Report of {name}", "bold")
    say_lines([f"Wrote {plain(path)}"])
