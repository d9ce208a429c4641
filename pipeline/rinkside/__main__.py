"""The process behind `rinkside` and `python -m rinkside`."""

import gc
import sys


def run() -> None:
    # A command is short-lived and makes few cycles, so the collector mostly stays out of it.
    gc.set_threshold(100_000)
    try:
        from rinkside.cli.main import main
    except KeyboardInterrupt:
        sys.exit(130)
    code = main()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    run()
