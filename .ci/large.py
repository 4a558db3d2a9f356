"""Checks the hierarchy against Dijkstra on a map so large that it is cut and built in other ways.

usage: PYTHONPATH=bench large.py BINARY MAP.osm.pbf
"""

import csv
import sys
from pathlib import Path

from common import prepare, run, scratch, street_places, streets, write_csv, write_trips

TRIPS = 150


def figures(*command: object) -> list[tuple[str, ...]]:
    rows = csv.DictReader(run(sys.argv[1], *command).splitlines())
    return [(row["status"], row["distance_m"], row["duration_s"], row.get("cost", "")) for row in rows]


def main(extract: Path, folder: Path) -> None:
    on_map = ["--map", prepare(sys.argv[1], extract, folder, "car,foot", "--optimize", "time,distance")]
    places = street_places(extract, 2 * TRIPS)
    batch = ["batch", write_trips(folder / "trips.csv", places), *on_map]
    starts, goals = (write_csv(folder / f"{end}.csv", "lat,lon", places[end::2]) for end in (0, 1))
    closed = ",".join(str(way) for way, _ in streets(extract)[::500])
    for options in ([], ["--optimize", "distance"], ["--profile", "foot"], ["--close", closed]):
        expected = figures(*batch, *options, "--algorithm", "dijkstra")
        routed = sum(row[0] == "ok" for row in expected)
        # Only motorways cross some of the rivers, so walkers often have no route.
        assert routed > TRIPS / 3, routed
        assert figures(*batch, *options) == expected, options
        diagonal = figures("matrix", "--sources", starts, "--destinations", goals, *on_map, *options)
        assert [row[:3] for row in diagonal[:: TRIPS + 1]] == [row[:3] for row in expected], options
        print(f"{routed} routes and their cells of a matrix equal Dijkstra's:", *options[:1])


if __name__ == "__main__":
    with scratch() as temporary:
        main(Path(sys.argv[2]), temporary)
