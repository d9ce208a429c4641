"""Sets up a tournament or a game of War from the options that they share, and finds it a folder."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rinkside.errors import CardError, OptionError, TeamError
from rinkside.games.cards import Card, engine_of, parse_engine
from rinkside.games.conditions import Conditions
from rinkside.games.exact import outcome_chances
from rinkside.games.house_rules import HouseRules
from rinkside.jobs.arguments import FilePath, check_range, choose_seed, load_house_rules, season_rules
from rinkside.jobs.cards import card_sets
from rinkside.jobs.decks import load_deck
from rinkside.jobs.fields import HOW_TO_NAME, find_field, seasons_in_words
from rinkside.jobs.modifiers import season_modifiers
from rinkside.jobs.notes import note
from rinkside.jobs.replay import free_name
from rinkside.jobs.team_names import SeasonTeam
from rinkside.league.results import regular_season
from rinkside.league.rules import PLAYOFF_OVERTIME
from rinkside.league.seasons import Season, parse_season
from rinkside.league.standings import make_standings
from rinkside.replay.contest import Contest, Entrant, Terms, in_time_order
from rinkside.replay.tabletop import Tabletop
from rinkside.replay.tournament import Draw
from rinkside.replay.war import Seating
from rinkside.store.contest_files import contest_files, contest_manifest
from rinkside.store.manifest import Manifest
from rinkside.store.replay_folder import ReplayFolders, check_name
from rinkside.store.workspace import Schedule, Workspace

LONGEST_SERIES = 99
_MANY_SEASONS = 25


@dataclass(frozen=True, kw_only=True)
class ContestOptions:
    """As the user gave them. Each means what the flag of the same name does; `every` is `--all`."""

    champions: bool = False
    every: bool = False
    season: str | None = None
    league: FilePath | None = None
    best_of: int = 1
    neutral: bool = False
    seed: int | None = None
    run: int = 0
    engine: str | None = None
    rules: str | None = None
    cards: FilePath | None = None
    cards_from: str | None = None
    house_rules: FilePath | None = None
    home_ice: bool = False
    clutch: bool = False
    events: bool = False
    deck: FilePath | None = None
    modifiers: FilePath | None = None
    name: str | None = None
    force: bool = False


class Placed(NamedTuple):
    """A contest and its folder. `stored` says that this very one is there already."""

    contest: Contest
    folder: Path
    manifest: Manifest
    inputs: dict[str, bytes]
    stored: bool


class _Standing(NamedTuple):
    share: float
    place: int  # in its own season's table
    points: int | None  # None for a team with no real results


class _ReadOnce(Workspace):
    """Cards, seeds and modifiers each ask for a season's schedule, and a field may have a hundred seasons."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._schedules: dict[Season, Schedule | None] = {}

    def find_schedule(self, season: Season) -> Schedule | None:
        if season not in self._schedules:
            self._schedules[season] = super().find_schedule(season)
        return self._schedules[season]


def make_contest(workspace: Workspace, field: Sequence[str], options: ContestOptions, stage: str) -> Contest:
    best_of, run = check_range("--best-of", options.best_of, 1, LONGEST_SERIES), check_range("--run", options.run, 0)
    if best_of % 2 == 0:
        raise OptionError(f"A best of {best_of} could end level. Give --best-of an odd number.")
    if options.name is not None:
        check_name(options.name)
    workspace, deck = _ReadOnce(workspace.root), load_deck(options.events, options.deck)
    whole, named = find_field(
        workspace, field, every=options.every, champions=options.champions, season=options.season, league=options.league
    )
    seasons = in_time_order([*whole, *(team.season for team in named)])
    if len(seasons) > _MANY_SEASONS:
        note(f"Gathering the cards of {len(seasons)} seasons.")
    cards = _season_cards(workspace, seasons, options)
    teams = {*named, *(SeasonTeam(season, code) for season in whole for code in cards[season])}
    _check_field(teams, cards)
    entrants = _seeded(workspace, teams, cards)
    engine = engine_of(cards[entrants[0].season][entrants[0].code])
    house_rules = load_house_rules(options.house_rules, engine, home_ice=options.home_ice, clutch=options.clutch)
    chart = Path(options.modifiers) if options.modifiers else None
    # Cards that all come from one season need nothing to bring them together.
    modifiers = season_modifiers(workspace, [] if options.cards_from else seasons, engine, chart_file=chart)
    points = season_rules(workspace, seasons[-1], options.rules).points
    if options.rules is not None:
        note("In every era a playoff game goes on until someone scores, so --rules changes only the table's points.")
    start = dt.date(seasons[-1].year + 1, 7, 1)
    terms = Terms(entrants=entrants, best_of=best_of, neutral=options.neutral, start=start, points=points)
    in_play = {entrant.team: cards[entrant.season][entrant.code] for entrant in entrants}
    return Contest(terms, Tabletop(in_play, choose_seed(options.seed), run, house_rules, modifiers, stage, deck))


