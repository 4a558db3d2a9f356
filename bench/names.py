"""Measures search by name: how often it is right, how long it takes, and what the index costs.

Seeded addresses of the map are typed as "number street", plainly and with one typing error in the
street. A text is right if the first result is within 50 m of the address. A map with few addresses
is timed on its streets' names too. --check measures no times, and fails if a target is missed.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from common import Server, arguments, metres, route_server, scratch, serving

COUNT, WITHIN_M, SEED = 500, 50, 1
TARGETS = {"plain": 0.95, "mistyped": 0.85}
LARGEST_SHARE = 0.15


class Address(NamedTuple):
    number: str
    street: str
    lon: float
    lat: float


def features(path: Path, key: str) -> list[Any]:
    """The objects with a key, as osmium sees them. A closed way counts once."""
    with scratch() as folder:
        chosen = folder / "chosen.osm.pbf"
        subprocess.run(["osmium", "tags-filter", path, key, "-o", chosen], check=True)
        command = ["osmium", "export", str(chosen), "-f", "geojsonseq", "-a", "type,id"]
        lines = subprocess.check_output(command).decode().split("\x1e")[1:]
    found = (json.loads(line) for line in lines)
    return list({(f["properties"]["@type"], f["properties"]["@id"]): f for f in found}.values())


def corners(coordinates: list[Any]) -> list[list[float]]:
    if isinstance(coordinates[0], list):
        return [corner for part in coordinates for corner in corners(part)]
    return [coordinates]


def addresses(path: Path) -> list[Address]:
    found = []
    for feature in features(path, "addr:housenumber"):
        tags, points = feature["properties"], corners(feature["geometry"]["coordinates"])
        if "addr:housenumber" in tags and "addr:street" in tags:
            lon, lat = (statistics.fmean(point[axis] for point in points) for axis in (0, 1))
            found.append(Address(tags["addr:housenumber"], tags["addr:street"], lon, lat))
    return found


def mistype(text: str, rng: random.Random) -> str:
    """Adds, drops or changes one character, or swaps two."""
    at, letter = rng.randrange(max(1, len(text) - 1)), rng.choice("abcdefghijklmnopqrstuvwxyz")
    before, one, two, after = text[:at], text[at : at + 1], text[at + 1 : at + 2], text[at + 2 :]
    return before + rng.choice([letter + one + two, two, letter + two, two + one]) + after


class Searcher:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.seconds: list[float] = []

    def first(self, text: str) -> list[float] | None:
        started = time.perf_counter()
        status, body = self.server.get("/search?" + urlencode({"q": text}))
        self.seconds.append(time.perf_counter() - started)
        # The start of a name may be blank, or look like coordinates, and is then refused.
        found = [] if status == 400 else json.loads(body)["features"]
        return corners(found[0]["geometry"]["coordinates"])[0] if found else None

    def finds(self, text: str, address: Address) -> bool:
        at = self.first(text)
        return at is not None and metres((address.lat, address.lon), (at[1], at[0])) <= WITHIN_M


def build(binary: str, path: Path, output: Path, *options: str) -> float:
    started = time.perf_counter()
    subprocess.run([binary, "build", path, "-o", output, *options], check=True, capture_output=True)
    return time.perf_counter() - started


def measure(server: Searcher, path: Path, is_timed: bool) -> dict[str, float]:
    rng, mapped = random.Random(SEED), addresses(path)
    sample = rng.sample(mapped, min(COUNT, len(mapped)))
    figures = {
        "addresses": len(sample),
        "plain": statistics.fmean(server.finds(f"{a.number} {a.street}", a) for a in sample),
        "mistyped": statistics.fmean(server.finds(f"{a.number} {mistype(a.street, rng)}", a) for a in sample),
    }
    if is_timed:
        roads = features(path, "w/highway=primary,secondary,tertiary,living_street")
        names = sorted({road["properties"].get("name", "") for road in roads} - {""})
        for name in rng.choices(names, k=COUNT):
            for text in (name, mistype(name, rng), name[: rng.randint(1, len(name))]):
                server.first(text)
        figures["median_ms"] = statistics.median(server.seconds) * 1000
        figures["p99_ms"] = statistics.quantiles(server.seconds, n=100)[98] * 1000
    return figures


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    with scratch() as folder:
        named, bare = folder / "named.route", folder / "bare.route"
        ratios = [
            build(args.binary, args.map, named) / build(args.binary, args.map, bare, "--no-names")
            for _ in range(1 if args.check or args.map.stat().st_size > 10**7 else 101)
        ]
        with serving(route_server(args.binary, named)) as server:
            figures = measure(Searcher(server), args.map, not args.check)
        figures["added_size"] = named.stat().st_size / bare.stat().st_size - 1
    if not args.check:
        figures["added_build_time"] = statistics.median(ratios) - 1
    print("  ".join(f"{name} {value:.3g}" for name, value in figures.items()))
    missed = [name for name, least in TARGETS.items() if figures[name] < least]
    missed += ["added_size"] * (figures["added_size"] > LARGEST_SHARE)
    if args.check and missed:
        sys.exit(f"missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
