"""Measures the time, memory and disk of builds: Milan, a street grid, and stitched maps.

usage: $(../shared/tools/install-peers) bench/builds.py BINARY STITCHED.osm.pbf [LARGER.osm.pbf]

The maps come from `../shared/tools/stitch.py 5` and `12`. Run nothing else meanwhile.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import MILAN, Command, measure, write_grid

FIRST_ID = 10**13
NODES_PER_ROAD_NODE = 5
HOUSES_IN_A_ROW = 2000


def with_buildings(extract: Path, folder: Path) -> Path:
    """The map, and rows of square buildings and fields with five times as many nodes as it has."""
    facts = json.loads(subprocess.check_output(["osmium", "fileinfo", "-e", "-j", extract]))["data"]
    west, south, east, north = facts["bbox"]
    houses = facts["count"]["nodes"] * NODES_PER_ROAD_NODE // 4
    rows, buildings = houses // HOUSES_IN_A_ROW + 1, folder / "buildings.osm.pbf"
    command: Command = ["osmium", "cat", "-F", "opl", "-o", buildings]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as osmium:
        assert osmium.stdin
        for house in range(houses):
            row, column = divmod(house, HOUSES_IN_A_ROW)
            x, y = west + (east - west) * column / HOUSES_IN_A_ROW, south + (north - south) * row / rows
            corners = [(x, y), (x + 1e-4, y), (x + 1e-4, y + 1e-4), (x, y + 1e-4)]
            nodes = enumerate(corners, FIRST_ID + 4 * house)
            osmium.stdin.writelines(f"n{node} x{lon:.7f} y{lat:.7f}\n" for node, (lon, lat) in nodes)
        for house in range(houses):
            ring = ",".join(f"n{FIRST_ID + 4 * house + corner % 4}" for corner in range(5))
            tag = "building=yes" if house % 10 else "landuse=farmland"
            osmium.stdin.write(f"w{FIRST_ID + house} T{tag} N{ring}\n")
    merged = folder / "with-buildings.osm.pbf"
    subprocess.check_call(["osmium", "merge", extract, buildings, "-o", merged])
    return merged


def main(binary: str, stitched: Path, larger: list[Path], folder: Path) -> None:
    prepared, three = folder / "map.route", "car,bike,foot"
    for extract, profiles, runs in [
        (MILAN, three, 5),
        (write_grid(folder), "car", 1),
        (stitched, "car", 5),
        (with_buildings(stitched, folder), "car", 1),
        (stitched, three, 5),
        *((extract, three, 1) for extract in larger),
    ]:
        build: Command = [binary, "build", extract, "--profile", profiles, "-o", prepared]
        measure(f"{extract.name} for {profiles}", build, runs)
        print(f"  file: {prepared.stat().st_size / 2**20:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        maps = [Path(name) for name in sys.argv[2:]]
        main(sys.argv[1], maps[0], maps[1:], Path(scratch))