def place_contest(workspace: Workspace, contest: Contest, mode: Draw | Seating, options: ContestOptions) -> Placed:
    folders, inputs = ReplayFolders(workspace.root), contest_files(contest, mode)
    rules = parse_season(options.rules) if options.rules else contest.seasons[-1]
    manifest = contest_manifest(contest, mode, inputs, rules)
    # --force replaces a replay that is named, or this same one; never a different one that has the default name.
    name = options.name or free_name(folders, _default_name(contest, mode, options), manifest, force=False)
    stored = folders.holds(name, manifest, force=options.force)
    return Placed(contest, workspace.root / name, manifest, inputs, stored)


def _default_name(contest: Contest, mode: Draw | Seating, options: ContestOptions) -> str:
    """`ladder-2021-22-simple-seed7`, with a word for each thing that makes it unlike a plain one."""
    tabletop, seasons = contest.tabletop, contest.seasons
    draw = mode if isinstance(mode, Draw) else None
    words = [
        draw.style if draw else "war",
        *["redeal"] * bool(draw and draw.redeal),
        *["champions"] * options.champions,
    ]
    words += [seasons[0].slug, *["to", seasons[-1].slug] * (len(seasons) > 1)]
    words += [tabletop.engine, f"seed{tabletop.seed}", *[f"run{tabletop.run}"] * bool(tabletop.run)]
    words += [f"runs{draw.runs}"] if draw and draw.runs else []
    return "-".join(words)[:100].rstrip("-")


def _season_cards(
    workspace: Workspace, seasons: list[Season], options: ContestOptions
) -> dict[Season, dict[str, Card]]:
    sets = card_sets(
        workspace,
        seasons,
        parse_engine(options.engine) if options.engine else None,
        cards_file=Path(options.cards) if options.cards else None,
        cards_from=parse_season(options.cards_from) if options.cards_from else None,
    )
    return {season: card_set.cards for season, card_set in sets.items()}


def _check_field(teams: set[SeasonTeam], cards: Mapping[Season, Mapping[str, Card]]) -> None:
    if missing := sorted(team for team in teams if team.code not in cards[team.season]):
        raise CardError(
            f"{missing[0]} has no card: the file has none, and that season has no schedule to fit one from. "
            "Add it to the file, or get the season with `rinkside download` or `rinkside ingest`."
        )
    if len(teams) < 2:
        found = f"only {next(iter(teams))}" if teams else "nobody"
        raise TeamError(f"It takes two teams, and the field has {found}. Add a season {HOW_TO_NAME}.")


def _seeded(
    workspace: Workspace, teams: set[SeasonTeam], cards: Mapping[Season, Mapping[str, Card]]
) -> tuple[Entrant, ...]:
    """One season keeps the order of its table. Mixed ones go by points percentage, then place, then the later."""
    tables = {season: _real_table(workspace, season, cards[season]) for season in {team.season for team in teams}}
    standing, mixed = {team: tables[team.season][team.code] for team in teams}, len(tables) > 1
    if unplayed := [team.season for team in teams if standing[team].points is None]:
        note(f"With no real results, teams of {seasons_in_words(unplayed)} are seeded by the strength of their cards.")

    def rank(team: SeasonTeam) -> tuple[float, int, int, str]:
        return -standing[team].share if mixed else 0, standing[team].place, -team.season.year, team.season.league

    def entrant(team: SeasonTeam) -> Entrant:
        name, (share, _, points) = cards[team.season][team.code].name, standing[team]
        key, name = (str(team), f"{team.season} {name}") if mixed else (team.code, name)
        return Entrant(key, name, team.season, team.code, None if points is None else share, points)

    return tuple(map(entrant, sorted(teams, key=rank)))


def _real_table(workspace: Workspace, season: Season, cards: Mapping[str, Card]) -> dict[str, _Standing]:
    """A team that has not played has the share of games that its card would win in its own season."""
    rules, schedule = workspace.rules(season), workspace.find_schedule(season)
    standings = make_standings(rules, regular_season(schedule.games if schedule else [], rules.overtime))
    real = {code: standings.records[code] for code in standings.league.order if standings.records[code].games}
    table = {
        code: _Standing(float(record.share(rules.points)), place, record.points)
        for place, (code, record) in enumerate(real.items())
    }
    strengths = {code: _strength(card, cards) for code, card in sorted(cards.items()) if code not in real}
    for code in sorted(strengths, key=lambda code: -strengths[code]):
        table[code] = _Standing(strengths[code], len(table), None)
    return table


def _strength(card: Card, league: Mapping[str, Card]) -> float:
    conditions = Conditions(PLAYOFF_OVERTIME, neutral=True)
    chances = [outcome_chances(other, card, conditions, HouseRules()).home_win for other in league.values()]
    # Rounded, so that equal cards are level on every platform.
    return round(sum(chances) / len(chances), 9)
