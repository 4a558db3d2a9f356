"""Holds the replies of Valhalla's API against Valhalla's own, field by field, on the same requests.

Every field of either must be in the other with the same type, unless it is listed here. Then values are
compared where both took the same roads. Run it with a Python that has pyvalhalla.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from common import Json, Place, Server, arguments, metres, prepare, route_server, scratch, serving, streets
from peers import Valhalla, polyline6

TRIPS = 40
# docs/reference/valhalla.md lists the same.
ONLY_THEIRS = """
    verbal_succinct_transition_instruction begin_street_names
    sources_to_targets.cost sources_to_targets.begin_heading sources_to_targets.end_heading
    begin_lat begin_lon end_lat end_lon osm_changeset raw_score country_text state_text
    truck_route density shoulder bicycle_network cycle_lane max_downward_grade max_upward_grade
    weighted_grade internal_intersection speed_type speeds_non_faded country_crossing traffic_signal
    intersecting_edges end_node.type fork transition_time legs.admins intersections.admin_index
    intersections.duration intersections.weight turn_duration turn_weight
"""
# Valhalla has these too, but only with data on borders and time zones, or in other cases.
ONLY_OURS = """
    warnings notices time_zone_offset country_code osrm.id table.id bannerInstructions.sub
    trace_route.trip.locations.side_of_street
"""
# Valhalla drops the fractions of OSRM's table.
ANY_NUMBER = {"table.durations"}
# The two choose and count manoeuvres differently, and the map's facts not.
LEAST_AGREEMENT, LEAST_OF_MANEUVERS = 0.92, 0.8

Fields = defaultdict[str, set[str]]
Pair = tuple[Json, Json]


def gather(value: object, path: str, fields: Fields) -> None:
    if isinstance(value, dict):
        for name, member in value.items():
            gather(member, f"{path}.{name}".replace(".alternates.", "."), fields)
    elif isinstance(value, list):
        for item in value:
            gather(item, path, fields)
    elif value is not None:
        fields[path].add(type(value).__name__)


def field_faults(action: str, pairs: list[Pair]) -> Iterator[str]:
    ours, theirs = Fields(set), Fields(set)
    for own, other in pairs:
        gather(own, action, ours)
        gather(other, action, theirs)
    print(f"{action}: {len(pairs)} replies, {len(ours.keys() & theirs)} fields in both")
    for paths, listed, fault in [
        (theirs.keys() - ours, ONLY_THEIRS, "missing"),
        (ours.keys() - theirs, ONLY_OURS, "extra"),
    ]:
        yield from (
            f"{path} is {fault}"
            for path in paths
            if not any(f".{name}." in f".{path}." for name in listed.split())
        )
    for path in ours.keys() & theirs:
        # A typed client that expects a fraction takes a whole number too.
        takes = theirs[path] | ({"int"} if "float" in theirs[path] else set())
        if not ours[path] <= takes and path not in ANY_NUMBER:
            yield f"{path} is {ours[path]}, and in Valhalla {theirs[path]}"


def requests(places: list[Place], costing: str) -> Iterator[tuple[str, str, Json]]:
    """A name, the action, and a request."""
    start, goal, via, *_ = all_ = [
        {"lat": round(lat + 8e-5, 5), "lon": round(lon, 5), "name": "A"} for lat, lon in places
    ]
    usual: Json = {"costing": costing, "id": "7", "directions_type": "instructions"}
    keys = [f"shape_attributes.{key}" for key in ("speed", "speed_limit", "time", "length")]
    guided = {"format": "osrm", "banner_instructions": True, "voice_instructions": True}
    guided |= {"filters": {"action": "include", "attributes": keys}}
    timed = {"date_time": {"type": 1, "value": "2026-07-01T08:30"}, "units": "miles", "language": "de-DE"}
    table = usual | {"sources": [start, via], "targets": all_}
    yield "route", "route", usual | {"locations": [start, goal], "turn_lanes": True, "alternates": 1}
    yield (
        "route",
        "route",
        usual | timed | {"locations": [start | {"heading": 90}, via | {"type": "via"}, goal]},
    )
    yield "osrm", "route", usual | guided | {"locations": [start, via | {"type": "via"}, goal]}
    yield "optimized", "optimized_route", usual | {"locations": all_}
    yield "matrix", "sources_to_targets", table
    yield "concise", "sources_to_targets", table | {"verbose": False}
    yield "table", "sources_to_targets", table | {"format": "osrm"}
    contours = {"contours": [{"time": 2}, {"distance": 1, "color": "ff0000"}], "show_locations": True}
    yield "isochrone", "isochrone", usual | contours | {"locations": [start]}


def ask_both(server: Server, peer: Valhalla, action: str, request: Json) -> Pair | None:
    try:
        theirs = json.loads(
            getattr(peer.actor, action.replace("sources_to_targets", "matrix"))(json.dumps(request))
        )
    except RuntimeError:
        return None
    server.connection.request("POST", f"/{action}", json.dumps(request))
    ours = json.loads(server.connection.getresponse().read())
    return None if ours.get("error_code") in (442, 444) else (ours, theirs)


def is_near(own: float, other: float, share: float, slack: float) -> bool:
    return abs(own - other) <= share * other + slack


def trip_values(ours: Json, theirs: Json) -> Iterator[tuple[str, bool]]:
    """Of two matches of one line."""
    for name in ("status", "status_message", "units", "language"):
        yield name, ours[name] == theirs[name]
    for name, value in theirs["summary"].items():
        if name.startswith(("has_", "min_", "max_")):
            yield f"summary.{name}", is_near(ours["summary"][name], value, 0, 1e-4)
    yield "summary.length", is_near(ours["summary"]["length"], theirs["summary"]["length"], 0.005, 0.01)
    [own], [other] = ours["legs"], theirs["legs"]
    own_line, other_line = polyline6(own["shape"]), polyline6(other["shape"])
    for told in other["maneuvers"]:
        place = other_line[told["begin_shape_index"]]
        for step in (it for it in own["maneuvers"] if metres(own_line[it["begin_shape_index"]], place) < 1):
            yield "maneuver.type, or the next sharper", abs(step["type"] - told["type"]) <= 1
            for name in told.keys() & step.keys() & {"roundabout_exit_count", "travel_mode", "travel_type"}:
                yield f"maneuver.{name}", step[name] == told[name]
            if "bearing_after" in told.keys() & step.keys():
                yield (
                    "maneuver.bearing_after",
                    abs((step["bearing_after"] - told["bearing_after"] + 180) % 360 - 180) < 30,
                )


def edge_values(ours: Json, theirs: Json) -> Iterator[tuple[str, bool]]:
    own = {edge["way_id"]: edge for edge in ours["edges"]}
    same = "forward toll tunnel bridge roundabout road_class speed_limit unpaved traversability travel_mode"
    for edge in theirs["edges"]:
        yield "edge.way_id", edge["way_id"] in own
        for name in own.get(edge["way_id"], {}).keys() & edge.keys() & set(same.split()):
            yield f"edge.{name}", own[edge["way_id"]][name] == edge[name]
    for point, other in zip(ours["matched_points"], theirs["matched_points"], strict=True):
        yield "point", metres((point["lat"], point["lon"]), (other["lat"], other["lon"])) < 2


def values(replies: dict[str, list[Pair]]) -> Iterator[tuple[str, bool]]:
    """Each comparison's name, and whether the two agree."""

    def those(items: list[Json], *names: str) -> list[Any]:
        return [[item.get(name) for name in names] for item in items]

    for ours, theirs in replies["route"]:
        own, other = (
            those(it["trip"]["locations"], "type", "lat", "lon", "name", "original_index")
            for it in (ours, theirs)
        )
        yield (
            "locations",
            (own, ours["id"], ours["trip"]["units"]) == (other, theirs["id"], theirs["trip"]["units"]),
        )
    for ours, theirs in replies["matrix"]:
        for own, other in zip(ours["sources_to_targets"], theirs["sources_to_targets"], strict=True):
            yield (
                "cell indices",
                those(own, "from_index", "to_index") == those(other, "from_index", "to_index"),
            )
            for cell, peers in zip(own, other, strict=True):
                yield (
                    "cell distance, within a third",
                    is_near(cell["distance"] or 0, peers["distance"] or 0, 1 / 3, 0.2),
                )
    for ours, theirs in replies["isochrone"]:
        own, other = (
            those([it["properties"] for it in reply["features"]], "metric", "contour", "type")
            for reply in (ours, theirs)
        )
        yield "contours", own == other
    for ours, theirs in replies["trace_route"]:
        yield from trip_values(ours["trip"], theirs["trip"])
    for ours, theirs in replies["trace_attributes"]:
        yield from edge_values(ours, theirs)


