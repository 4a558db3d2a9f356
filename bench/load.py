"""Loads `route serve` from many connections, with malformed requests mixed in, and checks it.

Each request is first sent alone. Under load, every reply must equal that one byte for byte, and the
routes must be those that the command line finds. The run fails on a wrong reply, on a 5xx other
than `Overloaded`, or if memory grows. Matching, trips, alternatives, times, what-ifs, search
and tiles are in the load, unless --osrm sends the same load to OSRM too, for its figures.
The client shares the machine's cores with the server, so the server's CPU time is given too.
"""

import argparse
import json
import math
import random
import selectors
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from common import Place, Starter, arguments, prepare, route_server, run, scratch, serving, street_places

ROUTES = 2000
CHECKED_BY_COMMAND_LINE = 50
# Peak memory in the last third of the run may exceed that in the first by this factor.
LEVEL = 1.1
# OSRM hangs up after 512.
REQUESTS_PER_CONNECTION = 500
MALFORMED = [
    "/route/v1/driving/{a}",
    "/route/v1/driving/{a};north",
    "/route/v1/driving/{a};9,999",
    "/route/v1/driving/{a};{b}?steps=maybe",
    "/route/v1/driving/{a};{b}?radiuses=1;2;3",
    "/route/v1/driving/polyline(~~~%zz",
    "/route/v7/driving/{a};{b}",
    "/table/v1/driving/{a};{b}?sources=9",
    "/%00%ff/..//",
]
UNANSWERABLE = ("NoRoute", "NoTrips", "NoMatch")
NOT_HTTP = [b"\x16\x03\x01 not HTTP\r\n\r\n", b"GET / HTTP/1.1\r\nContent-Length: many\r\n\r\n"]


@dataclass(frozen=True)
class Reply:
    """The status is 0 if the server hung up without a word."""

    status: int
    body: bytes


@dataclass
class Case:
    request: bytes
    is_valid: bool
    expected: Reply = Reply(0, b"")


@dataclass
class Tally:
    latencies_s: list[float] = field(default_factory=list)
    memory_mb: list[float] = field(default_factory=list)
    wrong: int = 0
    overloaded: int = 0


class Connection:
    """One client, which connects again whenever the server hangs up."""

    def __init__(self, port: int, selector: selectors.BaseSelector) -> None:
        self.port, self.selector = port, selector
        self.socket: socket.socket | None = None
        self.sent = 0

    def send(self, case: Case) -> None:
        self.case, self.received, self.started = case, b"", time.perf_counter()
        if self.socket is None:
            self.socket = socket.create_connection(("127.0.0.1", self.port), timeout=60)
            self.selector.register(self.socket, selectors.EVENT_READ, self)
        self.socket.sendall(case.request)
        self.sent += 1

    def receive(self) -> Reply | None:
        """The reply, once all of it is here."""
        assert self.socket
        try:
            more = self.socket.recv(1 << 18)
        except ConnectionResetError:
            more = b""
        if not more:
            self.close()
            return Reply(0, self.received)
        self.received += more
        head, gap, body = self.received.partition(b"\r\n\r\n")
        head = head.lower() + b"\r\n"
        length = head.partition(b"content-length:")[2].partition(b"\r\n")[0]
        if not gap or len(body) < int(length or 0):
            return None
        is_spent = b"connection: close" in head or self.sent == REQUESTS_PER_CONNECTION
        if is_spent or self.case.request in NOT_HTTP:
            self.close()
        return Reply(int(head[9:12]), body)

    def ask(self, case: Case) -> Reply:
        self.send(case)
        while (reply := self.receive()) is None:
            pass
        return reply

    def close(self) -> None:
        if self.socket:
            self.selector.unregister(self.socket)
            self.socket.close()
            self.socket, self.sent = None, 0


