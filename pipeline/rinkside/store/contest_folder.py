"""A tournament or a game of War as a folder: saved, loaded and played again."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace as replace_fields

from rinkside.errors import DiceError, ReplayError, TeamError
from rinkside.games.cards import ENGINE_NAMES, Card
from rinkside.games.engines import Scoresheet
from rinkside.league.playoffs.bracket import Bracket
from rinkside.league.playoffs.series import length_in_words
from rinkside.league.results import Game
from rinkside.league.rules import PLAYOFF_OVERTIME
from rinkside.odds.tournament import count_titles
from rinkside.replay.contest import Contest
from rinkside.replay.tournament import Draw, play_tournament
from rinkside.replay.war import Seating, War
from rinkside.store.folders.folders import ReplayFolders
from rinkside.store.folders.inputs import PICKS, read_contest, read_picks, write_files
from rinkside.store.folders.manifest import Manifest, read_manifest
from rinkside.store.parquet import read_table, write_table
from rinkside.store.season_folder import read_games
from rinkside.tables import season as rows
from rinkside.tables.contests import TITLE_ODDS, TURNS, title_odds_rows, tournament_tables, war_tables
from rinkside.tables.table import Row


@dataclass(frozen=True)
class StoredContest:
    """A tournament has a `draw`, and War a `war`. The tables are worked out once, so `replace` it after a turn."""

    folder: Path
    manifest: Manifest
    contest: Contest
    draw: Draw | None = None
    war: War | None = None
    title_odds: list[Row] | None = None

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def names(self) -> dict[str, str]:
        return self.contest.names

    @property
    def cards(self) -> dict[str, Card]:
        return dict(self.contest.tabletop.cards)

    @property
    def identity(self) -> Row:
        manifest = self.manifest
        return rows.identify(self.name, manifest.season_id, manifest.engine, manifest.seed, manifest.run)

    @cached_property
    def bracket(self) -> Bracket:
        if self.war is not None:
            return self.war.bracket
        assert self.draw is not None
        return play_tournament(self.contest, self.draw)

    @cached_property
    def games(self) -> list[Game]:
        return self.bracket.games

    @cached_property
    def tables(self) -> dict[str, list[Row]]:
        """The rows of each Parquet file, by its stem."""
        if self.war is not None:
            return war_tables(self.war, self.identity)
        tables = tournament_tables(self.contest, self.bracket, self.identity)
        return tables | ({"title_odds": self.title_odds} if self.title_odds else {})

    @property
    def title(self) -> str:
        """Says which replay this is, and on what terms it was played."""
        contest, manifest = self.contest, self.manifest
        terms, seasons = contest.terms, contest.seasons
        what = f"{self.draw.style} tournament" if self.draw else "War"
        source = str(seasons[0]) if len(seasons) == 1 else f"{len(seasons)} seasons"
        facts = [
            what,
            "redealt" if self.draw and self.draw.redeal else "",
            f"{len(terms.entrants):,} teams of {source}",
            length_in_words(terms.best_of) if terms.best_of > 1 else "",
            "neutral ice" if terms.neutral else "",
            ENGINE_NAMES[manifest.engine],
            "events" if contest.tabletop.deck else "",
            f"seed {manifest.seed}",
            f"run {manifest.run}" if manifest.run else "",
        ]
        return f"{self.name} ({', '.join(filter(None, facts))})"

    def sheet(self, game: Game) -> Scoresheet | None:
        """The scoresheet that a game's stored dice make."""
        if game.result is None or not game.result.dice:
            return None
        try:
            return self.contest.tabletop.scripted_sheet(game, game.result.dice)
        except DiceError:
            raise _damaged(self.folder) from None


def with_title_odds(stored: StoredContest) -> StoredContest:
    """Plays the runs that the draw asks for, if any."""
    if stored.draw is None or stored.draw.runs is None:
        return stored
    counts = count_titles(stored.contest, stored.draw, stored.draw.runs)
    return replace(stored, title_odds=title_odds_rows(stored.contest, counts, stored.identity))


def create_contest(
    folders: ReplayFolders, stored: StoredContest, inputs: dict[str, bytes], *, force: bool
) -> StoredContest:
    stored = _with_outcome(stored)
    with folders.creating(stored.name, stored.manifest, force=force) as draft:
        write_files(draft, inputs)
        _write_results(draft, stored)
    return stored


def update_war(folders: ReplayFolders, stored: StoredContest) -> StoredContest:
    """Store the turns played since the game was loaded."""
    stored = _with_outcome(stored)
    assert stored.war is not None
    with folders.locked():
        saved = read_picks(stored.folder)
        if read_manifest(stored.folder).inputs != stored.manifest.inputs or stored.war.picks[: len(saved)] != saved:
            raise ReplayError(
                f'Another command has changed "{stored.name}", so this turn was not saved. '
                "Go on from its turns with --resume."
            )
        with folders.updating(stored.name, stored.manifest) as draft:
            _write_results(draft, stored)
    return stored


def load_contest(folders: ReplayFolders, folder: Path) -> StoredContest:
    """The games come from the folder's Parquet, not from the dice, so they are what was stored."""
    with folders.locked():
        manifest = read_manifest(folder)
        contest, mode = read_contest(folder, manifest)
        played = {name: replace_fields(game, overtime=PLAYOFF_OVERTIME) for name, game in read_games(folder).items()}
        stored = _set_up(folder, manifest, replace(contest, recorded=played), mode)
        if isinstance(mode, Draw) and mode.runs is not None:
            stored = replace(stored, title_odds=read_table(folder / "title_odds.parquet").to_pylist())
    if {game.id for game in stored.games} != played.keys():
        raise _damaged(folder)
    return stored


def replayed_tables(folder: Path) -> dict[str, list[Row]]:
    """The rows that each Parquet file should hold, by its stem, from the folder's inputs and fresh dice."""
    manifest = read_manifest(folder)
    return with_title_odds(_set_up(folder, manifest, *read_contest(folder, manifest))).tables


def _set_up(folder: Path, manifest: Manifest, contest: Contest, mode: Draw | Seating) -> StoredContest:
    if isinstance(mode, Draw):
        return StoredContest(folder, manifest, contest, draw=mode)
    try:
        return StoredContest(folder, manifest, contest, war=War(contest, mode, read_picks(folder)))
    except TeamError as error:
        raise ReplayError(f"{folder / PICKS} does not fit the game. {error}. Restore the folder from a copy.") from None


def _damaged(folder: Path) -> ReplayError:
    return ReplayError(f"The games in {folder} do not fit its teams and cards. Restore the folder from a copy.")


def _with_outcome(stored: StoredContest) -> StoredContest:
    """War's champion is a player, so it has a name but no team."""
    if stored.war is None:
        champion = stored.bracket.champion
        manifest = replace_fields(stored.manifest, champion=champion, champion_name=stored.names[str(champion)])
    else:
        winner = stored.war.winner
        name = None if winner is None else stored.war.seating.players[winner].name
        manifest = replace_fields(stored.manifest, finished=winner is not None, champion_name=name)
    return replace(stored, manifest=manifest)


def _write_results(draft: Path, stored: StoredContest) -> None:
    for name, table in stored.tables.items():
        write_table(
            draft / f"{name}.parquet",
            (rows.REPLAY_TABLES | {"title_odds": TITLE_ODDS, "turns": TURNS})[name].arrow(table),
        )
    if stored.war is not None:
        (draft / PICKS).write_bytes(msgspec.json.encode(stored.war.picks) + b"\n")
