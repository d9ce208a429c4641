"""`python -m rinkside` is the `rinkside` command."""

from rinkside.cli.main import run

if __name__ == "__main__":
    run()
