"""Checks travel times against real taxi trips, and climbs against real heights.

usage: times.py BINARY

It prints the figures of docs/travel-times.md.
"""

import csv
import gzip
import io
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
TAXIS = SHARED / "truth" / "porto-taxis.csv.gz"
DAYS = ["2013-07-01", "2013-07-02"]

Row = dict[str, str]


def run(*arguments: object) -> str:
    return subprocess.check_output([sys.argv[1], *map(str, arguments)], text=True)


def timed(porto: Path, traffic: object) -> list[Row]:
    trips = SHARED / "truth" / "porto-trips.csv"
    table = run("batch", trips, "--map", porto, "--depart-column", "depart", "--traffic", traffic)
    return list(csv.DictReader(io.StringIO(table)))


def judge(title: str, trips: list[Row], most_error: float) -> None:
    ratios = [float(trip["duration_s"] or 0) / float(trip["real_s"]) for trip in trips]
    error = statistics.median(abs(ratio - 1) for ratio in ratios)
    print(f"{title}: {len(trips)} trips, error {error:.1%}, ratio {statistics.median(ratios):.2f}")
    assert error <= most_error


def learn(porto: Path, day: str = "") -> Path:
    header, *fixes = gzip.decompress(TAXIS.read_bytes()).decode().splitlines(keepends=True)
    traces, speeds = porto.with_name("taxis.csv"), porto.with_name("taxis.traffic")
    traces.write_text(header + "".join(fix for fix in fixes if day in fix))
    run("learn", traces, "--map", porto, "-o", speeds)
    return speeds


def check_traffic(porto: Path) -> None:
    run("build", SHARED / "maps" / "porto.osm.pbf", "--profile", "car", "--no-names", "-o", porto)
    judge("typical", timed(porto, "typical"), 0.22)
    judge("learnt from both days", timed(porto, learn(porto)), 0.15)
    unseen = [
        trip for day in DAYS for trip in timed(porto, learn(porto, day)) if not trip["depart"].startswith(day)
    ]
    judge("learnt from the other day", unseen, 0.18)


def check_hills() -> None:
    [tile] = (SHARED / "elevation").glob("N42E001*")
    andorra = ["--map", SHARED / "maps" / "andorra.osm.pbf", "--elevation", tile, "--profile", "bike"]
    town, summit = "42.5063,1.5218", "42.5404,1.7197"
    up, down = (
        json.loads(run(*andorra, "--from", start, "--to", goal))["features"][0]["properties"]
        for start, goal in [(town, summit), (summit, town)]
    )
    rise, fall = up["ascent_m"] - up["descent_m"], down["descent_m"] - down["ascent_m"]
    print(f"Andorra: {rise:.0f} m up in {up['duration_s']:.0f} s, and down in {down['duration_s']:.0f} s")
    assert up["duration_s"] >= 2 * down["duration_s"]
    # The Envalira pass is at 2,408 m, and Andorra la Vella at about 1,020.
    assert abs(rise - fall) < 1 and abs(rise - 1388) < 60


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check_traffic(Path(scratch) / "porto.route")
    check_hills()
