"""Gets a season by the first route that works."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rinkside.errors import DownloadError
from rinkside.ingest.faults import Note
from rinkside.ingest.merge.merging import Incoming
from rinkside.ingest.nhl_api.client import Client, Outage
from rinkside.ingest.nhl_api.reading import Steps, read_season
from rinkside.ingest.nhl_api.settings import Route, Settings
from rinkside.ingest.nhl_api.stats_route import StatsRoute
from rinkside.ingest.nhl_api.web_route import WebRoute
from rinkside.league.rules import Rules

_ROUTES: dict[Route, Callable[[Client, str], StatsRoute | WebRoute]] = {"stats": StatsRoute, "web": WebRoute}
# A route that is out for this many seasons running is not asked again.
_PATIENCE = 2


class Service:
    def __init__(self, client: Client, settings: Settings, note: Note) -> None:
        self._routes = {name: _ROUTES[name](client, address) for name, address in settings.addresses.items()}
        self._outages: Counter[Route] = Counter()
        self._note = note

    @property
    def working_routes(self) -> list[Route]:
        return [name for name in self._routes if self._outages[name] < _PATIENCE]

    def season(self, rules: Rules, steps: Steps) -> Incoming:
        note = partial(self._note_on, rules)
        failures: list[str] = []
        for name in self.working_routes:
            if failures:
                note(f"{failures[-1]}. Trying the {name} route.")
            try:
                incoming = read_season(self._routes[name].listings(rules, steps), rules, note)
            except DownloadError as error:
                self._outages[name] = self._outages[name] + 1 if isinstance(error, Outage) else 0
                failures.append(f"on the {name} route, {error}")
            else:
                self._outages[name] = 0
                return incoming
        raise DownloadError("; ".join(failures))

    def _note_on(self, rules: Rules, remark: str) -> None:
        self._note(f"{rules.season}: {remark}")
