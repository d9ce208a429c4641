"""Merges new games into a stored season. What a file does not know never erases what is stored."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rinkside.errors import IngestError
from rinkside.ingest.completeness import game_text, is_called_off, is_finished, score_text
from rinkside.ingest.matching import match_games, same_score
from rinkside.ingest.meanings import is_league_id
from rinkside.league.results import Game, Result, in_order
from rinkside.league.rules import Rules


@dataclass
class Incoming:
    """One season's games from a source. An overtime game with `overtimes` of 0 may have been a shootout."""

    games: list[Game]
    origin: str
    tells_neutral: bool = False  # if not, a game that it leaves unmarked may still be on neutral ice
    cancelled: list[Game] = field(default_factory=list)
    rolled: bool = False  # a replay's games, whose bracket cannot be mixed with another


@dataclass
class Merged:
    games: list[Game] = field(default_factory=list)
    added: list[Game] = field(default_factory=list)
    updated: list[tuple[Game, Game]] = field(default_factory=list)  # as it was, and as it is
    removed: list[Game] = field(default_factory=list)
    refused: list[Game] = field(default_factory=list)  # unplayed games that a finished season has no room for
    unlisted: list[Game] = field(default_factory=list)  # stored games that the source leaves out
    day_late: int = 0


def merge(stored: Sequence[Game], incoming: Incoming, rules: Rules) -> Merged:
    stored, new_games = in_order(stored), in_order(incoming.games)
    merged = Merged()
    if stored:
        merged.refused = [game for game in new_games if is_called_off(game, rules)]
        new_games = [game for game in new_games if not is_called_off(game, rules)]
    if incoming.rolled and (bracket := [game for game in new_games if game.stage != "regular"]):
        kept = set(map(game_text, bracket))
        merged.removed = [game for game in stored if game.stage != "regular" and game_text(game) not in kept]
        stored = [game for game in stored if game.stage == "regular" or game_text(game) in kept]
    matches, finished = match_games(stored, new_games, rules), is_finished(stored, rules)
    _refuse_swapped_hosts([(stored[old], new_games[new]) for new, old in matches.items()], incoming, rules)
    for index, new in enumerate(new_games):
        if index in matches:
            old = stored[matches[index]]
            merged.games.append(game := _combined(old, new, incoming.tells_neutral))
            merged.day_late += new.result is not None and new.date > game.date
            if change_text(old, game):
                merged.updated.append((old, game))
        elif finished and new.stage == "regular" and new.result is None:
            merged.refused.append(new)
        else:
            merged.added.append(new)
    matched, cancelled = set(matches.values()), {game_text(game) for game in incoming.cancelled}
    for old in (game for index, game in enumerate(stored) if index not in matched):
        is_cancelled = old.result is None and game_text(old) in cancelled
        (merged.removed if is_cancelled else merged.unlisted).append(old)
    merged.games = in_order([*merged.games, *merged.added, *merged.unlisted])
    return merged


def replacement(stored: Sequence[Game], incoming: Incoming, rules: Rules) -> Merged:
    """The new games alone, with how they differ from the stored ones."""
    stored, games = in_order(stored), in_order(incoming.games)
    matches = match_games(stored, games, rules)
    matched = set(matches.values())
    pairs = [(stored[old], games[new]) for new, old in sorted(matches.items())]
    return Merged(
        games,
        added=[game for index, game in enumerate(games) if index not in matches],
        updated=[(old, new) for old, new in pairs if change_text(old, new)],
        removed=[game for index, game in enumerate(stored) if index not in matched],
    )


def change_text(old: Game, new: Game) -> str:
    """What differs, in words; empty if nothing that matters does."""
    if old == new:
        return ""
    changes = [f"moved to {new.date}"] if old.date != new.date else []
    if old.home != new.home:
        changes.append(f"now {new.visitor} at {new.home}")
    if score_text(old) != score_text(new):
        changes.append(f"{score_text(old)} is now {score_text(new)}")
    if old.stage != new.stage:
        changes.append(f"now a {new.stage.replace('_', '-')} game")
    if old.neutral != new.neutral:
        changes.append("now on neutral ice" if new.neutral else "no longer on neutral ice")
    return ", ".join(changes)


def _refuse_swapped_hosts(pairs: list[tuple[Game, Game]], incoming: Incoming, rules: Rules) -> None:
    swapped = [new for old, new in pairs if old.home != new.home]
    if len(swapped) >= 5 and 2 * len(swapped) > len(pairs):
        raise IngestError(
            f"{incoming.origin} has visitor and home the other way round from the stored {rules.season} in "
            f"{len(swapped):,} games, such as {game_text(swapped[0])}. Name the right columns with --columns, "
            "or use --replace if the file is right."
        )


def _combined(old: Game, new: Game, tells_neutral: bool) -> Game:
    if old == new:
        return old
    keeps_id = not new.source_id or (old.source_id and not is_league_id(new.source_id))
    source_id = old.source_id if keeps_id else new.source_id
    neutral = new.neutral or (old.neutral and not tells_neutral)
    if old.result and not new.result:
        return replace(old, source_id=source_id, neutral=neutral)
    # Sources that date games in UTC put evening games on the next day.
    is_day_late = old.result is not None and new.date - old.date == dt.timedelta(days=1)
    return replace(
        new,
        date=old.date if is_day_late else new.date,
        stage=old.stage if old.stage == "round_robin" and new.stage == "playoff" else new.stage,
        neutral=neutral,
        result=_best_result(old, new),
        source_id=source_id,
    )


def _best_result(old_game: Game, new_game: Game) -> Result | None:
    old, new = old_game.result, new_game.result
    if old is None or new is None:
        return new
    old = replace(old, visitor_goals=old_game.goals(new_game.visitor), home_goals=old_game.goals(new_game.home))
    if new.decided_in == "unknown":
        fits = same_score(old_game, new_game) or (old_game.winner and abs(new.visitor_goals - new.home_goals) == 1)
        return replace(new, decided_in=old.decided_in, overtimes=old.overtimes) if fits else new
    if not same_score(old_game, new_game):
        return new
    if old.decided_in == new.decided_in:
        return replace(old if old_game.winner else new, overtimes=max(old.overtimes, new.overtimes))
    return old if (old.decided_in, new.decided_in, new.overtimes) == ("shootout", "overtime", 0) else new
