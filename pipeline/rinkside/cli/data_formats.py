"""Rows as CSV and JSON: every column, at full precision."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from rinkside.spreadsheet_text import guard


def print_csv(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(guard, columns))
    writer.writerows([_csv_cell(row.get(column)) for column in columns] for row in rows)


def print_json(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> None:
    objects = (
        json.dumps({column: _json_value(row.get(column)) for column in columns}, ensure_ascii=False, default=str)
        for row in rows
    )
    body = ",\n".join(objects)
    print(f"[\n{body}\n]" if body else "[]")


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        words = " ".join(map(str, value))
        return words if all(isinstance(part, int | float) for part in value) else guard(words)
    return guard(value) if isinstance(value, str) else value


def _json_value(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