def get(url: str) -> bytes:
    return f"GET {url} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def make_cases(points: list[Place]) -> list[Case]:
    """Routes, every other one with steps; then small tables, nearest roads, and a tenth malformed."""
    places = [f"{lon},{lat}" for lat, lon in points]
    options = ["overview=false", "overview=full&steps=true"]
    pairs = enumerate(zip(places[::2], places[1::2], strict=True))
    valid = [f"/route/v1/driving/{a};{b}?{options[i % 2]}" for i, (a, b) in pairs]
    valid += [f"/table/v1/driving/{';'.join(places[i : i + 10])}" for i in range(ROUTES // 20)]
    valid += [f"/nearest/v1/driving/{place}?number=3" for place in places[: ROUTES // 20]]
    malformed = [get(url.format(a=places[0], b=places[1])) for url in MALFORMED] + NOT_HTTP
    malformed *= len(valid) // 9 // len(malformed)
    return [Case(get(url), True) for url in valid] + [Case(bad, False) for bad in malformed]


def mixed_cases(points: list[Place], ask: Callable[[Case], Reply]) -> list[Case]:
    """The other services. Traces and names come from the server's own routes."""
    places, urls = [f"{lon},{lat}" for lat, lon in points], []
    for i in range(0, ROUTES // 10, 2):
        pair = f"{places[i]};{places[i + 1]}"
        first = ask(Case(get(f"/route/v1/car/{pair}?overview=full&geometries=geojson&steps=true"), True))
        for route in json.loads(first.body).get("routes", []):
            trace = route["geometry"]["coordinates"][:200:2]
            urls += [f"/match/v1/car/{';'.join(f'{x},{y}' for x, y in trace)}?steps=true"] * (len(trace) > 5)
            name = next((step["name"] for step in route["legs"][0]["steps"] if step["name"]), "a")
            urls += [f"/search?q={quote(text)}&near={places[i]}" for text in (name, name[:-3] or name)]
        lines = json.loads(ask(Case(get(f"/geojson/v1/car/{pair}"), True)).body).get("features", [])
        way = statistics.median_low(lines[0]["properties"]["ways"]) if lines else 1
        lat, lon = points[i]
        x, y = (lon / 360 + 0.5) * 2**15, (0.5 - math.asinh(math.tan(math.radians(lat))) / math.tau) * 2**15
        moment, table = f"2026-07-0{1 + i % 7}T{i // 2 % 24:02}:55", ";".join(places[i : i + 25])
        # Each closure and each size is a what-if of its own, which the server might keep.
        for option in (f"depart={moment}", f"arrive={moment}", f"close={way}", f"height={2 + i / 100:.2f}"):
            urls += [f"/route/v1/car/{pair}?{option}"] + [f"/table/v1/car/{table}?{option}"] * (i % 10 == 0)
        urls += [
            f"/route/v1/car/{pair}?alternatives=2",
            f"/trip/v1/car/{';'.join(places[i : i + 8])}",
            f"/tile/v1/car/tile({int(x)},{int(y)},15).mvt",
        ]
    return [Case(get(url), True) for url in urls]


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def apply_load(pid: int, port: int, cases: list[Case], connections: int, seconds: float) -> Tally:
    tally, rng, selector = Tally(), random.Random(1), selectors.DefaultSelector()
    clients = [Connection(port, selector) for _ in range(connections)]
    for client in clients:
        client.send(rng.choice(cases))
    started, waiting = time.perf_counter(), connections
    while waiting:
        ready = selector.select(timeout=60)
        assert ready, "the server has stopped answering"
        for key, _ in ready:
            client = key.data
            if (reply := client.receive()) is None:
                continue
            now = time.perf_counter()
            tally.latencies_s.append(now - client.started)
            if reply.status == 503 and b"Overloaded" in reply.body:
                tally.overloaded += 1
            elif reply != client.case.expected or reply.status >= 500:
                tally.wrong += 1
            if now - started < seconds:
                client.send(rng.choice(cases))
            else:
                client.close()
                waiting -= 1
        if time.perf_counter() - started > len(tally.memory_mb) * seconds / 60:
            tally.memory_mb.append(resident_mb(pid))
    return tally


def measure(
    name: str,
    command: Starter,
    points: list[Place],
    cases: list[Case],
    args: argparse.Namespace,
) -> list[str]:
    """Prints a server's figures, and returns its faults."""
    with serving(command) as server:
        alone = Connection(server.port, selectors.DefaultSelector())
        if not args.osrm:
            cases += mixed_cases(points, alone.ask)
        for case in cases:
            case.expected = alone.ask(case)
        alone.close()
        cpu_s, started = server.cpu_s(), time.perf_counter()
        tally = apply_load(server.pid, server.port, cases, args.connections, args.seconds)
        cpu_s, wall_s = server.cpu_s() - cpu_s, time.perf_counter() - started
    count, third = len(tally.latencies_s), len(tally.memory_mb) // 3 or 1
    percentiles = statistics.quantiles(tally.latencies_s, n=100)
    early_mb, late_mb = max(tally.memory_mb[:third]), max(tally.memory_mb[-third:])
    print(
        f"{name}: {count / wall_s:.0f} requests/s, p50 {percentiles[49] * 1e3:.1f} ms, "
        f"p99 {percentiles[98] * 1e3:.1f} ms, {cpu_s / count * 1e6:.0f} µs CPU each, "
        f"memory {early_mb:.0f} then {late_mb:.0f} MB, "
        f"{tally.wrong} wrong and {tally.overloaded} overloaded of {count}",
        flush=True,
    )
    faults = [f"{case.request!r} got {case.expected}" for case in cases if not is_fitting(case)]
    faults += [f"{tally.wrong} wrong replies under load"] if tally.wrong else []
    return faults + (["memory grew"] if late_mb > early_mb * LEVEL else [])


def is_fitting(case: Case) -> bool:
    if case.is_valid:
        return case.expected.status == 200 or json.loads(case.expected.body)["code"] in UNANSWERABLE
    return 400 <= case.expected.status < 500


def disagreements(binary: str, built: Path, points: list[Place], cases: list[Case]) -> list[str]:
    faults = []
    for index, case in enumerate(cases[:CHECKED_BY_COMMAND_LINE]):
        start, goal = (f"{lat},{lon}" for lat, lon in points[2 * index : 2 * index + 2])
        command = [binary, "--map", str(built), f"--from={start}", f"--to={goal}"]
        written = subprocess.run(command, capture_output=True, check=False).stdout
        lines = json.loads(written)["features"][:1] if written else []
        expected = [(f["properties"]["distance_m"], f["properties"]["duration_s"]) for f in lines]
        routes = json.loads(case.expected.body).get("routes", [])
        if [(route["distance"], route["duration"]) for route in routes] != expected:
            faults.append(f"the command line gives {expected} for {case.request!r}")
    return faults


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--osrm", action="store_true")
    parser.add_argument("--connections", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    points = street_places(args.map, 2 * ROUTES)
    cases = make_cases(points)
    with scratch() as folder:
        built = prepare(args.binary, args.map, folder)
        faults = measure("route", route_server(args.binary, built), points, cases, args)
        faults += disagreements(args.binary, built, points, cases)
        if args.osrm:
            import peers

            for command in peers.osrm_build(args.map, folder / "osrm"):
                run(*command)
            measure("osrm", peers.osrm_server(folder / "osrm"), points, cases, args)
    sys.exit("\n".join(faults[:20]) or None)


if __name__ == "__main__":
    main()
