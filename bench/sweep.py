"""Times every kind of request under every option, so that a fast plain route hides no slow case.

A server's row is its CPU time for a request, after a warm-up. No two requests share their places,
time or what-if. Valhalla gets the nearest request that it has: it knows no traffic, cannot raise a
speed, and may give fewer alternatives.

A command's row is a whole process's CPU time. Its budget is one build for cars and five plain jobs.
"""

import json
import random
import subprocess
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from common import (
    Command,
    Json,
    Place,
    Server,
    arguments,
    lon_lat,
    prepare,
    report,
    route_server,
    scratch,
    serving,
    streets,
    usage,
    write_csv,
    write_trips,
)

WARM_S, MEASURE_S = 2.0, 1.5
MONDAY = datetime.fromisoformat("2027-03-01")
# The number of places, our service and its options, and Valhalla's action and its options.
REQUESTS: dict[str, tuple[int, str, Json, str, Json]] = {
    "route": (2, "route", {"overview": "full"}, "route", {}),
    "alternatives": (2, "route", {"overview": "full", "alternatives": 2}, "route", {"alternates": 2}),
    "table-25": (25, "table", {}, "matrix", {}),
    "table-200": (200, "table", {}, "", {}),
    "isochrone": (
        1,
        "isochrone",
        {"minutes": 10},
        "isochrone",
        {"contours": [{"time": 10}], "polygons": True},
    ),
}
Figures = dict[str, dict[str, float | None]]


class Questions:
    """Seeded places and options."""

    def __init__(self, extract: Path) -> None:
        self.streets, self.rng = streets(extract), random.Random(1)

    def places(self, count: int) -> list[Place]:
        return [place for _, place in self.rng.choices(self.streets, k=count)]

    def options(self) -> dict[str, tuple[str, Json, Json]]:
        """For each kind of option, our profile and options, and Valhalla's."""
        way, (lat, lon) = self.rng.choice(self.streets)
        at = (MONDAY + timedelta(minutes=self.rng.randrange(7 * 24 * 60))).isoformat(timespec="minutes")
        ring = [[lon + 0.004 * x, lat + 0.003 * y] for x, y in [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]]
        area = json.dumps({"type": "Polygon", "coordinates": [ring]})
        size = {"height": self.rng.randrange(26, 39) / 10, "weight": self.rng.randrange(4, 26)}
        avoided = self.rng.choice(["motorway", "tunnel", "toll,ferry"])
        return {
            "plain": ("car", {}, {}),
            "depart": ("car", {"depart": at}, {"date_time": {"type": 1, "value": at}}),
            "arrive": ("car", {"arrive": at}, {"date_time": {"type": 2, "value": at}}),
            "close": ("car", {"close": way}, {"exclude_locations": [{"lat": lat, "lon": lon}]}),
            "avoid": ("car", {"avoid": avoided}, {"costing_options": {"auto": {"use_highways": 0}}}),
            "area": ("car", {"avoid_area": area}, {"exclude_polygons": [ring]}),
            "faster": ("car", {"speeds": f"{way},110"}, {}),
            "distance": ("car", {"optimize": "distance"}, {"costing_options": {"auto": {"shortest": True}}}),
            "truck": ("truck", {}, {"costing": "truck"}),
            "small-truck": ("truck", size, {"costing": "truck", "costing_options": {"truck": size}}),
        }

    def ask_ours(self, server: Server, request: str, option: str) -> bool:
        (count, service, own, _, _), (profile, options, _) = REQUESTS[request], self.options()[option]
        url = f"/{service}/v1/{profile}/{lon_lat(self.places(count))}?{urlencode(own | options)}"
        return server.get(url)[0] == 200

    def ask_valhalla(self, ask: Callable[..., Json], request: str, option: str) -> bool:
        count, _, _, action, own = REQUESTS[request]
        return bool(action and ask(action, self.places(count), **own, **self.options()[option][2]))


