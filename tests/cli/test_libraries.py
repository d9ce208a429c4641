"""A library that cannot load is named, with the remedy."""

import os
import subprocess
import sys
import sysconfig
from importlib import import_module

import pytest

from rinkside.cli.libraries import load_failure

NO_RUNTIME = "raise ImportError('DLL load failed while importing _core: The specified module could not be found.')"


def message_for(source, tmp_path, monkeypatch, platform):
    if source:
        (tmp_path / "puck.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    with pytest.raises((ImportError, OSError, MemoryError)) as caught:
        import_module("puck")
    return load_failure(caught.value)


@pytest.mark.parametrize(
    ("source", "platform", "remedy"),
    [
        (NO_RUNTIME, "win-amd64", "Visual C++"),
        ("import ctypes; ctypes.CDLL('no-such-library')", "win-amd64", "Visual C++"),
        (NO_RUNTIME, "win-arm64", "x64 build of Python"),
        ("import a_part_of_it", "linux-x86_64", "To install it afresh"),
        (None, "win-amd64", "To install it afresh"),
        ("raise ImportError('libpuck.so: failed to map segment from shared object')", "linux-x86_64", "ulimit -v"),
        ("raise MemoryError", "linux-x86_64", "ulimit -v"),
    ],
)
def test_the_remedy_fits_the_cause(source, platform, remedy, tmp_path, monkeypatch):
    message = message_for(source, tmp_path, monkeypatch, platform)
    assert message.startswith("The library puck cannot be loaded: ") and remedy in message


def test_the_loaders_own_line_is_shown_and_not_the_advice_around_it(tmp_path, monkeypatch):
    source = f"try:\n    {NO_RUNTIME}\nexcept ImportError:\n    raise ImportError('\\n\\nPLEASE READ THIS')"
    assert "DLL load failed" in message_for(source, tmp_path, monkeypatch, "win-amd64")


@pytest.mark.parametrize("module", ["rinkside.no_such_part", "json.no_such_part"])
def test_a_fault_of_our_own_is_not_blamed_on_a_library(module):
    with pytest.raises(ImportError) as caught:
        import_module(module)
    assert load_failure(caught.value) is None


@pytest.mark.parametrize(("library", "line"), [("typer", "--help"), ("numba", "odds 2021-22")])
def test_the_command_ends_in_that_message(library, line, tmp_path):
    (tmp_path / f"{library}.py").write_text("raise OSError('Could not load a shared object')", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "rinkside", *line.split()],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"Error: The library {library} cannot be loaded: Could not load a shared object." in done.stderr
