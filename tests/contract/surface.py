"""The names that users rely on, read from the code. Run this file to add new ones to public.json."""

import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path
from typing import get_args, get_type_hints

import rinkside
from scripts.write_command_reference import every_help

PINNED = Path(__file__).with_name("public.json")
COLUMN_TYPES = {"text", "int", "long", "float", "bool", "date", "ints"}


def flags():
    return {
        name: sorted(
            flag
            for entries in page.sections.values()
            for term, _ in entries
            for flag in re.findall(r"(?<!\S)--?[a-z][\w-]*", term)
        )
        for name, page in every_help()
    }


def arguments(name):
    thing = getattr(rinkside, name)
    if inspect.isclass(thing):
        return (
            [field.name for field in dataclasses.fields(thing)]
            if dataclasses.is_dataclass(thing)
            else [base.__name__ for base in thing.__bases__]
        )
    described = []
    for position, parameter in enumerate(inspect.signature(thing).parameters.values()):
        if parameter.kind == parameter.VAR_KEYWORD:
            (keywords,) = get_args(parameter.annotation)
            described += get_type_hints(keywords)
        else:
            described.append(
                parameter.name if parameter.kind == parameter.KEYWORD_ONLY else f"{position}:{parameter.name}"
            )
    return described


def columns():
    """Every table of columns that the store and the jobs declare, under the name of its constant."""
    tables = {}
    for package in ("rinkside.store", "rinkside.jobs"):
        for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            for name, value in vars(importlib.import_module(module.name)).items():
                is_table = (
                    isinstance(value, dict)
                    and value
                    and all(isinstance(kind, str) and kind in COLUMN_TYPES for kind in value.values())
                )
                if is_table and not name.startswith("_"):
                    tables.setdefault(name.removesuffix("_COLUMNS").lower(), set()).update(
                        f"{column}:{kind}" for column, kind in value.items()
                    )
    return {name: sorted(listed) for name, listed in sorted(tables.items())}


def surface():
    return {"flags": flags(), "api": {name: arguments(name) for name in rinkside.__all__}, "columns": columns()}


if __name__ == "__main__":
    pinned = json.loads(PINNED.read_text(encoding="utf-8")) if PINNED.exists() else {}
    for kind, groups in surface().items():
        for group, names in groups.items():
            kept = pinned.setdefault(kind, {}).get(group, [])
            pinned[kind][group] = list(dict.fromkeys([*kept, *names]))
    lines = [
        f' "{kind}": {{\n'
        + ",\n".join(f"  {json.dumps(group)}: {json.dumps(names)}" for group, names in groups.items())
        + "\n }"
        for kind, groups in pinned.items()
    ]
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