def cpu_ms(ask: Callable[[], bool], cpu_s: Callable[[], float], warm_s: float) -> float | None:
    """For one request, or None if most get no answer."""
    for seconds in (warm_s, MEASURE_S):
        before_s, end, answered = cpu_s(), time.perf_counter() + seconds, [ask()]
        while time.perf_counter() < end:
            answered.append(ask())
    return (cpu_s() - before_s) / len(answered) * 1000 if 2 * sum(answered) >= len(answered) else None


def server_rows(
    server: Server, questions: Questions, wanted: Callable[[str], bool], valhalla: Callable[..., Json] | None
) -> Figures:
    figures: Figures = {}
    for request in REQUESTS:
        options = [option for option in questions.options() if wanted(f"{request} {option}")]
        # An isochrone has a time of arrival only when it is reversed.
        options = [option for option in options if (request, option) != ("isochrone", "arrive")]
        for option in dict.fromkeys(["plain", *options] if options else []):
            ms = cpu_ms(partial(questions.ask_ours, server, request, option), server.cpu_s, WARM_S)
            row = figures[f"{request} {option}"] = {"ms": ms}
            plain_ms = figures[f"{request} plain"]["ms"]
            row["of_plain"] = ms and plain_ms and ms / plain_ms
            if valhalla and ms:
                ask = partial(questions.ask_valhalla, valhalla, request, option)
                peer_ms = cpu_ms(ask, time.process_time, 0.3)
                row["ahead_of_valhalla"] = peer_ms and peer_ms / ms
    return figures


def command_rows(
    binary: str, extract: Path, prepared: Path, questions: Questions, wanted: Callable[[str], bool]
) -> Figures:
    folder = prepared.parent
    few, some, many = (
        write_csv(folder / f"{n}.csv", "lat,lon", questions.places(n)) for n in (10, 1000, 10**4)
    )
    jobs: dict[str, Command] = {
        "matrix": ["--sources", some],
        "nearest": ["--sources", many, "--destinations", few],
        "batch": [write_trips(folder / "trips.csv", questions.places(20_000))],
    }
    options: dict[str, Command] = {
        "depart": ["--depart", "2027-03-02T11:00"],
        "depart-before-peak": ["--depart", "2027-03-02T07:50"],
        "arrive": ["--arrive", "2027-03-02T08:10"],
        "close": ["--close", questions.options()["close"][1]["close"]],
        "small-truck": ["--profile", "truck", "--height", 3, "--weight", 7.5],
        "details": ["--details"],
    }
    build_s = usage([binary, "build", extract, "--profile", "car", "-o", folder / "car.route"]).cpu_s
    figures: Figures = {}
    for job, inputs in jobs.items():
        command = ["timeout", 120, binary, job, *inputs, "--map", prepared]
        budget_s = build_s + 5 * usage(command).cpu_s
        for option in (option for option in options if wanted(f"{job} {option}")):
            try:
                seconds = usage([*command, *options[option]]).cpu_s
                figures[f"{job} {option}"] = {"s": seconds, "of_budget": seconds / budget_s}
            except subprocess.CalledProcessError:
                figures[f"{job} {option}"] = {}
    return figures


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--valhalla", action="store_true", help="time Valhalla too")
    parser.add_argument("--only", default="", metavar="WORD,...", help="rows whose name has one of these")
    args = parser.parse_args()

    def wanted(row: str) -> bool:
        return any(word in row for word in args.only.split(","))

    questions, valhalla = Questions(args.map), None
    with scratch() as folder:
        prepared = prepare(args.binary, args.map, folder, "car,truck", "--optimize", "time,distance")
        if args.valhalla:
            import peers

            valhalla = peers.Valhalla(args.map, folder / "valhalla").ask
        with serving(route_server(args.binary, prepared)) as server:
            figures = server_rows(server, questions, wanted, valhalla)
        report(figures | command_rows(args.binary, args.map, prepared, questions, wanted))


if __name__ == "__main__":
    main()
