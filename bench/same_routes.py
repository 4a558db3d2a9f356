"""Compares the routes of two `route` binaries, for a change that should alter none.

For each map and profile, both route the same seeded pairs of points near the map's roads.
It prints how many agree in ways, line, distance and duration, and fails unless all do.
"""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path

from common import run, scratch

PROFILES = ("car", "bike", "foot", "truck", "wheelchair")


def trips(binary: str, extract: Path, count: int) -> list[list[str]]:
    roads = json.loads(run(binary, "export", "--map", extract))["features"]
    rng = random.Random(1)

    def point() -> str:
        lon, lat = rng.choice(rng.choice(roads)["geometry"]["coordinates"])
        return f"{lat + rng.uniform(-2e-4, 2e-4):.7f},{lon + rng.uniform(-2e-4, 2e-4):.7f}"

    return [["--from", point(), "--to", point()] for _ in range(count)]


def outcome(*command: str | Path) -> object:
    """The route, or the exit code if there is none."""
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        return done.returncode
    line = json.loads(done.stdout)["features"][0]
    return line["geometry"], [line["properties"][key] for key in ("ways", "distance_m", "duration_s")]


def compare(binaries: list[str], extract: Path, pairs: int, folder: Path) -> bool:
    prepared = [(binary, folder / f"{index}.route") for index, binary in enumerate(binaries)]
    for binary, path in prepared:
        run(binary, "build", extract, "--profile", ",".join(PROFILES), "-o", path)
    asked, agrees = trips(binaries[0], extract, pairs), True
    for profile in PROFILES:
        old, new = (
            [outcome(binary, "--map", path, "--profile", profile, *trip) for trip in asked]
            for binary, path in prepared
        )
        differing = [trip for trip, a, b in zip(asked, old, new, strict=True) if a != b]
        found = sum(not isinstance(route, int) for route in old)
        print(f"  {profile}: {pairs - len(differing)} of {pairs} the same, {found} with a route", flush=True)
        for trip in differing[:3]:
            print("    not", *trip)
        agrees &= not differing
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", nargs=2)
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--pairs", type=int, default=200)
    args = parser.parse_args()
    agrees = True
    for extract in args.maps:
        print(extract.name)
        with scratch() as folder:
            agrees &= compare(args.binaries, extract, args.pairs, folder)
    return int(not agrees)


if __name__ == "__main__":
    sys.exit(main())
