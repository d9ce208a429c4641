import io
import shutil
from pathlib import Path

import pytest

from tests.made_up import ROOT


@pytest.fixture
def lakes(rinkside):
    """A league of eight with ten games each: ties, no shootout, and a total-goals series in its playoffs."""
    shutil.copy(ROOT / "docs/examples/lakes.toml", "lakes.toml")
    rinkside("schedule lakes.toml --games 10 --seed 1")
    return "lakes:2025-26"


@pytest.fixture
def mine(rinkside, lakes):
    """Duluth, played by hand and waiting for its first game."""
    rinkside(f"replay {lakes} --manual DUL --seed 2 --name mine")
    return Path("outputs/mine")


@pytest.fixture
def typing(monkeypatch):
    """Gives the next command these lines, from a pipe or as if at a terminal."""

    def give(*lines, terminal=False):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr("rinkside.cli.prompt.at_terminal", lambda: terminal)

    return give


@pytest.fixture
def play(rinkside, typing):
    def run(*lines, arguments="", terminal=False, fails=False):
        typing(*lines, terminal=terminal)
        return rinkside(f"play {arguments}", fails=fails)

    return run
