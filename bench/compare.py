"""Measures route beside its peers, and prints each figure with its ratio.

usage: $(../shared/tools/install-peers) bench/compare.py BINARY STITCHED.osm.pbf [PART...]

The parts are extract, queries and analysis; the default is all. STITCHED comes from
`../shared/tools/stitch.py 5`. routx must be on the PATH. Run nothing else meanwhile.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SHARED = PROJECT.parent / "shared"
MILAN = SHARED / "maps" / "milan.osm.pbf"
MILAN_TRIP = ["--from", "45.44,9.13", "--to", "45.51,9.24"]
GRID_SIDE = 300
GRID_STEP_DEGREES = 0.001

sys.path.insert(0, str(SHARED / "tools"))
import peers
import race

Command = Sequence[str | Path]
Place = tuple[float, float]


@dataclass
class Usage:
    wall_s: float
    cpu_s: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.wall_s:.3f} s, {self.cpu_s:.2f} s CPU, {self.peak_mb:.0f} MB"


def run_once(command: Command) -> Usage:
    with tempfile.NamedTemporaryFile("r") as report:
        started = time.perf_counter()
        peers.quietly(["/usr/bin/time", "-f", "%U %S %M", "-o", report.name, *command])
        wall_s = time.perf_counter() - started
        user_s, system_s, peak_kb = map(float, report.read().split())
    return Usage(wall_s, user_s + system_s, peak_kb / 1024)


def measure_all(commands: dict[str, Command], runs: int) -> list[Usage]:
    """Each whole process's run of median wall time. They take turns, so that drift hits all alike."""
    rounds = [[run_once(command) for command in commands.values()] for _ in range(runs)]
    medians = [sorted(own, key=lambda u: u.wall_s)[runs // 2] for own in zip(*rounds, strict=True)]
    for name, usage in zip(commands, medians, strict=True):
        print(f"{name}: {usage}", flush=True)
    return medians


def measure(name: str, command: Command, runs: int = 9) -> Usage:
    return measure_all({name: command}, runs)[0]


def ratio(name: str, figure: float, other: float) -> None:
    print(f"  {name}: {figure / other:.2f}", flush=True)


def write_lines(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("\n".join(lines) + "\n")
    return path


def place_lines(places: Sequence[Place]) -> list[str]:
    return [f"{lat},{lon}" for lat, lon in places]


def write_grid(folder: Path) -> Path:
    """A uniform grid of residential streets on the equator, a way for each block."""
    cells = [(row, column) for row in range(GRID_SIDE) for column in range(GRID_SIDE)]
    lines = [
        f"n{index} x{column * GRID_STEP_DEGREES:.3f} y{row * GRID_STEP_DEGREES:.3f}"
        for index, (row, column) in enumerate(cells, 1)
    ]
    for index, (row, column) in enumerate(cells, 1):
        for way, (along, step) in enumerate([(column, 1), (row, GRID_SIDE)], 2 * index):
            if along + 1 < GRID_SIDE:
                lines.append(f"w{way} Thighway=residential Nn{index},n{index + step}")
    grid = folder / "grid.osm.pbf"
    peers.quietly(["osmium", "cat", write_lines(folder / "grid.opl", lines), "-o", grid])
    return grid


def extract(binary: str, stitched: Path, folder: Path) -> None:
    """One route straight from an extract."""
    decode, ours = measure_all(
        {
            "osmium fileinfo -e, Milan": ["osmium", "fileinfo", "-e", MILAN],
            "route, Milan PBF": [binary, "--map", MILAN, *MILAN_TRIP],
        },
        41,
    )
    ratio("time against osmium", ours.wall_s, decode.wall_s)
    xml = folder / "milan.osm"
    peers.quietly(["osmium", "cat", MILAN, "-o", xml])
    routx, from_xml = measure_all(
        {
            "routx, Milan XML": ["routx", xml, "45.44", "9.13", "45.51", "9.24"],
            "route, Milan XML": [binary, "--map", xml, *MILAN_TRIP],
        },
        9,
    )
    ratio("speed against routx", routx.wall_s, from_xml.wall_s)
    ratio("memory against routx", from_xml.peak_mb, routx.peak_mb)
    start, goal = place_lines(race.street_points(stitched, 2, 1))
    trip = ["--from", start, "--to", goal]
    small, large = measure_all(
        {
            "route, Milan PBF again": [binary, "--map", MILAN, *MILAN_TRIP],
            "route, stitched PBF": [binary, "--map", stitched, *trip],
        },
        9,
    )
    ratio("time against Milan", large.wall_s, small.wall_s)
    ratio("memory against Milan", large.peak_mb, small.peak_mb)
    prepared = folder / "stitched-car.route"
    peers.quietly([binary, "build", stitched, "--profile", "car", "-o", prepared])
    opened = measure("route, stitched .route", [binary, "--map", prepared, *trip], 21)
    ratio("time against osmium on Milan", opened.wall_s, decode.wall_s)


def time_queries(binary: str, pbf: Path, profiles: str, folder: Path) -> float:
    """Prints the query figures of a map. Returns a car's mean microseconds with a closure."""
    prepared = folder / "queries.route"
    build: Command = [binary, "build", pbf, "--profile", profiles, "-o", prepared]
    measure(f"build {pbf.name} for {profiles}", build, 1)
    print(f"  file: {prepared.stat().st_size / 2**20:.0f} MB")
    places = write_lines(folder / "places", place_lines(race.street_points(pbf, 4000, 1)))
    bench = ["cargo", "bench", "-q", "-p", "route-router", "--bench", "queries", "--"]
    output = subprocess.check_output([*bench, prepared, places], cwd=PROJECT, text=True)
    rows = [json.loads(line) for line in output.splitlines()]
    for row in rows:
        for kind in ("hierarchy_us", "closure_us", "astar_us", "dijkstra_us"):
            print(f"  {row['profile']} {kind}:", *(f"{k} {v:.0f}" for k, v in row[kind].items()))
        ratio("speed against Dijkstra", row["dijkstra_us"]["median"], row["hierarchy_us"]["median"])
    return float(rows[0]["closure_us"]["mean"])


def queries(binary: str, stitched: Path, folder: Path) -> None:
    """Whole routes in process, on one thread."""
    closure_us = time_queries(binary, MILAN, "car,bike,foot", folder)
    valhalla = peers.Valhalla.build(MILAN, folder / "valhalla")
    points = race.street_points(MILAN, 400, 1)
    times = []
    for start, goal in zip(points[::2], points[1::2], strict=True):
        started = time.process_time()
        valhalla.route(start, goal)
        times.append((time.process_time() - started) * 1e6)
    print(f"Valhalla, Milan, no closure: mean {statistics.mean(times):.0f} us")
    ratio("speed with a closure against Valhalla", statistics.mean(times), closure_us)
    time_queries(binary, stitched, "car,bike,foot", folder)
    time_queries(binary, write_grid(folder), "car", folder)


def analysis(binary: str, _: Path, folder: Path) -> None:
    """Matrices and batches on prepared Milan, whole process, beside OSRM's server."""
    points = race.street_points(MILAN, 200_000, 1)
    data, commands = peers.osrm_build_commands(MILAN, folder / "osrm")
    osrm = race.measure_build(commands, folder / "osrm")
    routed = [peers.OSRM_HOME / "bin" / "osrm-routed", data, "--max-table-size", "1000"]
    osrm |= race.measure_server(
        lambda port: [*routed, "-l", "ERROR", "--ip", "127.0.0.1", "--port", str(port)],
        "driving",
        points[:6000],
        1000,
    )[0]
    print("OSRM:", *(f"{name} {figure:.4g}" for name, figure in osrm.items()))
    prepared = folder / "milan.route"
    peers.quietly([binary, "build", MILAN, "--profile", "car", "-o", prepared])
    lines = place_lines(points)

    def matrix(size: int, *options: str | Path) -> Command:
        places = write_lines(folder / f"{size}.csv", ["lat,lon", *lines[:size]])
        return [binary, "matrix", "--map", prepared, "--sources", places, *options]

    def batch(repeats: int) -> Command:
        rows = [f"{a},{b}" for a, b in zip(lines[::2], lines[1::2], strict=True)] * repeats
        trips = write_lines(folder / "trips.csv", ["from_lat,from_lon,to_lat,to_lon", *rows])
        return [binary, "batch", trips, "--map", prepared]

    to_file: Command = ["-o", folder / "matrix.csv"]
    plain = measure("1000x1000 matrix", matrix(1000, *to_file))
    ratio("speed against OSRM's table", osrm["table_s"], plain.wall_s)
    changed = measure("with a what-if", matrix(1000, *to_file, "--avoid", "tunnel,motorway"))
    ratio("OSRM's build against the time added", osrm["build_s"], changed.wall_s - plain.wall_s)
    measure("10,000x10,000 matrix", matrix(10_000), 1)
    rows = measure("batch of 100,000", batch(1), 3)
    ratio("OSRM's CPU against ours", osrm["route_us"] * 100_000 / 1e6, rows.cpu_s)
    measure("batch of 1,000,000", batch(10), 1)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (extract, queries, analysis)}
    for part_name in sys.argv[3:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part_name](sys.argv[1], Path(sys.argv[2]), Path(scratch))
