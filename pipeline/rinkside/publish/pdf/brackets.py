"""The season's real bracket and a blank one, as lines on pages."""

from collections.abc import Callable, Sequence

from rinkside.league.bracket import Bracket
from rinkside.league.bracket_tree import place_series
from rinkside.league.results import Game, ending_mark
from rinkside.league.rules import Playoffs, Rules
from rinkside.league.series import Series, length_in_words
from rinkside.publish.pdf.blank_bracket import BlankBracket
from rinkside.publish.pdf.contents import Contents, Data, palette

MOST_TEAMS, MOST_ROUNDS = 24, 5  # on one page
Side = Callable[[Series, str], Data]


def brackets(contents: Contents) -> list[Data]:
    """Nothing for a season with no playoffs; only the blank one if the real playoffs are not known."""
    playoffs, real = contents.rules.playoffs, real_bracket(contents)
    if playoffs is None:
        return []
    return [_blank(contents.rules, playoffs), *([_real(contents.rules, real)] if real else [])]


def real_bracket(contents: Contents) -> Bracket | None:
    bracket = contents.history.bracket if contents.history else None
    return bracket if bracket and any(game.result for game in bracket.games) else None


def _blank(rules: Rules, playoffs: Playoffs) -> Data:
    blank = BlankBracket(rules, playoffs)

    def side(series: Series, team: str) -> Data:
        line = blank.line(series, team)
        by_wins = isinstance(series.length, int) and 1 < series.length <= 9
        marks = {"round": by_wins, "count": int(series.length) // 2 + 1 if by_wins else 1}
        return {"below": line.label, "reseeded": line.reseeded, "marks": marks}

    pages = _pages(playoffs, blank.series, side, champion="", terms=blank.terms)
    reseeds = any(one["reseeded"] and one["fed_from"] is not None for one in _sides(pages))
    lead = (
        "Write each team on its line and keep the series score beside it. H is a home game for the team with home ice."
    )
    if reseeds:
        lead += " A dashed line is reseeded: rank the teams that are left, then fill the lines as labelled."
    games = [_round_robin_row(visitor, home) for visitor, home in blank.round_robin_games()]
    return {"title": "Your playoffs", "lead": lead, "pages": pages, "round_robin": games}


def _real(rules: Rules, bracket: Bracket) -> Data:
    teams = rules.by_code

    def side(series: Series, team: str) -> Data:
        score = f"{series.goals(team)}g" if series.length == "goals" else str(series.wins(team))
        return {
            "name": teams[team].nickname or teams[team].name,
            "colors": palette(teams[team]),
            "seed": str(bracket.seeds.get(team, "")),
            "score": score if series.games else "",
            "won": team == series.winner,
            "below": " ".join(_score(game, team) for game in series.games) if team == series.high else "",
            "reseeded": False,
        }

    champion = teams[bracket.champion].name if bracket.champion else ""
    sentences = ["Each line has the seed, the team and its wins. Game scores are the upper team's; * marks overtime."]
    if any(series.length == "goals" for series in bracket.series):
        sentences.append("A score such as 7g is total goals over two games.")
    sentences += [series.note for series in bracket.series if series.note]
    return {
        "title": "The real playoffs",
        "lead": " ".join(sentences),
        "pages": _pages(bracket.format, bracket.series, side, champion=champion, terms=_length),
        "round_robin": [
            _round_robin_row(teams[game.visitor].name, teams[game.home].name, game) for game in bracket.round_robin
        ],
    }


def _length(series: Series) -> str:
    return length_in_words(series.length).capitalize()


def _score(game: Game, team: str) -> str:
    overtime = game.result is not None and game.result.decided_in == "overtime"
    return f"{game.goals(team)}-{game.goals(game.opponent(team))}{'*' * overtime}"


def _round_robin_row(visitor: str, home: str, game: Game | None = None) -> Data:
    result = game.result if game else None
    return {
        "visitor": visitor,
        "home": home,
        "visitor_goals": str(result.visitor_goals) if result else "",
        "home_goals": str(result.home_goals) if result else "",
        "ending": ending_mark(result) if result else "",
    }


def _sides(pages: list[Data]) -> list[Data]:
    return [side for page in pages for series in page["series"] for side in series["sides"]]


def _pages(
    playoffs: Playoffs, series: Sequence[Series], side: Side, *, champion: str, terms: Callable[[Series], str]
) -> list[Data]:
    def heading(number: int, some: Sequence[Series]) -> Data:
        from_the_top = dict.fromkeys(terms(one) for one in some if one.round == number)
        return {"name": playoffs.round_name(number), "terms": " / ".join(from_the_top)}

    def page(some: Sequence[Series]) -> Data:
        placed, rounds = place_series(some), sorted({one.round for one in some})
        fed_from = {one.middle_row: rounds.index(one.series.round) for one in placed}
        drawn = [
            {
                "column": rounds.index(one.series.round),
                "champion": champion if one.series is series[-1] and one.series.round == playoffs.rounds[-1] else None,
                "sides": [
                    side(one.series, team) | {"row": row, "fed_from": fed_from.get(row)}
                    for team, row in ((one.series.high, one.high_row), (one.series.low, one.low_row))
                ],
            }
            for one in placed
        ]
        headings = [heading(number, some) for number in rounds]
        return {"rounds": headings, "last_row": max(one.low_row for one in placed), "series": drawn}

    return [page(some) for some in paginate(series)]


def paginate(series: Sequence[Series]) -> list[list[Series]]:
    """The last rounds that fit a page go on the last one. The trees that feed them fill the pages before it."""
    pages: list[list[Series]] = []
    for tree in _trees(series):
        rounds = sorted({one.round for one in tree})
        first = next(number for number in rounds if _fits([one for one in tree if one.round >= number]))
        top = [one for one in tree if one.round >= first]
        pages += paginate([one for one in tree if one.round < first])
        if pages and len(top) == len(tree) and _fits(pages[-1] + top):
            pages[-1] += top
        else:
            pages.append(top)
    return pages


def _fits(series: Sequence[Series]) -> bool:
    teams = {team for one in series for team in (one.high, one.low)}
    return len(teams) <= MOST_TEAMS and len({one.round for one in series}) <= MOST_ROUNDS


def _trees(series: Sequence[Series]) -> list[list[Series]]:
    """Each series that feeds no other, after all those that lead to it."""
    placed = place_series(series)
    entries = {row for one in placed for row in (one.high_row, one.low_row)}
    trees: list[list[Series]] = [[]]
    for one in placed:
        trees[-1].append(one.series)
        if one.middle_row not in entries:
            trees.append([])
    return trees[:-1]
