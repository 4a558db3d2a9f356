#!/usr/bin/env python3
"""Compares the routes of two `route` binaries, for a change that should alter none or few.

usage: same_routes.py OLD_BINARY NEW_BINARY MAP... [--pairs N]

For each map and released profile, both route the same seeded pairs of points on the map's roads.
It prints how many agree in line, distance and duration, and fails unless all do.
"""

import argparse
import json
import random
import subprocess
import sys
from typing import Any

Feature = dict[str, Any]


def run(binary: str, *args: str, stdin: str = "") -> list[Feature]:
    done = subprocess.run([binary, *args], input=stdin, capture_output=True, text=True, check=True)
    return list(json.loads(done.stdout)["features"])


def trips(binary: str, map_path: str, count: int) -> str:
    roads = run(binary, "export", "--map", map_path)
    rng = random.Random(1)

    def point() -> str:
        lon, lat = rng.choice(rng.choice(roads)["geometry"]["coordinates"])
        return f"{lat + rng.uniform(-2e-4, 2e-4):.7f},{lon + rng.uniform(-2e-4, 2e-4):.7f}"

    return "from_lat,from_lon,to_lat,to_lon\n" + "".join(f"{point()},{point()}\n" for _ in range(count))


def outcome(feature: Feature) -> tuple[object, float, float]:
    return feature["geometry"], feature["properties"]["distance_m"], feature["properties"]["duration_s"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", nargs=2)
    parser.add_argument("maps", nargs="+")
    parser.add_argument("--pairs", type=int, default=200)
    args = parser.parse_args()
    differing = 0
    for map_path in args.maps:
        table = trips(args.binaries[0], map_path, args.pairs)
        for profile in ("car", "bike", "foot"):
            batch = ("batch", "-", "--map", map_path, "--profile", profile, "--format", "geojson")
            old, new = (run(binary, *batch, stdin=table) for binary in args.binaries)
            same = sum(outcome(a) == outcome(b) for a, b in zip(old, new, strict=True))
            differing += args.pairs - same
            print(f"{map_path} {profile}: {same} of {args.pairs} the same")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())
