"""Prints how route's trips compare with OSRM's on OSRM's own times, and what alternatives cost.

usage: $(../shared/tools/install-peers) bench/tours.py BINARY
"""

import csv
import importlib
import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
SHARED = PROJECT.parent / "shared"
MILAN = SHARED / "maps" / "milan.osm.pbf"

sys.path.insert(0, str(SHARED / "tools"))
osrm, peers = map(importlib.import_module, ("osrm", "peers"))


def trip(scratch: Path, stops: list[tuple[float, float]]) -> tuple[list[int], float]:
    """The order, and the seconds that the whole command took."""
    text = "id,lon,lat\n" + "".join(f"{n},{lon},{lat}\n" for n, (lon, lat) in enumerate(stops))
    command = [sys.argv[1], "trip", "-", "--map", str(scratch / "milan.route"), "--format", "csv"]
    started = time.perf_counter()
    sheet = subprocess.check_output(command, input=text, text=True, stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    return [int(row["id"]) for row in csv.DictReader(sheet.splitlines())], seconds


def main() -> None:
    rng = random.Random(1)

    def stops(count: int) -> list[tuple[float, float]]:
        return [(rng.uniform(9.13, 9.24), rng.uniform(45.44, 45.51)) for _ in range(count)]

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        peers.quietly([sys.argv[1], "build", MILAN, "--profile", "car", "-o", scratch / "milan.route"])
        engine, ratios, seconds = peers.Osrm(MILAN, scratch / "osrm").engine, [], []
        for places in (stops(100) for _ in range(10)):
            table = engine.Table(osrm.TableParameters(coordinates=places))["durations"]
            visits = engine.Trip(osrm.TripParameters(coordinates=places))["waypoints"]
            theirs = [n for _, n in sorted((v["waypoint_index"], n) for n, v in enumerate(visits))]
            ours, taken = trip(scratch, places)
            rounds = (ours, [*theirs, theirs[0]])
            costs = [sum(table[a][b] for a, b in itertools.pairwise(order)) for order in rounds]
            ratios.append(costs[0] / costs[1])
            seconds.append(taken)
        wins, median = sum(ratio < 1 for ratio in ratios), statistics.median(ratios)
        print(f"100 stops: {wins} of 10 beat OSRM on its own times, at a median {median:.3f} of its round")
        print(f"100 stops take {max(seconds):.2f} s, and 1,000 take {trip(scratch, stops(1000))[1]:.1f} s")


if __name__ == "__main__":
    main()
