"""Checks that no car route takes a turn that a restriction of a real map bans.

usage: PYTHONPATH=bench restrictions.py BINARY MAP.osm.pbf...

It reads the restrictions through osmium, and asks for a route from just before each banned turn
to just after it. A ban with hours is tried under `--depart any`, where it always holds.
"""

import json
import math
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from common import prepare, read_opl, scratch, tags_of

Position = tuple[float, float]
NO_ROUTE = 3


@dataclass
class Extract:
    """Nodes as (lon, lat), highways as node ids, restrictions as their value and members, the
    steps from node to node that no car may take, and the restrictions that have hours."""

    nodes: dict[str, Position]
    ways: dict[str, list[str]]
    restrictions: dict[str, tuple[str, list[list[str]]]]
    closed: set[tuple[str, str]]
    timed: set[str]


def read(path: str) -> Extract:
    extract = Extract({}, {}, {}, set(), set())
    for fields in read_opl("tags-filter", path, "w/highway", "r/type=restriction"):
        name, tags = "".join(next(iter(fields.items()))), tags_of(fields)
        if name.startswith("n"):
            extract.nodes[name] = (float(fields["x"]), float(fields["y"]))
        elif name.startswith("w") and "highway" in tags:
            nodes = extract.ways[name] = fields["N"].split(",")
            if tags["highway"] == "construction":
                extract.closed.update(pairwise(nodes))
            if tags["highway"] == "construction" or tags.get("oneway") == "yes":
                extract.closed.update(pairwise(reversed(nodes)))
        elif "restriction" in tags and "motor" not in tags.get("except", ""):
            members = [member.split("@") for member in fields["M"].split(",")]
            extract.restrictions[name] = (tags["restriction"], members)
            if tags.keys() & {"hour_on", "day_on", "date_on", "time"}:
                extract.timed.add(name)
    return extract


def starting_at(way: list[str], node: str) -> list[str]:
    return way if way[0] == node else way[::-1] if way[-1] == node else []


def manoeuvres(extract: Extract, members: list[list[str]]) -> Iterator[list[str]]:
    """The nodes from just before a valid restriction's via to just after it."""
    sources, vias, targets = (
        [name for name, its_role in members if its_role == role] for role in ("from", "via", "to")
    )
    ways = sources + targets + [name for name in vias if not name.startswith("n")]
    if len(sources) != 1 or len(targets) != 1 or not vias or set(ways) - extract.ways.keys():
        return
    source = extract.ways[sources[0]]
    for walk in (source[-2:], source[1::-1]):
        for via in vias:
            onward = starting_at(extract.ways.get(via, [via]), walk[-1])
            if not onward:
                break
            walk = walk + onward[1:]
        else:
            if onward := starting_at(extract.ways[targets[0]], walk[-1])[1:2]:
                yield walk + onward


def banned_walks(extract: Extract) -> Iterator[tuple[str, list[Position]]]:
    neighbours: dict[str, set[str]] = defaultdict(set)
    for way in extract.ways.values():
        for a, b in pairwise(way):
            neighbours[a].add(b)
            neighbours[b].add(a)
    for name, (value, members) in extract.restrictions.items():
        for *before, last in manoeuvres(extract, members):
            # No driver can obey an only_* that leads into road works or against a one-way.
            if (before[-1], last) in extract.closed:
                continue
            ends = neighbours[before[-1]] - {last} if value.startswith("only_") else {last}
            for walk in ([*before, end] for end in sorted(ends)):
                if not value.endswith("_on_red") and set(walk) <= extract.nodes.keys():
                    yield name, [extract.nodes[node] for node in walk]


def midpoint(a: Position, b: Position) -> Position:
    return ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)


def takes(binary: str, prepared: Path, walk: list[Position], is_timed: bool) -> bool:
    """Whether the route from the middle of the first segment to that of the last is the walk."""
    direct = [midpoint(walk[0], walk[1]), *walk[1:-1], midpoint(walk[-2], walk[-1])]
    places = [f"--{end}={lat},{lon}" for end, (lon, lat) in (("from", direct[0]), ("to", direct[-1]))]
    command = [binary, "--map", str(prepared), "--max-snap", "0.1", *places, *["--depart=any"] * is_timed]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode == NO_ROUTE:
        return False
    line = json.loads(done.stdout)["features"][0]["geometry"]["coordinates"]
    return len(line) == len(direct) and max(map(math.dist, line, direct)) < 1e-6


def count_faults(binary: str, path: str) -> int:
    extract = read(path)
    walks = list(banned_walks(extract))
    with scratch() as folder, ThreadPoolExecutor(2) as pool:
        prepared = prepare(binary, Path(path), folder)
        taken = pool.map(lambda banned: takes(binary, prepared, banned[1], banned[0] in extract.timed), walks)
        faults = [name for (name, _), wrong in zip(walks, taken, strict=True) if wrong]
    print(f"{Path(path).name}: {len(walks)} banned turns tried, {len(faults)} taken", *faults)
    return len(faults) if walks else 1


if __name__ == "__main__":
    sys.exit(1 if sum(count_faults(sys.argv[1], path) for path in sys.argv[2:]) else 0)
