"""One game or one series between any two teams, outside a season. Nothing is stored."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from rinkside.errors import CardError, OptionError, TeamError
from rinkside.games.cards import Card, engine_of, parse_engine
from rinkside.games.dice import parse_dice
from rinkside.games.engines import Sheet
from rinkside.games.exact import Scores, score_chances, series_endings
from rinkside.games.fastscore import PERIODS
from rinkside.jobs.arguments import (
    FilePath,
    check_range,
    choose_seed,
    load_house_rules,
    load_league,
    resolve_season,
    season_rules,
)
from rinkside.jobs.card_sources import CardSet
from rinkside.jobs.cards import card_sets
from rinkside.jobs.decks import load_deck
from rinkside.jobs.modifiers import season_modifiers
from rinkside.jobs.team_names import SeasonTeam, find_season_team, split_team
from rinkside.league.results import Game
from rinkside.league.rules import PLAYOFF_OVERTIME, Rules
from rinkside.league.seasons import NHL, Season, parse_season
from rinkside.league.series import Length, Series, default_pattern, play_series
from rinkside.replay.tabletop import Tabletop
from rinkside.store.rows import game_rows, stamp
from rinkside.store.tables import Columns, Row
from rinkside.store.workspace import Workspace

SCORE_COLUMNS: Columns = {"visitor_goals": "int", "home_goals": "int", "decided_in": "text", "chance": "float"}
LONGEST_SERIES = 99
_NO_DAY = dt.date.min  # a game needs a date, which its row then leaves out


@dataclass(frozen=True, kw_only=True)
class MatchOptions:
    """As the user gave them. Each means what the flag of the same name does."""

    season: str | None = None
    league: FilePath | None = None
    engine: str | None = None
    rules: str | None = None
    cards: FilePath | None = None
    cards_from: str | None = None
    house_rules: FilePath | None = None
    home_ice: bool = False
    clutch: bool = False
    modifiers: FilePath | None = None
    neutral: bool = False
    events: bool = False
    deck: FilePath | None = None


@dataclass(frozen=True)
class Match:
    """Two teams in the order named, ready to play. Where their seasons differ they are called like `EDM@1983-84`."""

    first: str
    second: str
    rules: Rules  # of the later season
    tabletop: Tabletop
    neutral: bool
    seeded: bool = False  # until it is, the tabletop's seed means nothing

    @property
    def mixes_seasons(self) -> bool:
        return len({card.season for card in self.tabletop.cards.values()}) > 1

    def with_seed(self, seed: int | None, run: int = 0) -> "Match":
        tabletop = replace(self.tabletop, run=check_range("--run", run, 0), seed=choose_seed(seed))
        return replace(self, tabletop=tabletop, seeded=True)

    def game(self, *, playoff: bool = False) -> Game:
        """The first team visits the second."""
        game = Game(_NO_DAY, self.first, self.second, neutral=self.neutral, number=1)
        if playoff:
            return msgspec.structs.replace(game, stage="playoff", round=1, overtime=PLAYOFF_OVERTIME)
        return msgspec.structs.replace(game, overtime=self.rules.overtime.on(None))

    def series(self, length: Length) -> Series:
        """The first team has home ice."""
        return Series(1, "A", self.first, self.second, length, default_pattern(length), self.neutral)

    def scores(self, game: Game) -> Scores:
        if self.tabletop.deck is not None:
            raise OptionError("Exact chances are for a game with no event. Drop --events and --deck.")
        cards = self.tabletop.cards
        return score_chances(
            cards[game.visitor], cards[game.home], self.tabletop.conditions(game), self.tabletop.house_rules
        )

    def rows(self, games: Sequence[Game]) -> list[Row]:
        """Rows of the games table, which have no date and no replay."""
        seed, run = (self.tabletop.seed, self.tabletop.run) if self.seeded else (None, None)
        return game_rows(games, stamp(None, self.rules.season, self.tabletop.engine, seed, run) | {"date": None})


@dataclass(frozen=True)
class PlayedGame:
    match: Match
    game: Game
    sheet: Sheet


def make_match(workspace: Workspace, first: str, second: str, options: MatchOptions) -> Match:
    teams = _find_teams(workspace, first, second, options)
    seasons = [team.season for team in teams]
    sets = card_sets(
        workspace,
        seasons,
        parse_engine(options.engine) if options.engine else None,
        cards_file=Path(options.cards) if options.cards else None,
        cards_from=parse_season(options.cards_from) if options.cards_from else None,
    )
    names = [str(team) if seasons[0] != seasons[1] else team.code for team in teams]
    cards = {name: _card(sets[team.season], team) for name, team in zip(names, teams, strict=True)}
    engine = engine_of(cards[names[0]])
    house_rules = load_house_rules(options.house_rules, engine, home_ice=options.home_ice, clutch=options.clutch)
    chart = Path(options.modifiers) if options.modifiers else None
    # Cards that all come from one season need nothing to bring them together.
    modifiers = season_modifiers(workspace, [] if options.cards_from else seasons, engine, chart_file=chart)
    rules = season_rules(workspace, max(seasons, key=lambda season: (season.year, season.league)), options.rules)
    deck = load_deck(options.events, options.deck)
    tabletop = Tabletop(cards, 0, house_rules=house_rules, modifiers=modifiers, dice_stage="exhibition", deck=deck)
    return Match(names[0], names[1], rules, tabletop, options.neutral)


def play_game(
    match: Match,
    *,
    seed: int | None = None,
    run: int = 0,
    dice: str | Sequence[int] | None = None,
    periods: int = PERIODS,
    playoff: bool = False,
) -> PlayedGame:
    """Rolled from a seed, or worked out from the dice that a person rolled."""
    game = match.game(playoff=playoff)
    periods = check_range("--periods", periods, 1, PERIODS)
    if dice is None:
        match.tabletop.sheet(game, periods=periods)  # a mistake should show before a seed is drawn
        match = match.with_seed(seed, run)
        sheet = match.tabletop.sheet(game, periods=periods)
    else:
        faces = parse_dice(dice if isinstance(dice, str) else " ".join(map(str, dice)))
        match = match.with_seed(seed, run) if match.tabletop.deck else match  # the event still comes from a seed
        sheet = match.tabletop.scripted_sheet(game, faces, periods)
    return PlayedGame(match, msgspec.structs.replace(game, result=sheet.result), sheet)


def play_match_series(match: Match, length: Length) -> Series:
    return play_series(match.series(length), _NO_DAY, match.tabletop.roll)


def series_length(best_of: int | None, *, total_goals: bool = False) -> Length:
    """Best of seven, unless something else is asked for."""
    if total_goals:
        if best_of is not None:
            raise OptionError("A total-goals series is always two games. Drop --best-of or --total-goals.")
        return "goals"
    length = 7 if best_of is None else check_range("--best-of", best_of, 1, LONGEST_SERIES)
    if length % 2 == 0:
        raise OptionError(f"A best of {length} could end level. Give --best-of an odd number, or use --total-goals.")
    return length


def series_chance_rows(match: Match, length: Length) -> list[Row]:
    """A row for each team: its chance of the series, and of winning it in each number of games."""
    endings = series_endings(match.series(length), match.scores)
    counts = sorted({games for _, games in endings})
    return [
        {"team": team, "chance": sum(endings.get((team, games), 0.0) for games in counts)}
        | {f"in_{games}": endings.get((team, games), 0.0) for games in counts}
        for team in (match.first, match.second)
    ]


def score_rows(scores: Scores) -> list[Row]:
    """The likeliest score first."""
    return [
        {"visitor_goals": visitor, "home_goals": home, "decided_in": ending, "chance": chance}
        for (visitor, home, ending), chance in sorted(scores.items(), key=lambda item: (-item[1], item[0]))
    ]


def _find_teams(workspace: Workspace, first: str, second: str, options: MatchOptions) -> list[SeasonTeam]:
    """With no --season, a team that names no season takes the other's."""
    default: Season | None
    if options.season is not None:
        default = resolve_season(workspace, options.season, options.league)
    else:
        code = load_league(workspace, options.league)[0].code if options.league else NHL
        first, second = (_in_league(text, code) for text in (first, second))
        default = split_team(first)[1] or split_team(second)[1]
    teams = [find_season_team(workspace, text, default) for text in (first, second)]
    if teams[0] == teams[1]:
        raise TeamError(f"{teams[0].code} cannot play itself. Name another team, or this one in another season.")
    return teams


def _in_league(text: str, league: str) -> str:
    name, at, season = text.rpartition("@")
    return f"{name}@{parse_season(season, league)}" if at else text


def _card(cards: CardSet, team: SeasonTeam) -> Card:
    if team.code not in cards.cards:
        raise CardError(
            f"{team.code} has no card: the file has none, and {team.season} has no schedule to fit one from. "
            "Add it to the file, or get the season with `rinkside download` or `rinkside ingest`."
        )
    return cards.cards[team.code]
