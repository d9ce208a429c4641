"""A command that Rinkside offers can be pasted into the user's own shell."""

import sys

import pytest

from rinkside.words import shell_word


@pytest.mark.parametrize(
    ("platform", "word", "pasted"),
    [
        ("linux", "my season", "'my season'"),
        ("win32", "my season", '"my season"'),
        ("win32", "oilers(2)", '"oilers(2)"'),
        ("win32", "BOS,MTL", '"BOS,MTL"'),  # a list, to PowerShell
        ("win32", "Québec", "Québec"),
        ("win32", r"C:\cards\1976-77.csv", r"C:\cards\1976-77.csv"),
    ],
)
def test_a_word_is_quoted_as_its_shell_needs(platform, word, pasted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        quoted = shell_word(word)
    assert quoted == pasted
