"""Builds and serves one extract with route and with OSRM, and gives both the same requests.

build_s, build_mb, disk_mb   from the extract to files that are ready to serve
route_us, route_full_us      the server's CPU time for a bare route, and with its line and steps
table_s                      one request for a 1000 by 1000 table of durations and distances

A ratio above 1 means that route is ahead. Agreement is on empty roads, since OSRM knows no traffic.
"""

import json
import statistics
import time
from pathlib import Path

import peers
from common import (
    Command,
    Json,
    Place,
    Starter,
    arguments,
    lon_lat,
    pairs,
    report,
    route_server,
    scratch,
    serving,
    street_places,
    usage,
)

ROUTES, TABLE = 3000, 1000
MODES = {"car": "driving", "bike": "cycling", "foot": "walking"}
OPTIONS = {"route_us": "overview=false", "route_full_us": "overview=full&steps=true"}


def measure(
    build: list[Command], folder: Path, starter: Starter, mode: str, places: list[Place], as_osrm: str = ""
) -> tuple[dict[str, float], list[Json]]:
    """The figures, and each route with the options `as_osrm`, which is empty if there is none."""
    steps = [usage(command) for command in build]
    figures = {
        "build_s": sum(step.wall_s for step in steps),
        "build_mb": max(step.peak_mb for step in steps),
        "disk_mb": sum(file.lstat().st_size for file in folder.iterdir()) / 2**20,
    }
    urls = [f"/route/v1/{mode}/{lon_lat(pair)}?" for pair in pairs(places)]
    with serving(starter) as server:
        for url in urls[:200]:
            server.get(url + OPTIONS["route_full_us"])
        for name, options in OPTIONS.items():
            before_s = server.cpu_s()
            for url in urls:
                server.get(url + options)
            figures[name] = (server.cpu_s() - before_s) / len(urls) * 1e6
        started = time.perf_counter()
        _, table = server.get(f"/table/v1/{mode}/{lon_lat(places[:TABLE])}?annotations=duration,distance")
        figures["table_s"] = time.perf_counter() - started
        replies = [server.get(f"{url}overview=false{as_osrm}")[1] for url in urls]
    assert len(json.loads(table)["distances"]) == TABLE
    return figures, [(json.loads(reply).get("routes") or [{}])[0] for reply in replies]


def agreement(ours: list[Json], theirs: list[Json]) -> dict[str, float]:
    routed = [(a, b) for a, b in zip(ours, theirs, strict=True) if b]
    long = [(a, b) for a, b in routed if a and b["distance"] > 500]
    return {
        "found": statistics.fmean(bool(a) for a, _ in routed),
        "within_10pct": statistics.fmean(abs(a["distance"] / b["distance"] - 1) <= 0.1 for a, b in long),
        "duration_ratio": statistics.median(a["duration"] / b["duration"] for a, b in long),
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--profile", default="car", choices=MODES)
    args = parser.parse_args()
    places, mode = street_places(args.map, 2 * ROUTES), MODES[args.profile]
    with scratch() as own, scratch() as other:
        prepared, folder = own / "map.route", other / "osrm"
        build = [args.binary, "build", args.map, "--profile", args.profile, "-o", prepared]
        starter = route_server(args.binary, prepared)
        ours, our_routes = measure([build], own, starter, mode, places, "&depart=any")
        commands = peers.osrm_build(args.map, folder, args.profile)
        theirs, their_routes = measure(commands, folder, peers.osrm_server(folder), mode, places)
    ratios = {name: theirs[name] / ours[name] for name in ours}
    report({"route": ours, "osrm": theirs, "ratio": ratios, "agreement": agreement(our_routes, their_routes)})


if __name__ == "__main__":
    main()
