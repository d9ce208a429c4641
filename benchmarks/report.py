"""How big a full season's report is, and the processor time that writing it takes."""

import tempfile
import time

from rinkside.api.publish import write_report
from rinkside.jobs.season.replay import replay_season
from rinkside.jobs.season.setup import SeasonOptions
from rinkside.league.seasons import NHL, Season
from rinkside.store.workspace import Workspace

CASES = {
    "Simple Seasons": SeasonOptions(seed=7),
    "Fastscore with events": SeasonOptions(seed=7, engine="fastscore", events=True),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as root:
        for title, options in CASES.items():
            stored = replay_season(Workspace(root), Season(NHL, 2021), options)
            start = time.process_time()
            path = write_report(stored.name, out=root)
            seconds = time.process_time() - start
            print(f"Report of 2021-22, {title}: {path.stat().st_size / 1e6:.2f} MB in {seconds:.1f} s")
    print("The first time includes starting the charting library.")


if __name__ == "__main__":
    main()
