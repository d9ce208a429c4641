"""A warm `rinkside replay`, as a whole process, against importing its libraries and doing nothing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 21
RINKSIDE = str(Path(sys.executable).with_name("rinkside"))
IMPORTS = [sys.executable, "-c", "import duckdb, pyarrow.parquet, numpy, typer"]


def children_seconds() -> float:
    """The CPU time of finished commands. Windows does not give it, so there it is the wall clock."""
    return time.perf_counter() if os.name == "nt" else os.times().children_user + os.times().children_system


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    samples: dict[str, list[tuple[float, float]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(ROUNDS + 1):
            replay = [RINKSIDE, "replay", "2021-22", "--seed", str(seed), "--out", folder]
            commands = {
                "imports alone": IMPORTS,
                "replay": replay,
                "replay, Fastscore": [*replay, "--engine", "fastscore"],
                "replay, again": replay,
                "replay, --force": [*replay, "--force"],
                "--help": [RINKSIDE, "--help"],
            }
            for name, command in commands.items():
                samples.setdefault(name, []).append(measure(command))
    medians = {name: statistics.median(seconds for seconds, _ in runs[1:]) for name, runs in samples.items()}
    print(f"Median of {ROUNDS} interleaved runs, after one to warm up")
    for name, seconds in medians.items():
        memory = max(megabytes for _, megabytes in samples[name][1:])
        print(f"{name:<20}{seconds:6.3f} s {seconds / medians['imports alone']:5.2f} x {memory:5.0f} MB")


if __name__ == "__main__":
    main()
