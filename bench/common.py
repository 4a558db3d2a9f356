"""What the benchmarks share: places on any extract, timed processes, and servers on loopback."""

import argparse
import csv
import gzip
import http.client
import json
import math
import os
import random
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
METRES_PER_DEGREE = 111_195
STREETS = "primary,secondary,tertiary,residential,unclassified"

Command = Sequence[object]
Json = dict[str, Any]
# Latitude and longitude.
Place = tuple[float, float]


def arguments(description: str | None, has_map: bool = True) -> argparse.ArgumentParser:
    """A parser whose first arguments are the `route` binary and an extract."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    if has_map:
        parser.add_argument("map", type=Path)
    return parser


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def run(*command: object) -> str:
    """The command's output. If it fails, this program ends with its message."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]}: exit {done.returncode}: {done.stderr[-500:]}")
    return done.stdout


def prepare(binary: str, extract: Path, folder: Path, profiles: str = "car", *options: str) -> Path:
    run(binary, "build", extract, "--profile", profiles, *options, "-o", folder / "map.route")
    return folder / "map.route"


def report(figures: Mapping[str, Mapping[str, float | None]]) -> None:
    """Prints a line for each row, and then everything as one line of JSON."""
    for name, row in figures.items():
        cells = "  ".join(f"{key} {value:.4g}" for key, value in row.items() if value is not None)
        print(f"{name:30}", cells or "no answer")
    print(json.dumps(figures))


def metres(a: Place, b: Place) -> float:
    return METRES_PER_DEGREE * math.hypot(a[0] - b[0], (a[1] - b[1]) * math.cos(math.radians(a[0])))


def lon_lat(places: Iterable[Place]) -> str:
    """Places as a URL of OSRM's API has them."""
    return ";".join(f"{lon},{lat}" for lat, lon in places)


def read_csv(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as file:
        return list(csv.DictReader(file))


def write_csv(path: Path, header: str, rows: Iterable[Iterable[object]]) -> Path:
    with gzip.open(path, "wt") if path.suffix == ".gz" else path.open("w") as file:
        file.write(header + "\n")
        csv.writer(file, lineterminator="\n").writerows(rows)
    return path


def read_opl(*osmium: object) -> Iterator[dict[str, str]]:
    """The objects that an osmium command writes, each as its fields by their letter in the OPL format."""
    for line in run("osmium", *osmium, "-f", "opl,add_metadata=false").split("\n")[:-1]:
        yield {field[0]: field[1:] for field in line.split(" ")}


def tags_of(fields: dict[str, str]) -> dict[str, str]:
    """The tags of one of those objects."""
    pairs = (tag.split("=", 1) for tag in fields["T"].split(",") if tag)
    return {key: re.sub("%([0-9a-f]+)%", lambda code: chr(int(code[1], 16)), text) for key, text in pairs}


def write_opl(path: Path, lines: Iterable[str]) -> Path:
    """Writes lines of OPL as a map, in the format that its name gives."""
    with tempfile.NamedTemporaryFile("w", suffix=".opl") as text:
        text.writelines(line + "\n" for line in lines)
        text.flush()
        run("osmium", "cat", text.name, "--overwrite", "-o", path)
    return path


def streets(extract: Path) -> list[tuple[int, Place]]:
    """Each ordinary street's way, with the middle of its first segment."""
    found = []
    with scratch() as folder:
        run("osmium", "tags-filter", extract, f"w/highway={STREETS}", "-o", folder / "streets.pbf")
        for way in read_opl("add-locations-to-ways", folder / "streets.pbf", "--ignore-missing-nodes"):
            keys = tags_of(way).keys()
            ends = [node.partition("x")[2].partition("y")[::2] for node in way.get("N", "").split(",")[:2]]
            if len(ends) == 2 and all(x for x, _ in ends) and not keys & {"tunnel", "bridge", "access"}:
                lon, lat = (round((float(a) + float(b)) / 2, 6) for a, b in zip(*ends, strict=True))
                found.append((int(way["w"]), (lat, lon)))
    return found


def street_places(extract: Path, count: int) -> list[Place]:
    return [place for _, place in random.Random(1).choices(streets(extract), k=count)]


def pairs(places: Sequence[Place]) -> list[tuple[Place, Place]]:
    return list(zip(places[::2], places[1::2], strict=False))


def write_trips(path: Path, places: Sequence[Place]) -> Path:
    return write_csv(path, "from_lat,from_lon,to_lat,to_lon", (a + b for a, b in pairs(places)))


@dataclass
class Usage:
    wall_s: float
    cpu_s: float
    peak_mb: float


def usage(command: Command) -> Usage:
    """What one whole process takes. Its output is dropped."""
    with tempfile.NamedTemporaryFile("r") as figures:
        words = ["/usr/bin/time", "-f", "%U %S %M", "-o", figures.name, *map(str, command)]
        started = time.perf_counter()
        subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        wall_s = time.perf_counter() - started
        user_s, system_s, peak_kb = map(float, figures.read().split())
    return Usage(wall_s, user_s + system_s, peak_kb / 1024)


@dataclass
class Server:
    pid: int
    port: int
    connection: http.client.HTTPConnection
    requests: int = 0

    def get(self, url: str) -> tuple[int, bytes]:
        self.requests += 1
        # OSRM hangs up after 512 requests.
        if self.requests % 500 == 0:
            self.connection.close()
        self.connection.request("GET", url)
        reply = self.connection.getresponse()
        return reply.status, reply.read()

    def cpu_s(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


# The command that starts a server on a port.
Starter = Callable[[int], Command]


def route_server(binary: str, prepared: Path) -> Starter:
    return lambda port: [binary, "serve", "--map", prepared, "--listen", f"127.0.0.1:{port}"]


@contextmanager
def serving(starter: Starter) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    words = list(map(str, starter(port)))
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not is_listening(port):
                if process.poll() is not None:
                    raise SystemExit(f"the server did not start: {' '.join(words)}")
                time.sleep(0.05)
            yield Server(process.pid, port, http.client.HTTPConnection("127.0.0.1", port, timeout=300))
        finally:
            process.terminate()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
