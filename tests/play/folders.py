"""Reads what a replay's folder holds, without Rinkside."""

import json
from pathlib import Path

import pyarrow.parquet as pq


def table(name="mine", table="games"):
    return pq.read_table(Path("outputs", name, f"{table}.parquet")).drop_columns("replay").to_pylist()


def everything(name):
    folder = Path("outputs", name)
    files = {file: json.loads((folder / file).read_bytes()) for file in ("entered.json", "manifest.json")}
    return files | {one: table(name, one) for one in ("games", "standings", "bracket")}


def entered(name="mine", team="DUL"):
    """The team's goals for and against in each game that was entered."""
    rows = [row for row in table(name) if row["source"] == "entered"]
    scores = [(row["home_goals"], row["visitor_goals"]) for row in rows]
    return [score if row["home"] == team else score[::-1] for row, score in zip(rows, scores, strict=True)]
