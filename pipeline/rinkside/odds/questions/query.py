"""All that is asked of a season's runs, and the answers. Answers for consecutive ranges of runs add up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import add

from rinkside.league.results import Game
from rinkside.odds.batch.model import Model
from rinkside.odds.batch.season import Batch, batch_size, split
from rinkside.odds.kernel.jit import Array
from rinkside.odds.questions.finding import Found, find
from rinkside.odds.questions.stories import Condition
from rinkside.odds.questions.totals import Totals
from rinkside.odds.questions.worth import count_worth


@dataclass(frozen=True)
class Answers:
    totals: Totals
    found: Found
    worth: Array

    def __add__(self, later: "Answers") -> "Answers":
        return Answers(self.totals + later.totals, self.found + later.found, self.worth + later.worth)


@dataclass(frozen=True)
class OddsQuery:
    model: Model
    story: tuple[Condition, ...] = ()
    limit: int = 0  # how many of the story's runs to list
    games: tuple[Game, ...] = ()  # whose worth is wanted

    def play(
        self, runs: range, size: int | None = None, play_batch: Callable[[Model, range], Batch] = Batch
    ) -> Answers:
        """Play the runs in batches of `size`, holding one at a time."""
        parts = split(runs, size or batch_size(self.model))
        return reduce(add, (self._answers(play_batch(self.model, part)) for part in parts))

    def _answers(self, batch: Batch) -> Answers:
        found = find(batch, self.story, self.limit) if self.story else Found(0, [], 0)
        return Answers(Totals.of(batch), found, count_worth(batch, self.games))
