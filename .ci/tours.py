"""Checks trips and alternatives on real cities: tours.py ROUTE_BINARY."""

import csv
import json
import random
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from pyvrp import Model
from pyvrp.stop import MaxRuntime

PROJECT = Path(__file__).resolve().parents[1]
MAPS = PROJECT.parent / "shared" / "maps"
# South, west, north and east.
CITIES = {"milan": (45.44, 9.13, 45.51, 9.24), "porto": (41.14, -8.68, 41.19, -8.57)}


def route(*words: str | Path) -> str:
    return subprocess.check_output([sys.argv[1], *words], text=True, stderr=subprocess.DEVNULL)


def rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(text.splitlines()))


def place(city: str, rng: random.Random) -> str:
    south, west, north, east = CITIES[city]
    return f"{rng.uniform(south, north):.6f},{rng.uniform(west, east):.6f}"


def check_against_pyvrp(scratch: Path) -> None:
    rng, stops, milan = random.Random(1), scratch / "stops.csv", scratch / "milan.route"
    stops.write_text("id,lat,lon\n" + "".join(f"{n},{place('milan', rng)}\n" for n in range(100)))
    order = [int(row["id"]) for row in rows(route("trip", stops, "--map", milan, "--format", "csv"))]
    assert sorted(order) == [0, *range(100)], order
    tenths = {
        (int(row["from_id"]), int(row["to_id"])): round(10 * float(row["duration_s"]))
        for row in rows(route("matrix", "--sources", stops, "--map", milan))
    }
    model = Model()
    places = [model.add_location(0, 0) for _ in range(100)]
    model.add_depot(places[0])
    model.add_vehicle_type(1)
    for client in places[1:]:
        model.add_client(client)
    for (start, goal), cost in tenths.items():
        model.add_edge(places[start], places[goal], cost)
    theirs = model.solve(MaxRuntime(10), display=False).cost()
    ratio = sum(tenths[leg] for leg in pairwise(order)) / theirs
    print(f"100 stops in Milan: {ratio:.4f} of PyVRP's round")
    assert ratio <= 1.01


def check_alternatives(city: str, prepared: Path) -> None:
    rng, counts = random.Random(2), list[int]()
    while len(counts) < 200:
        ends = ["--from", place(city, rng), "--to", place(city, rng)]
        features = json.loads(route(*ends, "--map", prepared, "--alternatives", "3"))["features"]
        best, others = features[0]["properties"], [f["properties"] for f in features[3:]]
        assert all(other["cost"] <= 1.25 * best["cost"] + 0.1 for other in others)
        if best["distance_m"] > 5000:
            counts.append(len(others))
    shares = [sum(count >= least for count in counts) / len(counts) for least in (1, 2, 3)]
    print(f"{city}: trips over 5 km with one, two and three alternatives: {shares}")
    assert shares[0] >= 0.7


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for city in CITIES:
            prepared = scratch / f"{city}.route"
            route("build", MAPS / f"{city}.osm.pbf", "--profile", "car", "-o", prepared)
            check_alternatives(city, prepared)
        check_against_pyvrp(scratch)


if __name__ == "__main__":
    main()
