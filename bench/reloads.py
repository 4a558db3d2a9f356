"""The server under mixed load, while its map and its live file are replaced again and again.

There are two maps, the second with other speed limits, and two live files. Every reply must be the
very one that an undisturbed server gives for a pair that was in force while it was asked. It fails
otherwise, or if the memory after the last third of the reloads is a tenth above that after the first.
"""

import http.client
import itertools
import json
import os
import random
import shutil
import signal
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from common import (
    Server,
    Starter,
    arguments,
    lon_lat,
    report,
    route_server,
    run,
    scratch,
    serving,
    streets,
    write_csv,
)

CLIENTS = 4
# Which of the two maps, and which of the two live files.
Pair = tuple[int, int]
Reply = tuple[int, bytes]


@dataclass
class Progress:
    # Each pair that has been put in place, and the index of the one that is known to be in force.
    pairs: list[Pair] = field(default_factory=lambda: [(0, 0)])
    confirmed: int = 0
    is_over: bool = False


def write_files(binary: str, extract: Path, folder: Path, ways: list[int]) -> None:
    text = run("osmium", "cat", extract, "-f", "opl").replace("maxspeed=", "was=")
    (folder / "other.opl").write_text(text.replace("highway=secondary", "maxspeed=15,highway=secondary"))
    run("osmium", "cat", folder / "other.opl", "-o", folder / "other.osm.pbf")
    for number, source in enumerate([extract, folder / "other.osm.pbf"]):
        run(binary, "build", source, "--profile", "car,bike", "-o", folder / f"{number}.route")
        draw = random.Random(number)
        speeds = draw.choices([0, 10, 25, 60], [1, 20, 20, 20], k=len(ways) // 2)
        rows = zip(draw.sample(ways, len(speeds)), speeds, strict=True)
        write_csv(folder / f"{number}.csv", "way_id,speed_kmh", rows)


def requests(extract: Path) -> list[str]:
    draw, found, urls = random.Random(1), streets(extract), ["/live"]
    for _ in range(10):
        ways, places = zip(*draw.sample(found, 30), strict=True)
        ends, many = lon_lat(places[:2]), lon_lat(places)
        urls += [
            f"/route/v1/car/{ends}?steps=true",
            f"/route/v1/bike/{ends}",
            f"/route/v1/car/{ends}?close={ways[2]}",
            f"/route/v1/car/{ends}?depart=2040-07-02T08:30",
            f"/table/v1/car/{many}",
            f"/isochrone/v1/car/{lon_lat(places[:1])}?minutes=1",
            f"/reverse?at={lon_lat(places[:1])}",
        ]
    return urls


def starter(binary: str, prepared: Path | str, live: Path | str) -> Starter:
    return lambda port: [*route_server(binary, Path(prepared))(port), "--live", live]


def ask(port: int, expected: dict[Pair, dict[str, Reply]], progress: Progress, seed: int) -> tuple[int, int]:
    """Asks until it is over. Gives the number of replies, and of wrong ones. A lost one raises."""
    client = Server(0, port, http.client.HTTPConnection("127.0.0.1", port, timeout=60))
    draw, urls, wrong = random.Random(seed), list(expected[0, 0]), 0
    while not progress.is_over:
        url, first = draw.choice(urls), progress.confirmed
        reply = client.get(url)
        wrong += all(reply != expected[pair][url] for pair in progress.pairs[first:])
    return client.requests, wrong


def metric(server: Server, name: str) -> float:
    lines = server.get("/metrics")[1].decode().splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith(f"route_{name}"))


def reload(server: Server, folder: Path, progress: Progress, count: int) -> float:
    """Replaces both files in turn, and now and then sends SIGHUP. Gives the memory afterwards, in MB."""
    for side, (kind, ending) in enumerate([("map", "route"), ("live", "csv")]):
        counter = f'reloads_total{{file="{kind}",outcome="ok"}}'
        before, pair = metric(server, counter), list(progress.pairs[-1])
        # Every third live file is the same again, so that all four pairs come up.
        pair[side] ^= kind == "map" or count % 3 > 0
        progress.pairs.append((pair[0], pair[1]))
        shutil.copy(folder / f"{pair[side]}.{ending}", folder / "new")
        (folder / "new").rename(folder / f"served.{ending}")
        while metric(server, counter) == before:
            time.sleep(0.02)
        progress.confirmed = len(progress.pairs) - 1
    if count % 5 == 4:
        counters = [f'reloads_total{{file="{kind}",outcome="ok"}}' for kind in ("map", "live")]
        counts = [metric(server, counter) for counter in counters]
        os.kill(server.pid, signal.SIGHUP)
        while any(metric(server, name) == old for name, old in zip(counters, counts, strict=True)):
            time.sleep(0.02)
    return metric(server, "resident_memory_bytes") / 1e6


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--reloads", type=int, default=50)
    args = parser.parse_args()
    urls, expected, progress = requests(args.map), {}, Progress()
    with scratch() as folder:
        write_files(args.binary, args.map, folder, [way for way, _ in streets(args.map)])
        for one, other in itertools.product((0, 1), repeat=2):
            live = shutil.copy(folder / f"{other}.csv", folder / "served.csv")
            with serving(starter(args.binary, folder / f"{one}.route", live)) as server:
                expected[one, other] = {url: server.get(url) for url in urls}
        if len({tuple(replies.values()) for replies in expected.values()}) < 4:
            raise SystemExit("the files make no difference on this map")
        files = [shutil.copy(folder / f"0.{end}", folder / f"served.{end}") for end in ("route", "csv")]
        with serving(starter(args.binary, *files)) as server, ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(ask, server.port, expected, progress, seed) for seed in range(CLIENTS)]
            try:
                memory = [reload(server, folder, progress, count) for count in range(args.reloads)]
            finally:
                progress.is_over = True
            replies, wrong = map(sum, zip(*(client.result() for client in clients), strict=True))
            errors = [json.loads(server.get("/health")[1])[kind]["error"] for kind in ("map", "live")]
    third = len(memory) // 3
    first, last = statistics.median(memory[:third]), statistics.median(memory[-third:])
    report({"replies": {"all": replies, "wrong": wrong}, "memory, MB": {"first": first, "last": last}})
    raise SystemExit(wrong > 0 or any(errors) or last > 1.1 * first)


if __name__ == "__main__":
    main()
