"""Checks that no truck route on a real map goes over a ban or a limit.

usage: PYTHONPATH=bench trucks.py BINARY MAP.osm.pbf...

It reads the tags through osmium and shares nothing with the router. It routes between random
places, and from one end of each barred way to the other, which is where a route is most tempted.
"""

import json
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

from common import read_opl, run, scratch, tags_of, write_csv

Position = tuple[float, float]
Tags = dict[str, str]

TRUCK = {
    "maxheight": 4.0,
    "maxwidth": 2.55,
    "maxlength": 16.5,
    "maxweight": 40.0,
    "maxweightrating": 40.0,
    "maxaxleload": 11.5,
}
UNITS = {"": 1.0, "m": 1.0, "t": 1.0, "kg": 0.001, "st": 0.907, "lbs": 0.000454}
MAIN_ROADS = {"trunk", "primary", "secondary", "tertiary", "unclassified", "residential"}
TRIPS = 150


@dataclass
class Extract:
    """Positions as (lon, lat); a step is two consecutive positions of a way."""

    nodes: dict[Position, list[Tags]]
    steps: dict[tuple[Position, Position], list[tuple[str, Tags, str]]]
    ways: list[tuple[list[Position], Tags]]


def rounded(lon: float, lat: float) -> Position:
    return (round(lon, 7), round(lat, 7))


def read(path: str) -> Extract:
    extract, places = Extract({}, {}, []), {}
    for fields in read_opl("tags-filter", path, "w/highway"):
        name, tags = "".join(next(iter(fields.items()))), tags_of(fields)
        if name.startswith("n"):
            places[name] = rounded(float(fields["x"]), float(fields["y"]))
            extract.nodes.setdefault(places[name], []).append(tags)
        elif name.startswith("w"):
            points = [places[node] for node in fields["N"].split(",") if node in places]
            extract.ways.append((points, tags))
            for a, b in pairwise(points):
                extract.steps.setdefault((a, b), []).append((name, tags, ":forward"))
                extract.steps.setdefault((b, a), []).append((name, tags, ":backward"))
    return extract


@cache
def figure(text: str) -> float | None:
    if feet := re.fullmatch(r"""(\d+)' ?(?:(\d+)")?""", text):
        return int(feet[1]) * 0.3048 + int(feet[2] or 0) * 0.0254
    plain = re.fullmatch(r"(\d+(?:[.,]\d{1,2})?) ?(\w*)", text)
    if plain and plain[2] in UNITS:
        return float(plain[1].replace(",", ".")) * UNITS[plain[2]] or None
    return None


def standing(tags: Tags, direction: str = "") -> str:
    """`barred`, `zone` if trucks may enter for access, or `open`."""
    if not tags:
        return "open"

    def first(*keys: str) -> str:
        return next((tags[k] for key in keys for k in (key + direction, key) if k in tags), "")

    access = first("hgv", "goods", "motor_vehicle", "vehicle", "access")
    found = "zone" if access in ("destination", "delivery") and "hgv" in tags else "open"
    for key, size in TRUCK.items():
        limits = [figure(first(key + ":hgv", key)), figure(first(key + ":physical"))]
        if any(limit is not None and limit < size for limit in limits):
            exceptions = " ".join(k + v for k, v in tags.items() if k.startswith(key + ":"))
            if not re.search("destination|delivery|private|permit", exceptions):
                return "barred"
            found = "zone"
    excepted = any(re.search("destination|delivery", v) for v in tags.values() if "@" in v)
    # This check reads no hours, so it leaves a ban that has some to the tests of conditions.
    has_hours = "hour_on" in tags or re.match(r"yes @ .*\d:\d\d", tags.get("access:conditional", ""))
    if access in ("no", "agricultural", "forestry") and not has_hours:
        return "zone" if excepted else "barred"
    return found


def breach(extract: Extract, line: list[Position], says_so: bool) -> str | None:
    """A zone may be crossed only at the ends of the trip, or with a notice."""
    for point in line[1:-1]:
        if {standing(tags) for tags in extract.nodes.get(point, [])} == {"barred"}:
            return f"the node at {point}"
    kinds = []
    for step in pairwise(line):
        if ways := extract.steps.get(step):
            found = {standing(tags, direction) for _, tags, direction in ways}
            if found == {"barred"}:
                return ways[0][0]
            is_through = ways[0][1].get("highway") in MAIN_ROADS and not any(
                key in ways[0][1] for key in ("access", "motor_vehicle", "vehicle", "motorcar")
            )
            kinds.append("zone" if found == {"zone"} else "open" if is_through else "")
    runs = " ".join(kind for kind, _ in groupby(kind for kind in kinds if kind))
    return "a zone in mid-trip" if "open zone open" in runs and not says_so else None


def breaches(binary: str, path: str, extract: Extract, profile: str) -> tuple[int, list[str]]:
    rng = random.Random(1)
    roads = [way for way in extract.ways if way[0] and way[1].get("highway") in MAIN_ROADS]
    trips = [(rng.choice(roads)[0][0], rng.choice(roads)[0][0]) for _ in range(TRIPS)]
    barred = [points for points, tags in roads if standing(tags) != "open"]
    trips += [(points[0], points[-1]) for points in rng.sample(barred, min(TRIPS, len(barred)))]
    options = ["--map", path, "--profile", profile]
    with scratch() as folder:
        table = write_csv(folder / "trips.csv", "from_lon,from_lat,to_lon,to_lat", (a + b for a, b in trips))
        output = run(binary, "batch", table, *options, "--format", "geojson")
    routes, found = 0, []
    for (start, goal), feature in zip(trips, json.loads(output)["features"], strict=True):
        if feature["geometry"]:
            routes += 1
            line = [rounded(*point[:2]) for point in feature["geometry"]["coordinates"]]
            if fault := breach(extract, line, says_so=False):
                ends = [f"--from={start[1]},{start[0]}", f"--to={goal[1]},{goal[0]}"]
                if profile == "truck" and not breach(extract, line, says_so=True):
                    alone = subprocess.run([binary, *options, *ends], capture_output=True, check=True)
                    if b"no other way" in alone.stderr:
                        continue
                found.append(f"{' '.join(ends)}: {fault}")
    return routes, found


def main(binary: str, *paths: str) -> int:
    wrong = tempted = 0
    for path in paths:
        extract = read(path)
        routes, found = breaches(binary, path, extract, "truck")
        # Cars do go over these limits, which shows that the check can fail.
        by_car = len(breaches(binary, path, extract, "car")[1])
        print(f"{path}: {len(found)} of {routes} truck routes break a rule; {by_car} cars would")
        print(*(fault + "\n" for fault in found), sep="", end="")
        wrong, tempted = wrong + len(found), tempted + by_car
    return 1 if wrong or not tempted else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
