"""The process behind `rinkside` and `python -m rinkside`."""

import atexit
import gc
import os
import sys


def run() -> None:
    # A command is short-lived and makes few cycles, so the collector mostly stays out of it.
    gc.set_threshold(100_000)
    code = 0
    atexit.register(lambda: _leave() if code == 130 else None)  # the first to be registered runs last
    try:
        from rinkside.cli.main import main

        code = main()
    except KeyboardInterrupt:
        code = 130
    except Exception as error:
        from rinkside.cli.libraries import load_failure
        from rinkside.cli.output import say_error

        if (message := load_failure(error)) is None:
            raise
        say_error(message)
        code = 1
    gc.freeze()
    sys.exit(code)


def _leave() -> None:
    """After Ctrl-C, wait neither for a query that cannot be stopped nor for a pager that is not reading."""
    from select import select

    try:
        if os.name == "nt" or select([], [sys.stdout], [], 0)[1]:
            sys.stdout.flush()
    finally:
        os._exit(130)


if __name__ == "__main__":
    run()
