"""Measures what profiles, departure times, alternatives and learning cost, beside the plain job.

usage: $(../shared/tools/install-peers) bench/options.py BINARY

Run nothing else meanwhile.
"""

import random
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from compare import MILAN, PROJECT, SHARED, Command, measure_all, place_lines, ratio, write_lines

import peers  # isort: skip (compare puts these on the path)
import race  # isort: skip

MONDAY = datetime.fromisoformat("2026-06-29T00:00")


def routes(binary: str, prepared: Path) -> None:
    """The server's CPU time for a route with its line. Each kind has a first round that is not timed."""
    points = [f"{lon},{lat}" for lat, lon in race.street_points(MILAN, 6000, 1)]
    pairs = [f"{start};{goal}" for start, goal in zip(points[::2], points[1::2], strict=True)]
    kinds = [("car", ""), ("truck", ""), ("van", "")]
    kinds += [("car", "&depart=2026-07-01T08:30"), ("car", "&alternatives=2")]
    serve = [binary, "serve", "--map", prepared, "--listen"]
    with race.serving(lambda port: [*serve, f"127.0.0.1:{port}"]) as (server, connection):

        def microseconds(profile: str, options: str) -> float:
            before = race.cpu_seconds(server)
            for pair in pairs:
                connection.request("GET", f"/route/v1/{profile}/{pair}?overview=full{options}")
                connection.getresponse().read()
            return float(race.cpu_seconds(server) - before) / len(pairs) * 1e6

        times = [[microseconds(*kind) for kind in kinds] for _ in range(2)][-1]
    for (profile, options), time_us in zip(kinds, times, strict=True):
        ratio(f"{profile}{options}, {time_us:.0f} us, against the first", time_us, times[0])


def batches(binary: str, prepared: Path, folder: Path) -> None:
    places, rng = place_lines(race.street_points(MILAN, 200_000, 1)), random.Random(1)
    times = (MONDAY + timedelta(minutes=rng.randrange(7 * 24 * 60)) for _ in places)
    rows = [f"{a},{b},{t.isoformat()}" for a, b, t in zip(places[::2], places[1::2], times, strict=False)]
    trips = write_lines(folder / "trips.csv", ["from_lat,from_lon,to_lat,to_lon,leaves", *rows])
    batch: Command = [binary, "batch", trips, "--map", prepared]
    commands = {"batch of 100,000": batch, "with their own times": [*batch, "--depart-column", "leaves"]}
    plain, timed = measure_all(commands, 3)
    ratio("time against the plain one", timed.wall_s, plain.wall_s)


def learning(binary: str, folder: Path) -> None:
    porto = folder / "porto.route"
    peers.quietly([binary, "build", SHARED / "maps" / "porto.osm.pbf", "--profile", "car", "-o", porto])
    taxis: Command = [SHARED / "truth" / "porto-taxis.csv.gz", "--map", porto]
    learn: Command = [binary, "learn", *taxis, "-o", folder / "taxis.traffic"]
    matched, learnt = measure_all({"match": [binary, "match", *taxis], "learn": learn}, 3)
    ratio("time against matching", learnt.wall_s, matched.wall_s)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        milan, profiles = Path(scratch, "milan.route"), f"car,truck,{PROJECT / 'profiles' / 'van.toml'}"
        peers.quietly([sys.argv[1], "build", MILAN, "--profile", profiles, "-o", milan])
        routes(sys.argv[1], milan)
        batches(sys.argv[1], milan, Path(scratch))
        learning(sys.argv[1], Path(scratch))
