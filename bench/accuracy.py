"""Compares answers with what happened on the road. `datasets.py` fills FOLDER from public data.

times   predicted against real durations of taxi trips on MAP: the median error, and the median ratio
        for all trips and for four parts of the day. A trip with no route is wholly wrong
match   tracks, thinned to a fix every 1, 15 and 60 s, against their true paths: the length that both
        drive over the length that either does, and fixes for each second of CPU time
"""

import csv
import itertools
import json
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from common import (
    Place,
    arguments,
    metres,
    prepare,
    read_csv,
    read_opl,
    report,
    run,
    scratch,
    usage,
    write_csv,
)

HOURS = {"night": range(2, 6), "morning": range(8, 10), "day": range(10, 17), "evening": range(17, 20)}
GPS_ERROR_M = 10

Row = dict[str, str]
Figures = dict[str, dict[str, float]]
Fix = tuple[Place, int]
Tracks = dict[str, list[Fix]]
# Each track's matched lines, and the CPU seconds that all took.
Matches = tuple[dict[str, list[list[Place]]], float]


def judge_times(trips: list[Row], seconds: Iterable[float]) -> dict[str, float]:
    ratios = [predicted / float(trip["real_s"]) for trip, predicted in zip(trips, seconds, strict=True)]
    figures = {"error": statistics.median(abs(r - 1) for r in ratios), "ratio": statistics.median(ratios)}
    for part, hours in HOURS.items():
        own = [r for r, trip in zip(ratios, trips, strict=True) if int(trip["depart"][11:13]) in hours]
        figures |= {part: statistics.median(own)} if own else {}
    return figures


def times(binary: str, data: Path, extract: Path, folder: Path, with_peers: bool) -> Figures:
    trips, fixes = read_csv(data / "porto-trips.csv"), read_csv(data / "porto-taxis.csv.gz")
    on_map = ["--map", prepare(binary, extract, folder, "car", "--no-names")]

    def predicted(*options: object) -> list[float]:
        table = run(binary, "batch", data / "porto-trips.csv", *on_map, *options)
        return [float(row["duration_s"] or 0) for row in csv.DictReader(table.splitlines())]

    def in_traffic(traffic: object) -> list[float]:
        return predicted("--depart-column", "depart", "--traffic", traffic)

    def learnt(without_day: str = "") -> list[float]:
        kept = (fix.values() for fix in fixes if fix["time"][:10] != without_day)
        traces = write_csv(folder / "taxis.csv", ",".join(fixes[0]), kept)
        run(binary, "learn", traces, *on_map, "-o", folder / "taxis.traffic")
        return in_traffic(folder / "taxis.traffic")

    unseen = {day: learnt(day) for day in {trip["depart"][:10] for trip in trips}}
    seconds = {
        "no option": predicted(),
        "typical": in_traffic("typical"),
        "free": in_traffic("free"),
        "learnt": learnt(),
        "learnt from other days": [unseen[trip["depart"][:10]][n] for n, trip in enumerate(trips)],
    }
    if with_peers:
        import peers

        osrm, valhalla = peers.Osrm(extract, folder / "osrm"), peers.Valhalla(extract, folder / "valhalla")
        ends = [[(float(t[f"{end}_lat"]), float(t[f"{end}_lon"])) for end in ("from", "to")] for t in trips]
        replies = (osrm.ask("Route", pair) for pair in ends)
        seconds["osrm"] = [reply["routes"][0]["duration"] if reply else 0 for reply in replies]
        replies = (valhalla.ask("route", pair) for pair in ends)
        seconds["valhalla"] = [reply["trip"]["summary"]["time"] if reply else 0 for reply in replies]
    return {name: judge_times(trips, own) for name, own in seconds.items()}


def read_tracks(path: Path) -> Tracks:
    tracks = defaultdict(list)
    for row in read_csv(path):
        tracks[row["id"]].append(((float(row["lat"]), float(row["lon"])), int(row.get("time", 0))))
    return tracks


def thinned(fixes: list[Fix], every_s: int) -> list[Fix]:
    kept = fixes[:1]
    for fix in fixes:
        kept += [fix] * (fix[1] - kept[-1][1] >= (1 if fix is fixes[-1] else every_s))
    return kept


def our_matches(binary: str, prepared: Path, tracks: Tracks) -> Matches:
    rows = ((name, at, *place) for name, fixes in tracks.items() for place, at in fixes)
    traces = write_csv(prepared.with_suffix(".csv"), "id,time,lat,lon", rows)
    out = prepared.with_suffix(".geojson")
    cpu_s, lines = usage([binary, "match", traces, "--map", prepared, "-o", out]).cpu_s, defaultdict(list)
    for feature in json.loads(out.read_text())["features"]:
        shape = feature["geometry"] or {"type": "MultiLineString", "coordinates": []}
        parts = {"LineString": [shape["coordinates"]], "MultiLineString": shape["coordinates"]}
        for line in parts.get(shape["type"], []):
            lines[str(feature["properties"]["id"])].append([(point[1], point[0]) for point in line])
    return lines, cpu_s


