"""The columns of the tables that `odds` writes. Like a replay's, they may be added to but never changed."""

from collections.abc import Iterable, Mapping

from rinkside.odds.questions.shares import share_columns
from rinkside.store.tables import GAMES, STAMP, STANDINGS, Columns

_TEAM: Columns = {"team": "text", "team_name": "text"}
_SPREAD: Columns = {"points_low": "int", "median_points": "int", "points_high": "int"}
_REALITY: Columns = {"real_points": "int", "real_percentile": "float"}


def _with_errors(names: Iterable[str]) -> Columns:
    return {column: "float" for name in names for column in (name, f"{name}_se")}


def odds_columns(rounds: Iterable[int]) -> Columns:
    return {
        **_TEAM,
        "conference": "text",
        "division": "text",
        "runs": "long",
        **_with_errors(["mean_points"]),
        "sd_points": "float",
        "min_points": "int",
        **_SPREAD,
        "max_points": "int",
        **dict.fromkeys(("mean_wins", "mean_goals_for", "mean_goals_against", "mean_rank"), "float"),
        **_with_errors(share_columns(rounds)),
        "settled": "text",
        **_REALITY,
        **STAMP,
    }


POINTS: Columns = {"team": "text", "points": "int", "count": "long", "share": "float", **STAMP}
RANKS: Columns = {"team": "text", "league_rank": "int", "count": "long", **_with_errors(["share"]), **STAMP}
FOUND: Columns = {
    "run": "long",
    "team": "text",
    "points": "int",
    "league_rank": "int",
    "champion": "text",
    "runner_up": "text",
    "command": "text",
    "matches": "long",
    "runs": "long",
    **STAMP,
}
WORTH: Columns = {
    "game_id": "text",
    "date": "date",
    **_TEAM,
    "opponent": "text",
    "at_home": "bool",
    **{
        f"{prize}{part}": "float"
        for prize in ("playoffs", "champion")
        for part in ("", "_after_win", "_after_loss", "_swing", "_swing_se")
    },
    **STAMP,
}
LUCK: Columns = {
    **_TEAM,
    "games": "int",
    **_REALITY,
    "mean_points": "float",
    **_SPREAD,
    **dict.fromkeys(("share_below", "share_equal", "share_above"), "float"),
    **STAMP,
}
# Beside `odds`, whose columns depend on the rounds. The last three are there only when asked for.
OTHER_TABLES: Mapping[str, Columns] = {"points": POINTS, "ranks": RANKS, "found": FOUND, "worth": WORTH, "luck": LUCK}

# The kernel has no dice to show, and no use for form or words.
_ONLY_IN_A_REPLAY = (
    *("visitor_periods", "home_periods", "dice", "event"),
    *("clinched", "tiebreak_detail", "home_record", "road_record", "last_ten", "streak", "real_points"),
)
KEPT: Mapping[str, Columns] = {
    table: {name: kind for name, kind in columns.items() if name not in _ONLY_IN_A_REPLAY}
    for table, columns in (("standings", STANDINGS), ("games", GAMES))
}


def shared_columns(table: str, rounds: Iterable[Iterable[int]]) -> Columns:
    """The columns of a table that holds several seasons, given the rounds of each."""
    return odds_columns(sorted(set().union(*rounds))) if table == "odds" else OTHER_TABLES[table]
