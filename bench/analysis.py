"""Measures `nearest` against the matrix, narrow matrices' memory, and an isochrone's many bands.

usage: $(../shared/tools/install-peers) bench/analysis.py BINARY

Run nothing else meanwhile.
"""

import sys
import tempfile
from pathlib import Path

from compare import MILAN, Command, measure, place_lines, ratio, write_lines

import race  # isort: skip (compare puts it on the path)


def main(binary: str, folder: Path) -> None:
    lines, prepared = place_lines(race.street_points(MILAN, 800_000, 1)), folder / "milan.route"
    measure("build", [binary, "build", MILAN, "--profile", "car", "-o", prepared], 1)

    def table(command: str, sources: int, destinations: int, *options: str) -> Command:
        starts = write_lines(folder / f"from-{sources}.csv", ["lat,lon", *lines[-sources:]])
        goals = write_lines(folder / f"to-{destinations}.csv", ["lat,lon", *lines[:destinations]])
        return [binary, command, "--map", prepared, "--sources", starts, "--destinations", goals, *options]

    for sources, destinations in [(100_000, 1), (1, 100_000), (1, 800_000)]:
        measure(f"{sources:,}x{destinations:,} matrix", table("matrix", sources, destinations), 1)
    whole = measure("100,000x1,000 matrix, wide", table("matrix", 100_000, 1000, "--wide"), 1)
    for count in ("1", "3"):
        nearest = measure(f"its {count} nearest", table("nearest", 100_000, 1000, "--count", count), 3)
        ratio("time against the matrix", nearest.wall_s, whole.wall_s)
    bands = ",".join(str(band / 4) for band in range(1, 121))
    measure("120 bands", [binary, "isochrone", "--map", prepared, "--from=45.4642,9.19", "--minutes", bands], 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
