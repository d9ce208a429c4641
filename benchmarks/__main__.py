"""Runs every benchmark, or those named: `python -m benchmarks replay odds`."""

import pkgutil
import subprocess
import sys
from pathlib import Path

names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"]
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark {', '.join(sorted(unknown))}. There are: {', '.join(names)}.")
for name in sys.argv[1:] or names:
    print(f"\n== {name}", flush=True)
    # A process each, so that one's memory and threads do not colour the next one's figures.
    subprocess.run([sys.executable, "-c", f"from benchmarks.{name} import main; main()"], check=True)
