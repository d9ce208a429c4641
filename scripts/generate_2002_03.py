"""Makes the bundled 2002-03 schedule, which has the real season's counts but not its dates or pairings.

python scripts/generate_2002_03.py
"""

import datetime as dt
from collections import Counter
from itertools import combinations

from rinkside.league.eras.files import built_in_rules
from rinkside.league.seasons import parse_season
from rinkside.replay.schedule_maker import make_schedule
from rinkside.store.bundled import SCHEDULES
from rinkside.store.schedule_csv import write_schedule_csv

RULES = built_in_rules(parse_season("2002-03"))
FIRST_DAY, LAST_DAY = dt.date(2002, 10, 9), dt.date(2003, 4, 6)
SECOND_MEETINGS = 7  # each club's games against the other conference, beyond one with everybody
CANADIAN_RIVALS = ("CGY", "EDM", "VAN")  # Toronto met each three times


def meetings() -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for one, other in combinations(RULES.teams, 2):
        same_conference = one.conference == other.conference
        counts[one.code, other.code] = 5 if one.division == other.division else 4 if same_conference else 1
    east, west = RULES.conferences.values()
    owed = dict.fromkeys(west, SECOND_MEETINGS)

    def meet_again(eastern: str, opponents: list[str]) -> None:
        for western in opponents:
            counts[eastern, western] += 1
            owed[western] -= 1

    meet_again("TOR", [*CANADIAN_RIVALS, *CANADIAN_RIVALS, "DET"])
    for eastern in east:
        if eastern != "TOR":
            meet_again(eastern, sorted(west, key=lambda western: -owed[western])[:SECOND_MEETINGS])
    return counts


if __name__ == "__main__":
    schedule = write_schedule_csv(make_schedule(meetings(), FIRST_DAY, seed=0, last_day=LAST_DAY))
    (SCHEDULES / "2002-03-generated.csv").write_bytes(schedule.encode())
