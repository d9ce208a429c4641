"""`rinkside record`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from rinkside.cli import options
from rinkside.cli.completion import complete_replay_or_team

if TYPE_CHECKING:
    from rinkside.cli.page import Page
    from rinkside.jobs.season.entering import Request
    from rinkside.jobs.season.record import Recorded
    from rinkside.store.workspace import Workspace


def record(
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[REPLAY] [RESULT]",
            help="Such as EDM 5 CGY 4 ot. With none, it asks.",
            autocompletion=complete_replay_or_team,
        ),
    ] = None,
    on: Annotated[
        str | None, Option("--on", metavar="DATE", help="The day of the game meant, if it is not the next.")
    ] = None,
    correct: Annotated[bool, Option("--correct", help="Change the last game that the two teams played.")] = False,
    dice: Annotated[
        str | None, Option("--dice", metavar="15,4,6", help="Work the score out from your own dice.")
    ] = None,
    roll: Annotated[bool, Option("--roll", help="Let Rinkside's dice play the waiting game.")] = False,
    periods: options.Periods = None,
    results: options.Results = None,
    pulled_goalie: Annotated[
        bool, Option("--pulled-goalie", help="The overtime loser had an empty net, and gets no point.")
    ] = False,
    undo: Annotated[bool, Option("--undo", help="Take back the last entry, or that of the two teams named.")] = False,
    history: Annotated[bool, Option("--history", help="List everything that has been entered.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask before playoff games are discarded.")] = False,
    format_name: options.Format = "table",
    out: options.Out = None,
) -> None:
    """Enter the result of a game that you played yourself, correct one, or undo one.

    Examples:

    ```
    rinkside record EDM 5 CGY 4 ot
    rinkside record oilers --dice 15,4,6
    rinkside record EDM 5 CGY 3 --correct
    rinkside record --results my-games.csv
    rinkside record --undo
    ```
    """
    from rinkside.cli.page import Page
    from rinkside.cli.views import record as view
    from rinkside.cli.views.replay import show_next
    from rinkside.errors import ResultError
    from rinkside.games.dice import parse_dice
    from rinkside.jobs.lookup import open_season, split_replay
    from rinkside.jobs.season.entering import Request, check_request, nothing_waits
    from rinkside.jobs.season.record import first_periods, history_rows
    from rinkside.store.workspace import Workspace
    from rinkside.tables.season import GAMES, game_rows

    workspace, page = Workspace(out), Page(format_name)
    words, dice = _gather_dice(words or [], dice)
    reference, line = split_replay(workspace, words, scored=dice is None and not (roll or undo or periods))
    stored = open_season(workspace, reference)
    request = Request(
        line=line,
        on=on,
        correct=correct,
        dice=None if dice is None else parse_dice(dice),
        roll=roll,
        undo=undo,
        results=results,
        pulled_goalie=pulled_goalie,
    )
    check_request(request, history=history, periods=periods)
    if history:
        page.heading(f"Results entered in {stored.name}")
        view.show_history(page, history_rows(stored))
    elif periods is not None:
        if not (started := first_periods(stored, request, periods)):
            raise ResultError(nothing_waits(stored))
        page.data(game_rows((game for game, _ in started), stored.identity), GAMES)
        view.show_first_periods(page, started)
    else:
        if request == Request():
            entries = _prompt(page, workspace, stored.folder, yes=yes)
        else:
            entries = [_record(page, workspace, stored.folder, request, yes=yes)]
        games = [game for entry in entries for game in entry.games]
        page.data(game_rows(games, stored.identity), GAMES)
        view.show_effect(page, stored, entries[-1].stored, games)
        show_next(page, entries[-1].stored)


def _gather_dice(words: list[str], dice: str | None) -> tuple[list[str], str | None]:
    """The shell hands over `--dice 15 4 6` as one die and two more words."""
    if dice is None or not dice.isdigit():
        return words, dice
    return [word for word in words if not word.isdigit()], " ".join([dice, *filter(str.isdigit, words)])


def _record(page: "Page", workspace: "Workspace", folder: Path, request: "Request", *, yes: bool) -> "Recorded":
    from rinkside.cli.output import confirm
    from rinkside.cli.views.record import show_recorded
    from rinkside.errors import DiscardError
    from rinkside.jobs.season.record import record as record_result

    try:
        recorded = record_result(workspace, folder, request, discard=yes)
    except DiscardError as error:
        if not confirm(f"{error} Go ahead?"):
            raise DiscardError("Nothing was changed. To go ahead without being asked, add --yes.") from None
        recorded = record_result(workspace, folder, request, discard=True)
    show_recorded(page, recorded, undone=request.undo)
    return recorded


def _prompt(page: "Page", workspace: "Workspace", folder: Path, *, yes: bool) -> list["Recorded"]:
    """Asks for each waiting game in turn, again after a mistake, until an empty line or the end of input."""
    from rinkside.cli.output import ask, say_error
    from rinkside.errors import ResultError, TeamError
    from rinkside.jobs.lookup import open_season
    from rinkside.jobs.season.entering import Request, nothing_waits
    from rinkside.replay.progress import waiting_games

    stored = open_season(workspace, folder.name)
    entries: list[Recorded] = []
    while waiting := waiting_games(stored.setup, stored.state):
        game = waiting[0]
        if not (line := ask(f"{game.date} {game.visitor} at {game.home}. Score, visitor first (such as 3-2 ot):")):
            break
        try:
            entries.append(_record(page, workspace, folder, Request(line=line), yes=yes))
            stored = entries[-1].stored
        except (ResultError, TeamError) as error:
            say_error(str(error))
    if not entries:
        raise ResultError(
            "No result was entered. Give one like `rinkside record EDM 5 CGY 4`." if waiting else nothing_waits(stored)
        )
    return entries
