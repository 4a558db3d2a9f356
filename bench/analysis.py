"""Measures `nearest` against the matrix, a wide matrix's memory, and an isochrone's many bands.

usage: $(../shared/tools/install-peers) bench/analysis.py BINARY

Run nothing else meanwhile.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
MILAN = SHARED / "maps" / "milan.osm.pbf"

sys.path.insert(0, str(SHARED / "tools"))
import race


def measure(name: str, *command: object) -> float:
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["/usr/bin/time", "-f", "%U %S %M", "-o", report.name, *map(str, command)]
        started = time.perf_counter()
        subprocess.run(timed, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wall_s = time.perf_counter() - started
        user_s, system_s, peak_kb = map(float, report.read().split())
    print(f"{name}: {wall_s:.2f} s, {user_s + system_s:.2f} s CPU, {peak_kb / 1024:.0f} MB", flush=True)
    return wall_s


def save(path: Path, places: Iterable[tuple[float, float]]) -> Path:
    path.write_text("id,lat,lon\n" + "".join(f"{n},{lat},{lon}\n" for n, (lat, lon) in enumerate(places)))
    return path


def main(binary: str, folder: Path) -> None:
    points, rng = race.street_points(MILAN, 20_000, 1), random.Random(1)
    one, few, many, most = (
        save(folder / f"{count}.csv", rng.choices(points, k=count)) for count in (1, 1000, 100_000, 800_000)
    )
    measure("build", binary, "build", MILAN, "--profile", "car", "-o", folder / "milan.route")
    on_map = ("--map", folder / "milan.route")
    ends = ("--sources", many, "--destinations", few, *on_map)
    matrix_s = measure("matrix 100,000 x 1,000, wide", binary, "matrix", "--wide", *ends)
    for count in (1, 5):
        nearest_s = measure(f"nearest {count}", binary, "nearest", "--count", count, *ends)
        print(f"  the matrix takes {matrix_s / nearest_s:.1f} times as long")
    measure("matrix 1 x 800,000", binary, "matrix", "--sources", one, "--destinations", most, *on_map)
    for step in (1, 0.25):
        bands = ("--minutes", ",".join(str(step * band) for band in range(1, 121)))
        measure(f"120 bands of {step} min", binary, "isochrone", "--from", "45.4642,9.19", *bands, *on_map)
    measure(
        "isochrone of 1,000 sources", binary, "isochrone", "--sources", few, "--minutes", "1,2,5", *on_map
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
