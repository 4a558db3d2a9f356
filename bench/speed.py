"""Measures what the hierarchy takes on Milan and on a street grid: disk, memory, and large matrices.

usage: $(../shared/tools/install-peers) bench/speed.py BINARY

`../shared/tools/race.py` has the figures beside OSRM. Run nothing else meanwhile.
"""

import sys
import tempfile
from pathlib import Path

from compare import MILAN, Command, measure, place_lines, ratio, write_grid, write_lines

import race  # isort: skip (compare puts it on the path)


def builds(binary: str, folder: Path) -> None:
    grid = write_grid(folder)
    for name, extract, profiles in [
        ("grid", grid, "car"),
        ("milan-all", MILAN, "car,bike,foot"),
        ("milan", MILAN, "car"),
    ]:
        prepared = folder / f"{name}.route"
        build: Command = [binary, "build", extract, "--profile", profiles, "-o", prepared]
        measure(f"build {extract.name} for {profiles}", build, 1)
        print(f"  file: {prepared.stat().st_size / 2**20:.1f} MB")


def matrices(binary: str, folder: Path) -> None:
    lines = place_lines(race.street_points(MILAN, 800_000, 1))

    def table(command: str, sources: int, destinations: int) -> Command:
        starts = write_lines(folder / f"from-{sources}.csv", ["lat,lon", *lines[-sources:]])
        goals = write_lines(folder / f"to-{destinations}.csv", ["lat,lon", *lines[:destinations]])
        files: Command = ["--sources", starts, "--destinations", goals]
        return [binary, command, "--map", folder / "milan.route", *files, "-o", "/dev/null"]

    for sources, destinations in [(100_000, 1), (1, 100_000), (1, 800_000), (1000, 1000)]:
        measure(f"{sources:,}x{destinations:,} matrix", table("matrix", sources, destinations), 1)
    whole = measure("100,000x1,000 matrix", table("matrix", 100_000, 1000), 1)
    nearest = measure("its 3 nearest", [*table("nearest", 100_000, 1000), "--count", "3"], 3)
    ratio("time against the matrix", nearest.wall_s, whole.wall_s)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        builds(sys.argv[1], Path(scratch))
        matrices(sys.argv[1], Path(scratch))
