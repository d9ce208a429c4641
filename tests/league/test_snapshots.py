"""Every era's rules and bracket are the ones that were checked against history. Needs no reference data."""

from difflib import unified_diff

import pytest

from tests.league.snapshots import SNAPSHOTS


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: path.stem)
def test_every_era_is_as_it_was_checked(path):
    checked, found = path.read_text(encoding="utf-8").splitlines(), SNAPSHOTS[path]().splitlines()
    if changes := "\n".join(unified_diff(checked, found, path.name, "now", lineterm="", n=6)):
        pytest.fail(f"An era has changed. If you meant it, see tests/league/snapshots.py.\n{changes}", pytrace=False)
