"""Makes `schedules/` from the data in the wsba-hockey 1.7.3 wheel (MIT, Owen Singh).

pip download --no-deps wsba-hockey==1.7.3
python scripts/bundle_schedules.py wsba_hockey-1.7.3-py3-none-any.whl
"""

import csv
import hashlib
import io
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

WHEEL_SHA256 = "b1fdca0309fd7462aa307c451515b21d87d34427e9fe4c82c64de8c4f23a9893"
SOURCE = "wsba_hockey/tools/schedule/schedule.csv"
SCHEDULES = Path(__file__).parent.parent / "schedules"
COLUMNS = (
    "date",
    "visitor",
    "visitor_goals",
    "home",
    "home_goals",
    "decided_in",
    "overtimes",
    "stage",
    "neutral",
    "source_id",
)
ENDINGS = {"REG": "regulation", "OT": "overtime", "SO": "shootout"}
REGULAR, POSTSEASON = "2", "3"


def convert(source: dict[str, str]) -> dict[str, object]:
    regular = source["season_type"] == REGULAR
    row: dict[str, object] = {
        "date": source["game_date"],
        "visitor": source["away_team_abbr"],
        "home": source["home_team_abbr"],
        "stage": "regular" if regular else "playoff" if source["series_round"] else "round_robin",
        "neutral": source["neutral_site"].lower(),
        "source_id": source["game_id"],
    }
    if source["game_state"] == "OFF":
        ending = ENDINGS[source["period_type_last"]]
        row |= {
            "visitor_goals": int(float(source["away_score"])),
            "home_goals": int(float(source["home_score"])),
            "decided_in": ending,
            "overtimes": 0 if ending == "regulation" else max(1, int(float(source["ot_periods"] or 1))),
        }
    return row


def main(wheel: Path) -> None:
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
        sys.exit(f"{wheel} is not the wsba-hockey 1.7.3 wheel.")
    seasons: defaultdict[str, list[dict[str, object]]] = defaultdict(list)
    with zipfile.ZipFile(wheel) as archive:
        for source in csv.DictReader(io.TextIOWrapper(archive.open(SOURCE), encoding="utf-8")):
            if source["season_type"] in (REGULAR, POSTSEASON):
                seasons[f"{source['season'][:4]}-{source['season'][6:]}"].append(convert(source))
    for season, rows in sorted(seasons.items()):
        with (SCHEDULES / f"{season}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(sorted(rows, key=lambda row: (row["date"], row["source_id"])))
        print(season, len(rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
