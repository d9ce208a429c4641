"""All the champions since 1926-27 in one league, as a whole process, against one `rinkside replay 2021-22`."""

import statistics
import tempfile

from benchmarks.replay import RINKSIDE, measure

ROUNDS = 7
CHAMPIONS = ["tournament", "league", "--champions", "1926-27..2025-26"]


def main() -> None:
    for engine in ("simple", "fastscore"):
        samples: dict[str, list[tuple[float, float]]] = {}
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(ROUNDS + 1):
                options = ["--engine", engine, "--seed", str(seed), "--out", folder]
                for name, words in {
                    "replay 2021-22": ["replay", "2021-22"],
                    "the champions' league": CHAMPIONS,
                }.items():
                    samples.setdefault(name, []).append(measure([RINKSIDE, *words, *options]))
        medians = {name: statistics.median(seconds for seconds, _ in runs[1:]) for name, runs in samples.items()}
        print(f"--engine {engine}: median of {ROUNDS} interleaved runs, after one to warm up")
        for name, seconds in medians.items():
            memory = max(megabytes for _, megabytes in samples[name][1:])
            print(f"{name:<24}{seconds:6.3f} s {seconds / medians['replay 2021-22']:5.2f} x {memory:5.0f} MB")


if __name__ == "__main__":
    main()