def peer_matchers(extract: Path, folder: Path) -> dict[str, Callable[[Tracks], Matches]]:
    import peers

    osrm, valhalla = peers.Osrm(extract, folder / "osrm"), peers.Valhalla(extract, folder / "valhalla")

    def by_osrm(fixes: list[Fix]) -> list[str]:
        places, stamps = [place for place, _ in fixes], [at for _, at in fixes]
        options = {"radiuses": [GPS_ERROR_M] * len(fixes), "geometries": "polyline6", "overview": "full"}
        reply = osrm.ask("Match", places, timestamps=stamps, tidy=True, **options)
        return [part["geometry"] for part in reply.get("matchings", [])]

    def by_valhalla(fixes: list[Fix]) -> list[str]:
        shape = [{"lat": lat, "lon": lon, "time": at} for (lat, lon), at in fixes]
        reply = valhalla.ask("trace_route", [], shape=shape, shape_match="map_snap")
        parts = [reply, *reply.get("alternates", [])] if reply else []
        return [leg["shape"] for part in parts for leg in part["trip"]["legs"]]

    def each(match_one: Callable[[list[Fix]], list[str]], tracks: Tracks) -> Matches:
        started = time.process_time()
        encoded = {name: match_one(fixes) for name, fixes in tracks.items()}
        cpu_s = time.process_time() - started
        return {name: list(map(peers.polyline6, lines)) for name, lines in encoded.items()}, cpu_s

    return {"osrm": partial(each, by_osrm), "valhalla": partial(each, by_valhalla)}


def match(binary: str, data: Path, folder: Path, with_peers: bool) -> Figures:
    extract, tracks = data / "tracks.osm.pbf", read_tracks(data / "tracks.csv.gz")
    nodes = {
        (round(float(n["y"]) * 1e6), round(float(n["x"]) * 1e6)) for n in read_opl("cat", "-tnode", extract)
    }
    # Programs round differently, so a point may be a millionth of a degree off its node.
    offsets = sorted(itertools.product((0, -1, 1), repeat=2), key=lambda step: sum(map(abs, step)))

    def node_at(place: Place) -> Place | None:
        near = ((round(place[0] * 1e6) + north, round(place[1] * 1e6) + east) for north, east in offsets)
        return next(((lat / 1e6, lon / 1e6) for lat, lon in near if (lat, lon) in nodes), None)

    def segments(lines: list[list[Place]]) -> Counter[tuple[Place, Place]]:
        paths = ([node for node, _ in itertools.groupby(filter(None, map(node_at, line)))] for line in lines)
        return Counter(pair for path in paths for pair in itertools.pairwise(path))

    def length_m(driven: Counter[tuple[Place, Place]]) -> float:
        return sum(count * metres(*ends) for ends, count in driven.items())

    paths = read_tracks(data / "tracks-paths.csv.gz")
    truth = {name: segments([[place for place, _ in path]]) for name, path in paths.items()}
    matchers = peer_matchers(extract, folder) if with_peers else {}
    matchers["route"] = partial(our_matches, binary, prepare(binary, extract, folder))
    figures = {}
    for every_s, (who, matcher) in itertools.product((1, 15, 60), matchers.items()):
        given = {name: thinned(fixes, every_s) for name, fixes in tracks.items()}
        lines, cpu_s = matcher(given)
        both = [(segments(lines[name]), path) for name, path in truth.items()]
        figures[f"{who}, every {every_s} s"] = {
            "overlap": statistics.fmean(length_m(a & b) / length_m(a | b) for a, b in both),
            "fixes_per_s": sum(map(len, given.values())) / max(cpu_s, 0.01),
        }
    return figures


def main() -> None:
    parser = arguments(__doc__, has_map=False)
    parser.add_argument("job", choices=["times", "match"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("map", type=Path, nargs="?", help="an extract of Porto, for times")
    parser.add_argument("--peers", action="store_true", help="judge OSRM and Valhalla too")
    args = parser.parse_args()
    with scratch() as folder:
        if args.job == "match":
            report(match(args.binary, args.folder, folder, args.peers))
        elif args.map:
            report(times(args.binary, args.folder, args.map, folder, args.peers))
        else:
            parser.error("times needs a map")


if __name__ == "__main__":
    main()
