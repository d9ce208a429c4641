"""A made league as the TOML file that its user edits. The first line tells whether they have."""

import re
from hashlib import sha256

from msgspec import Struct

from rinkside.league.eras.definition import LeagueFile
from rinkside.toml_text import given_fields, toml_array, toml_line

_MARK = "# Made by `rinkside ingest` ({}). While this line stays, later files may add teams and seasons.\n"
_MARKED = re.compile(r"# Made by `rinkside ingest` \((\w+)\).*\n")
_ADVICE = "# The rules are assumptions. Correct any, then pass this file once to a command with --league.\n\n"
_FIRST = ("code", "name", "gender", "level", "first_season", "newest_season")
_LAST = ("teams", "conferences", "divisions", "playoffs")


def is_made(text: str) -> bool:
    return _MARKED.match(text) is not None


def is_untouched(text: str) -> bool:
    """Whether the text is as Rinkside wrote it, with no choice of the user's in it."""
    return (mark := _MARKED.match(text)) is not None and mark[1] == _digest(text[mark.end() :])


def league_text(definition: LeagueFile, *, edited: bool) -> str:
    given = given_fields(definition)
    keys = [*_FIRST, *(key for key in given if key not in (*_FIRST, *_LAST)), *_LAST]
    lines, tables = [], []
    for key in filter(given.__contains__, keys):
        value = given[key]
        if key in _LAST and isinstance(value, dict | Struct):
            members = value if isinstance(value, dict) else given_fields(value)
            tables += ["", f"[{key}]", *(_line(name, member) for name, member in members.items())]
        else:
            lines.append(_line(key, value))
    body = _ADVICE + "\n".join([*lines, *tables]) + "\n"
    return _MARK.format("edited" if edited else _digest(body)) + body


def _digest(body: str) -> str:
    return sha256(body.encode()).hexdigest()[:8]


def _line(key: str, value: object) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], Struct):
        return toml_array(key, value)
    return toml_line(key, value)
