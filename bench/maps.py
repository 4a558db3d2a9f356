"""Makes maps for measuring how costs grow.

usage: maps.py stitch OUT.osm.pbf SIDE CITY.osm.pbf...
       maps.py grid OUT.osm.pbf SIDE
       maps.py buildings OUT.osm.pbf MAP.osm.pbf

stitch      lays the cities in turn on a grid of SIDE by SIDE cells of 16 km, each cropped to its cell,
            and joins neighbours by twelve main roads. The streets are real, but the country is not
grid        a uniform grid of SIDE by SIDE junctions on the equator, with a way for each block
buildings   the map, and square buildings and fields with five times as many nodes as it has
"""

import itertools
import json
import math
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from common import METRES_PER_DEGREE, read_opl, run, scratch, write_opl

CELL_M, LINKS = 16_000, 12
SOUTH, WEST = 45.0, 10.0
MAIN_ROADS = ("highway=primary", "highway=secondary", "highway=tertiary")


class City:
    """The part of an extract that fits a cell, in metres east and north of its middle."""

    def __init__(self, extract: str) -> None:
        objects = list(read_opl("renumber", extract))
        nodes, ways, relations = ([item for item in objects if kind in item] for kind in "nwr")
        lon, lat = (statistics.median(float(node[axis]) for node in nodes) for axis in "xy")
        east_scale = METRES_PER_DEGREE * math.cos(math.radians(lat))
        self.last_id = len(objects)
        self.nodes: dict[int, tuple[tuple[float, float], str]] = {}
        for node in nodes:
            at = (float(node["x"]) - lon) * east_scale, (float(node["y"]) - lat) * METRES_PER_DEGREE
            if max(map(abs, at)) < CELL_M / 2 - 100:
                self.nodes[int(node["n"])] = at, node["T"]
        whole = {int(w["w"]): ([int(ref[1:]) for ref in w["N"].split(",") if ref], w["T"]) for w in ways}
        self.ways = {way: own for way, own in whole.items() if all(ref in self.nodes for ref in own[0])}
        kept = {f"n{node}" for node in self.nodes} | {f"w{way}" for way in self.ways}
        self.restrictions = {}
        for relation in relations:
            members = [member.partition("@")[::2] for member in relation["M"].split(",")]
            if "type=restriction" in relation["T"].split(",") and all(ref in kept for ref, _ in members):
                self.restrictions[int(relation["r"])] = members, relation["T"]
        self.hubs = self.two_way_main_nodes()

    def two_way_main_nodes(self) -> list[int]:
        """Those of the connected network of main roads that has the most."""
        neighbours: dict[int, list[int]] = defaultdict(list)
        two_way: set[int] = set()
        for refs, tags in self.ways.values():
            if any(kind in tags for kind in MAIN_ROADS):
                two_way.update(refs * ("oneway=" not in tags))
                for a, b in itertools.pairwise(refs):
                    neighbours[a].append(b)
                    neighbours[b].append(a)
        best: set[int] = set()
        while neighbours:
            reached = [next(iter(neighbours))]
            for node in reached:
                reached += neighbours.pop(node, [])
            best = max(best, two_way.intersection(reached), key=len)
        return sorted(best)

    def gateways(self, axis: int, outward: int) -> Iterator[int]:
        """The outermost hub of each of LINKS bands along one side."""
        hubs = sorted(self.hubs, key=lambda node: self.nodes[node][0][1 - axis])
        for band in range(LINKS):
            own = hubs[len(hubs) * band // LINKS : len(hubs) * (band + 1) // LINKS]
            yield max(own, key=lambda node: outward * self.nodes[node][0][axis])


def stitched(side: int, extracts: list[str]) -> Iterator[str]:
    cities = {name: City(name) for name in set(extracts)}
    stride = max(10**6, *(city.last_id for city in cities.values()))
    cells = [(cell * stride, cities[extracts[cell % len(extracts)]]) for cell in range(side * side)]
    east_scale = METRES_PER_DEGREE * math.cos(math.radians(SOUTH))
    for cell, (base, city) in enumerate(cells):
        for node, ((east, north), tags) in city.nodes.items():
            lon = WEST + (cell % side * CELL_M + east) / east_scale
            lat = SOUTH + (cell // side * CELL_M + north) / METRES_PER_DEGREE
            yield f"n{base + node} T{tags} x{lon:.7f} y{lat:.7f}"
    for base, city in cells:
        for way, (refs, tags) in city.ways.items():
            yield f"w{base + way} T{tags} N" + ",".join(f"n{base + ref}" for ref in refs)
    ids = itertools.count(len(cells) * stride + 1)
    for (cell, (base, city)), (axis, step) in itertools.product(enumerate(cells), enumerate([1, side])):
        if cell // step % side + 1 < side:
            next_base, next_city = cells[cell + step]
            ends = zip(city.gateways(axis, 1), next_city.gateways(axis, -1), strict=True)
            for (a, b), kind in zip(ends, itertools.cycle(["secondary", "trunk", "secondary", "secondary"])):
                yield f"w{next(ids)} Thighway={kind} Nn{base + a},n{next_base + b}"
    for base, city in cells:
        for relation, (members, tags) in city.restrictions.items():
            moved = (f"{ref[0]}{base + int(ref[1:])}@{role}" for ref, role in members)
            yield f"r{base + relation} T{tags} M" + ",".join(moved)


def grid(side: int) -> Iterator[str]:
    for node in range(side * side):
        yield f"n{node + 1} x{node % side / 1000} y{node // side / 1000}"
    for way, (node, step) in enumerate(itertools.product(range(side * side), [1, side]), 1):
        if node // step % side + 1 < side:
            yield f"w{way} Thighway=residential Nn{node + 1},n{node + step + 1}"


def buildings(extract: str) -> Iterator[str]:
    facts = json.loads(run("osmium", "fileinfo", "-e", "-j", extract))["data"]
    (west, south, east, north), count = facts["bbox"], facts["count"]["nodes"] * 5 // 4
    first_id, in_a_row = 10**13, 2000
    for house, (corner, (right, up)) in itertools.product(
        range(count), enumerate([(0, 0), (1, 0), (1, 1), (0, 1)])
    ):
        lon = west + (east - west) * (house % in_a_row) / in_a_row + right * 1e-4
        lat = south + (north - south) * (house - house % in_a_row) / count + up * 1e-4
        yield f"n{first_id + 4 * house + corner} x{lon:.7f} y{lat:.7f}"
    for house in range(count):
        ring = ",".join(f"n{first_id + 4 * house + corner % 4}" for corner in range(5))
        yield f"w{first_id + house} T{'building=yes' if house % 10 else 'landuse=farmland'} N{ring}"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["stitch", out, side, first, *others]:
            write_opl(Path(out), stitched(int(side), [first, *others]))
        case ["grid", out, side]:
            write_opl(Path(out), grid(int(side)))
        case ["buildings", out, source]:
            with scratch() as folder:
                added = write_opl(folder / "buildings.osm.pbf", buildings(source))
                run("osmium", "merge", source, added, "--overwrite", "-o", out)
        case _:
            sys.exit(__doc__)
