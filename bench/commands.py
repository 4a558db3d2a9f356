"""Measures whole commands on one extract: wall time, CPU time and peak memory.

build     `route build` for cars, and for three profiles
extract   one route straight from the extract, beside `osmium fileinfo -e`; from XML, beside routx if
          that is on the PATH (`cargo install routx --features cli`); and from a prepared file
queries   routes within the library, on one thread, by each algorithm (needs cargo)
tables    matrices, batches, `nearest` and an isochrone of many bands
"""

import json
import random
import shutil
from dataclasses import asdict
from datetime import datetime, timedelta
from pathlib import Path

from common import (
    PROJECT,
    Command,
    arguments,
    pairs,
    prepare,
    report,
    run,
    scratch,
    street_places,
    usage,
    write_csv,
    write_trips,
)

Figures = dict[str, dict[str, float]]


def medians(commands: dict[str, Command], runs: int) -> Figures:
    """Each command's run of median wall time. They take turns, so that drift affects all alike."""
    rounds = [[usage(command) for command in commands.values()] for _ in range(runs)]
    own = (sorted(column, key=lambda used: used.wall_s) for column in zip(*rounds, strict=True))
    return {name: asdict(used[runs // 2]) for name, used in zip(commands, own, strict=True)}


def build(binary: str, pbf: Path, folder: Path, runs: int) -> Figures:
    figures: Figures = {}
    prepared = folder / "map.route"
    for profiles in ("car", "car,bike,foot"):
        name = f"build for {profiles}"
        figures |= medians({name: [binary, "build", pbf, "--profile", profiles, "-o", prepared]}, runs)
        figures[name]["disk_mb"] = prepared.stat().st_size / 2**20
    return figures


def extract(binary: str, pbf: Path, folder: Path, runs: int) -> Figures:
    prepared, xml = prepare(binary, pbf, folder), folder / "map.osm"
    trips = write_trips(folder / "trips.csv", street_places(pbf, 20))
    rows = (line.split(",") for line in run(binary, "batch", trips, "--map", prepared).splitlines())
    ends = max((row for row in rows if row[-1] == "ok"), key=lambda row: float(row[4]))[:4]
    route = [binary, f"--from={ends[0]},{ends[1]}", f"--to={ends[2]},{ends[3]}", "--map"]
    run("osmium", "cat", pbf, "-o", xml)
    commands: dict[str, Command] = {
        "osmium fileinfo -e": ["osmium", "fileinfo", "-e", pbf],
        "a route from PBF": [*route, pbf],
        "a route from XML": [*route, xml],
        "a route from .route": [*route, prepared],
    }
    if shutil.which("routx"):
        commands["routx from XML"] = ["routx", "--", xml, *ends]
    return medians(commands, runs)


def queries(binary: str, pbf: Path, folder: Path, _: int) -> Figures:
    places = folder / "places"
    places.write_text("".join(f"{lat},{lon}\n" for lat, lon in street_places(pbf, 4000)))
    bench = ["cargo", "bench", "-q", "--manifest-path", PROJECT / "crates/router/Cargo.toml"]
    lines = run(*bench, "--bench", "queries", "--", prepare(binary, pbf, folder, "car,bike,foot"), places)
    rows = map(json.loads, lines.splitlines())
    return {f"{row['profile']} {key}": row[key] for row in rows for key in row if key != "profile"}


def tables(binary: str, pbf: Path, folder: Path, runs: int) -> Figures:
    places, on_map = street_places(pbf, 800_000), ["--map", prepare(binary, pbf, folder)]

    def table(command: str, sources: int, destinations: int, *options: object) -> Command:
        starts = write_csv(folder / f"from-{sources}.csv", "lat,lon", places[-sources:])
        goals = write_csv(folder / f"to-{destinations}.csv", "lat,lon", places[:destinations])
        return [binary, command, *on_map, "--sources", starts, "--destinations", goals, *options]

    rng, monday = random.Random(1), datetime.fromisoformat("2026-06-29")
    timed = [
        (*a, *b, monday + timedelta(minutes=rng.randrange(7 * 1440))) for a, b in pairs(places[:200_000])
    ]
    trips = write_csv(folder / "trips.csv", "from_lat,from_lon,to_lat,to_lon,leaves", timed)
    million = write_trips(folder / "million.csv", places[:200_000] * 10)
    to_file, bands = ["-o", folder / "matrix.csv"], ",".join(str(band / 4) for band in range(1, 121))
    quick: dict[str, Command] = {
        "1000x1000 matrix": table("matrix", 1000, 1000, *to_file),
        "the same with a what-if": table("matrix", 1000, 1000, *to_file, "--avoid", "tunnel,motorway"),
        "batch of 100,000": [binary, "batch", trips, *on_map],
        "nearest of 1,000 for 100,000": table("nearest", 100_000, 1000),
    }
    slow: dict[str, Command] = {
        "batch with a time in each row": [*quick["batch of 100,000"], "--depart-column", "leaves"],
        "batch of 1,000,000": [binary, "batch", million, *on_map],
        "100000x1000 matrix, wide": table("matrix", 100_000, 1000, "--wide"),
        "120 bands": [binary, "isochrone", *on_map, "--from={},{}".format(*places[0]), "--minutes", bands],
    }
    for size in [(10_000, 10_000), (100_000, 1), (1, 100_000), (1, 800_000)]:
        slow["{}x{} matrix".format(*size)] = table("matrix", *size)
    return medians(quick, runs) | medians(slow, 1)


def main() -> None:
    parts = {part.__name__: part for part in (build, extract, queries, tables)}
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    figures: Figures = {}
    for name in args.parts:
        with scratch() as folder:
            figures |= parts[name](args.binary, args.map, folder, args.runs)
    report(figures)


if __name__ == "__main__":
    main()
