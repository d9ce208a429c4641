"""The many-season kernel: its speed against a NumPy baseline, two workers against one, memory and start-up."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from pathlib import Path
from statistics import median

from rinkside.games.engines import ENGINES
from rinkside.jobs.odds.start import odds_starts
from rinkside.odds.batch.model import compile_season
from rinkside.odds.batch.season import batch_size, split
from rinkside.odds.questions.query import OddsQuery
from rinkside.odds.workers.threads import threads
from rinkside.store.workspace import Workspace

SEASON = "2021-22"  # 32 teams and 1,312 games, like the baseline's
BASELINE = Path(__file__).parent.parent.parent / "shared" / "bench" / "numpy_baseline.py"
RUNS, TRIES, PAIRS = 200_000, 5, 15
# A child's peak starts from its parent's size, so a small process stands between this one and the command.
PEAK_OF_CHILD = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))"
)


def seasons_per_second(query: OddsQuery, workers: int, clock: Callable[[], float]) -> float:
    """Whole seasons with tiebreaks and playoffs, counted up as the command counts them."""
    with threads(workers) as pool:
        start = clock()
        played = sum(each.totals.runs for each in pool.map(query.play, split(range(RUNS), batch_size(query.model))))
        return played / (clock() - start)


def baseline_seasons_per_second() -> float:
    """In a process of its own: here NumPy is loaded already, and its idle BLAS threads would count against it."""
    return float(subprocess.check_output([sys.executable, str(BASELINE)]))


def hashes_per_second(workers: int) -> float:
    """Work that shares nothing, to show what a second core of this machine is worth at this moment."""
    block, start = bytes(2**20), time.perf_counter()
    with ThreadPoolExecutor(workers) as pool:
        hashed = len(list(pool.map(blake2b, [block] * 1000)))
    return hashed / (time.perf_counter() - start)


def best_in_turn(measures: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Taking turns gives each the same machine."""
    tries = [{name: measure() for name, measure in measures.items()} for _ in range(TRIES)]
    return {name: max(figures[name] for figures in tries) for name in measures}


def command(out: str, runs: int) -> list[str]:
    return [sys.executable, "-m", "rinkside", "odds", SEASON, "--seed", "1", "--runs", str(runs), "--out", out]


def report_speed(out: str) -> None:
    studies = {}
    for engine, name in ((one.name, one.title) for one in ENGINES.values()):
        [start] = odds_starts(Workspace(out), [SEASON], {"engine": engine, "seed": 1})
        studies[name] = OddsQuery(compile_season(start.setup))
        studies[name].play(range(1))  # compiling is start-up

    def on_one_core(query: OddsQuery) -> Callable[[], float]:
        return lambda: seasons_per_second(query, 1, time.process_time)

    measures = {name: on_one_core(query) for name, query in studies.items()}
    if BASELINE.exists():
        measures["baseline"] = baseline_seasons_per_second
    rates = best_in_turn(measures)
    baseline = rates.pop("baseline", None)
    print(f"NumPy baseline: {baseline:,.0f} seasons a second" if baseline else f"No baseline at {BASELINE}")
    for name, rate in rates.items():
        ratio = f", {rate / baseline:.1f} times the baseline" if baseline else ""
        print(f"Odds, {name}, one core: {rate:,.0f} seasons a second{ratio}")

    report_scaling(studies[ENGINES["simple"].title])


def report_scaling(query: OddsQuery) -> None:
    """This one is timed by the wall clock, which anything else on the machine disturbs, so its spread is given."""
    measures: dict[str, Callable[[int], float]] = {
        "Odds": lambda workers: seasons_per_second(query, workers, time.perf_counter),
        "Plain hashing": hashes_per_second,
    }
    tries = [{name: measure(2) / measure(1) for name, measure in measures.items()} for _ in range(PAIRS)]
    for name in measures:
        ratios = [figures[name] for figures in tries]
        print(
            f"{name}, two workers against one: {median(ratios):.2f} times "
            f"(the median of {PAIRS} pairs, from {min(ratios):.2f} to {max(ratios):.2f})"
        )


def report_start_up(out: str) -> None:
    environment = os.environ | {"NUMBA_CACHE_DIR": str(Path(out, "cache"))}
    for words in ("the first time, which compiles", "after that"):
        start = time.perf_counter()
        subprocess.run(command(out, 1), env=environment, check=True, capture_output=True)
        print(f"Odds, start-up {words}: {time.perf_counter() - start:.1f} s")


def report_memory(out: str) -> None:
    if os.name == "nt":
        print("Odds, memory: not measured on Windows")
        return
    for runs in (1_000_000, 10_000_000):
        start = time.perf_counter()
        peak = int(
            subprocess.check_output([sys.executable, "-c", PEAK_OF_CHILD, *command(out, runs), "--workers", "2"])
        )
        print(f"Odds, {runs:,} runs on two workers: {time.perf_counter() - start:.1f} s in all, {peak / 1e6:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as out:
        report_speed(out)
        report_start_up(out)
        report_memory(out)


if __name__ == "__main__":
    main()
