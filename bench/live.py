"""Live traffic on a running server, beside a build for cars and the same rows as `--speeds`.

in force: from renaming the file into place until /health counts its rows.
meanwhile: the requests that one client got through in that time, and the longest of them.
routes: the median time of a request between two random streets, and the server's CPU time for each.
It fails if a request does, or if any route differs from that of `route batch --speeds`.
"""

import json
import random
import statistics
import time
from pathlib import Path

from common import (
    Place,
    Server,
    arguments,
    lon_lat,
    pairs,
    read_csv,
    report,
    route_server,
    run,
    scratch,
    serving,
    streets,
    usage,
    write_csv,
    write_trips,
)

ROUNDS = 5
Trip = tuple[Place, Place]


def route(server: Server, trip: Trip, query: str = "") -> tuple[float, list[float]]:
    """The seconds that it took, and its distance and duration if there is a route."""
    started = time.perf_counter()
    status, body = server.get(f"/route/v1/car/{lon_lat(trip)}?{query}")
    took_s, reply = time.perf_counter() - started, json.loads(body)
    if status != 200 and reply["code"] != "NoRoute":
        raise SystemExit(f"{trip}: {reply}")
    return took_s, [reply["routes"][0][key] for key in ("distance", "duration") if status == 200]


def timed_routes(server: Server, trips: list[Trip], query: str) -> dict[str, float]:
    for trip in trips:
        route(server, trip, query)
    before_s = server.cpu_s()
    times = [route(server, trip, query)[0] for trip in trips * 3]
    return {"ms": statistics.median(times) * 1e3, "cpu_ms": (server.cpu_s() - before_s) / len(times) * 1e3}


def write_rows(path: Path, ways: list[int], count: int) -> Path:
    """One row in a thousand closes its way, and some are quicker than the empty road."""
    draw = random.Random(count)
    speeds = [0 if draw.random() < 0.001 else draw.randint(5, 70) for _ in range(count)]
    return write_csv(path, "way_id,speed_kmh", zip(draw.sample(ways, count), speeds, strict=True))


def put_in_force(server: Server, new: Path, live: Path, rows: int, trips: list[Trip]) -> list[float]:
    """The seconds that it took, the server's CPU seconds, the requests meanwhile and the longest's ms."""
    before_s, started, times = server.cpu_s(), time.perf_counter(), list[float]()
    new.rename(live)
    while json.loads(server.get("/health")[1])["live"]["rows"] != rows:
        times.append(route(server, trips[len(times) % len(trips)])[0])
        time.sleep(0.01)
    return [time.perf_counter() - started, server.cpu_s() - before_s, len(times), max(times) * 1e3]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    args = parser.parse_args()
    found = streets(args.map)
    ways, places = [way for way, _ in found], [place for _, place in random.Random(1).choices(found, k=1000)]
    trips = pairs(places)
    with scratch() as folder:
        prepared, live = folder / "map.route", write_rows(folder / "live.csv", ways, 0)
        build = usage([args.binary, "build", args.map, "--profile", "car", "-o", prepared])
        figures = {"build for cars": {"s": build.wall_s, "cpu_s": build.cpu_s}}
        with serving(lambda port: [*route_server(args.binary, prepared)(port), "--live", live]) as server:
            # Until it has finished preparing for the hours of the week.
            idle_s = -1.0
            while idle_s + 0.1 < (idle_s := server.cpu_s()):
                time.sleep(2)
            rounds = [
                put_in_force(server, write_rows(folder / "new", ways, rows), live, rows, trips)
                for rows in range(args.rows + ROUNDS - 1, args.rows - 1, -1)
            ]
            seconds, cpu_s, requests, longest_ms = zip(*rounds, strict=True)
            figures["in force"] = {"s": statistics.median(seconds), "cpu_s": statistics.median(cpu_s)}
            figures["meanwhile"] = {"requests": statistics.median(requests), "longest_ms": max(longest_ms)}
            for name, query in {"routes": "", "routes, leaving now": "depart=now"}.items():
                figures[f"{name}, plain"] = timed_routes(server, trips, f"{query}&live=false")
                figures[f"{name}, live"] = timed_routes(server, trips, query)
            served = [route(server, trip)[1] for trip in trips]
        table, answers = write_trips(folder / "trips.csv", places), folder / "answers.csv"
        run(args.binary, "batch", table, "--map", prepared, "--speeds", live, "-o", answers)
        cells = [[row["distance_m"], row["duration_s"]] for row in read_csv(answers)]
    wrong = sum(own != [float(cell) for cell in row if cell] for own, row in zip(served, cells, strict=True))
    report(figures | {"beside --speeds": {"routes": sum(map(bool, served)), "differ": wrong}})
    raise SystemExit(wrong > 0)


if __name__ == "__main__":
    main()