def main() -> None:
    args = arguments(__doc__).parse_args()
    draw, places = random.Random(1), [place for _, place in streets(args.map)]
    replies = defaultdict[str, list[Pair]](list)
    with scratch() as folder:
        peer, prepared = (
            Valhalla(args.map, folder / "peer"),
            prepare(args.binary, args.map, folder, "car,bike,foot"),
        )
        with serving(route_server(args.binary, prepared)) as server:
            for costing in draw.choices(["auto", "bicycle", "pedestrian"], [4, 1, 1], k=TRIPS):
                asked = list(requests(draw.sample(places, 4), costing))
                if first := ask_both(server, peer, *asked[0][1:]):
                    trace = {
                        "costing": costing,
                        "encoded_polyline": first[1]["trip"]["legs"][0]["shape"],
                        "shape_match": "map_snap",
                    }
                    asked += [(action, action, trace) for action in ("trace_route", "trace_attributes")]
                for name, action, request in asked:
                    if pair := ask_both(server, peer, action, request):
                        replies[name].append(pair)
    faults = sorted(fault for name, pairs in replies.items() for fault in field_faults(name, pairs))
    faults += [f"{name} has too few replies" for name, pairs in replies.items() if len(pairs) < TRIPS / 2]
    outcomes = defaultdict[str, list[bool]](list)
    for name, agrees in values(replies):
        outcomes[name].append(agrees)
    for name, found in sorted(outcomes.items()):
        print(f"{name}: {sum(found)} of {len(found)} agree")
        least = LEAST_OF_MANEUVERS if name.startswith("maneuver") else LEAST_AGREEMENT
        faults += [f"{name} differs too often"] * (sum(found) < least * len(found))
    raise SystemExit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
