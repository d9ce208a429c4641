"""All the champions since 1926-27 in one league, as a whole process, against one `rinkside replay 2021-22`."""

import statistics
import tempfile

from benchmarks.replay import RINKSIDE, children_seconds, measure

ROUNDS = 7
CHAMPIONS = ["tournament", "league", "--champions", "1926-27..2025-26"]


def sample(command: list[str]) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and peak megabytes."""
    before = children_seconds()
    seconds, megabytes = measure(command)
    return seconds, children_seconds() - before, megabytes


def main() -> None:
    for engine in ("simple", "fastscore"):
        samples: dict[str, list[tuple[float, float, float]]] = {}
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(ROUNDS + 1):
                options = ["--engine", engine, "--seed", str(seed), "--out", folder]
                for name, words in {
                    "replay 2021-22": ["replay", "2021-22"],
                    "the champions' league": CHAMPIONS,
                }.items():
                    samples.setdefault(name, []).append(sample([RINKSIDE, *words, *options]))
        medians = {name: list(map(statistics.median, zip(*runs[1:], strict=True))) for name, runs in samples.items()}
        usual, usual_cpu, _ = medians["replay 2021-22"]
        print(f"--engine {engine}: median of {ROUNDS} interleaved runs, after one to warm up")
        for name, (seconds, cpu, memory) in medians.items():
            times = f"{seconds:6.2f} s {seconds / usual:4.1f} x   CPU {cpu:5.2f} s {cpu / usual_cpu:4.1f} x"
            print(f"{name:<24}{times} {memory:5.0f} MB")


if __name__ == "__main__":
    main()
