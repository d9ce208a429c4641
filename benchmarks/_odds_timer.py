"""Times `season_odds` for `benchmarks.odds`, once for each line of options read. It runs under any release."""

import json
import logging
import sys
import time
from hashlib import blake2b

import rinkside

SUMMED_UP = ["team", "mean_points", "sd_points", "mean_goals_for", "mean_rank", "playoffs", "champion"]

logging.disable()  # the notes would come between the figures
for line in sys.stdin:
    options, start = json.loads(line), time.process_time()
    table = rinkside.season_odds(**options)
    seconds = time.process_time() - start
    print(json.dumps([seconds, blake2b(str(table.select(SUMMED_UP).to_pylist()).encode()).hexdigest()]), flush=True)
