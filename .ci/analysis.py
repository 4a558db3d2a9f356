#!/usr/bin/env python3
"""Checks matrices, batches and isochrones on real maps, with and without each what-if.

A matrix and a batch must equal Dijkstra's routes. An isochrone must agree with the routes to
random streets, and GDAL must call its polygons valid and nested.

Usage: PYTHONPATH=bench .ci/analysis.py ROUTE_BINARY [MAPS_FOLDER]
"""

import csv
import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from common import prepare, run, scratch

Position = tuple[float, float]
"""Longitude and latitude."""

CASES = [("malta", "car"), ("portland", "car"), ("newport", "bike"), ("liechtenstein", "foot")]
MATRIX_PLACES = 70
DIJKSTRA_TRIPS = 60
STREETS = 600
LEAST_AGREEMENT = 0.9


def is_inside(geometry: dict[str, Any], position: Position) -> bool:
    parts = geometry["coordinates"]
    rings = parts if geometry["type"] == "Polygon" else [ring for part in parts for ring in part]
    x, y = position
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for ring in rings
        for (x0, y0), (x1, y1) in pairwise(ring)
    )
    return bool(crossings % 2)


@dataclass
class Study:
    """One profile on one prepared map."""

    binary: str
    folder: Path
    travel: list[str]
    rng: random.Random

    def route(self, *args: str | Path) -> str:
        return run(self.binary, *args, *self.travel)

    def save(self, name: str, *lines: str) -> str:
        (self.folder / name).write_text("\n".join(lines), encoding="utf-8")
        return str(self.folder / name)

    def points(self, name: str, positions: list[Position]) -> str:
        return self.save(name, "lat,lon", *(f"{lat},{lon}" for lon, lat in positions))

    def figures(self, *args: str) -> list[tuple[str, str, str]]:
        rows = csv.DictReader(self.route(*args).splitlines())
        return [(row["distance_m"], row["duration_s"], row["status"]) for row in rows]

    def batch(self, trips: list[tuple[Position, Position]], *args: str) -> list[tuple[str, str, str]]:
        rows = (f"{a[0]},{a[1]},{b[0]},{b[1]}" for a, b in trips)
        table = self.save("trips.csv", "from_lon,from_lat,to_lon,to_lat", *rows)
        return self.figures("batch", table, *args)

    def streets(self) -> list[Position]:
        """The middle of a segment of each road."""
        middles = []
        for road in json.loads(self.route("export"))["features"]:
            if road["properties"]["highway"] != "ferry":
                (x0, y0), (x1, y1) = self.rng.choice(list(pairwise(road["geometry"]["coordinates"])))
                middles.append((round((x0 + x1) / 2, 7), round((y0 + y1) / 2, 7)))
        return middles

    def what_ifs(self, places: list[Position]) -> dict[str, list[str]]:
        """Changes to the ways that routes between the places use most."""
        used: Counter[int] = Counter()
        for (x0, y0), (x1, y1) in pairwise(places[:12]):
            trip = self.route("--from", f"{y0},{x0}", "--to", f"{y1},{x1}")
            used.update(json.loads(trip)["features"][0]["properties"]["ways"])
        ways = [way for way, _ in used.most_common(200)]
        speeds = (f"{way},{self.rng.choice([0, 3, 40, 400, 400])}" for way in ways[::5])
        boxes = [
            [[[x + dx * 0.003, y + dy * 0.002] for dx, dy in [(-1, -1), (2, -1), (0, 2), (-1, -1)]]]
            for x, y in places[:5]
        ]
        area = json.dumps({"type": "MultiPolygon", "coordinates": boxes})
        return {
            "as it is": [],
            "avoid": ["--avoid", "toll,motorway,ferry,tunnel,unpaved"],
            "area": ["--avoid-area", self.save("area.geojson", area)],
            "close": ["--close", ",".join(map(str, ways[::25]))],
            "speeds": ["--speeds", self.save("speeds.csv", "way_id,speed_kmh", *speeds)],
            "size": ["--height", "4.5", "--width", "2.6", "--weight", "40"],
        }

    def check_tables(self, places: list[Position], what_if: list[str]) -> Iterator[str]:
        matrix = self.figures("matrix", "--sources", self.points("places.csv", places), *what_if)
        trips = [(a, b) for a in places for b in places]
        if self.batch(trips, *what_if) != matrix:
            yield "the batch differs from the matrix"
        sample = self.rng.sample(range(len(trips)), DIJKSTRA_TRIPS)
        dijkstra = self.batch([trips[i] for i in sample], "--algorithm", "dijkstra", *what_if)
        if dijkstra != [matrix[i] for i in sample]:
            yield "Dijkstra differs from the matrix"
        if not any(status == "ok" for _, _, status in dijkstra):
            yield "there are no routes to compare"

    def check_isochrone(self, centre: Position, streets: list[Position], what_if: list[str]) -> Iterator[str]:
        # Routes move a place off a closed street, which says nothing about that street.
        snaps = self.batch([(street, street) for street in streets], "--max-snap", "0.1", *what_if)
        streets = [street for street, snap in zip(streets, snaps, strict=True) if snap[2] == "ok"]
        by_km, reverse = self.rng.random() < 0.3, self.rng.random() < 0.5
        ends = [self.points("centre.csv", [centre]), self.points("streets.csv", streets)]
        sources, destinations = reversed(ends) if reverse else ends
        table = ["matrix", "--sources", sources, "--destinations", destinations, *what_if]
        metric = ["--optimize", "distance"] if by_km else []
        spent = [
            (float(metres) / 1000 if by_km else float(seconds) / 60) if status == "ok" else 1e9
            for metres, seconds, status in self.figures(*table, *metric)
        ]
        reached = sorted(figure for figure in spent if figure < 1e9)
        limits = [round(reached[len(reached) // share], 2) + 0.01 for share in (2, 6)]
        unit = "km" if by_km else "minutes"
        path = self.folder / "reach.geojson"
        self.route(
            *("isochrone", "--from", f"{centre[1]},{centre[0]}", "-o", str(path), *what_if),
            *(f"--{unit}", ",".join(map(str, limits)), *(["--reverse"] if reverse else [])),
        )
        features = json.loads(path.read_text(encoding="utf-8"))["features"]
        for limit, feature in zip(limits, features, strict=True):
            verdicts = Counter(
                (figure <= limit) + is_inside(feature["geometry"], street)
                for figure, street in zip(spent, streets, strict=True)
            )
            agreement = verdicts[2] / (verdicts[1] + verdicts[2])
            print(f" {agreement:.0%}", end="")
            if agreement < LEAST_AGREEMENT:
                yield f"{limit} {unit} around {centre}: {agreement:.0%} of streets agree"
        sql = (
            "SELECT ST_IsValid(a.geometry) AND ST_Covers(a.geometry, b.geometry) AS sound "
            f"FROM reach a, reach b WHERE a.{unit} >= b.{unit}"
        )
        answer = run("ogrinfo", "-q", "-dialect", "sqlite", "-sql", sql, path)
        if re.findall(r"sound \(\w+\) = (\S+)", answer) != ["1"] * 3:
            yield f"GDAL finds the areas around {centre} invalid or not nested"


def main() -> None:
    binary = sys.argv[1]
    maps = Path(sys.argv[2] if len(sys.argv) > 2 else "../shared/maps")
    failures = []
    for name, profile in CASES:
        with scratch() as folder:
            prepared = str(prepare(binary, maps / f"{name}.osm.pbf", folder, profile))
            travel = ["--map", prepared, "--profile", profile]
            study = Study(binary, folder, travel, random.Random(name))
            streets = study.streets()
            places = study.rng.sample(streets, MATRIX_PLACES)
            print(f"{name}, {profile}: streets on which isochrones and routes agree:", end="")
            for kind, what_if in study.what_ifs(places).items():
                centre, *sample = study.rng.sample(streets, STREETS)
                faults = [
                    *study.check_tables(places, what_if),
                    *study.check_isochrone(centre, sample, what_if),
                ]
                failures += [f"FAIL {name}, {profile}, {kind}: {fault}" for fault in faults]
            print(flush=True)
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main()
