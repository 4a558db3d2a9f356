"""Measures the Python package beside the command line, OSRM's bindings and OSMnx.

It needs `pip install . osmnx`.
"""

import random
import statistics
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx
import numpy as np
import osmnx

import peers
import route_router
from common import Place, arguments, run, scratch, street_places, usage

DRIVEN = "motorway trunk primary secondary tertiary unclassified residential living_street"


def median_s(call: Callable[[], object], runs: int = 3) -> float:
    def once() -> float:
        started = time.perf_counter()
        call()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def compare(name: str, ours_s: float, peer: str, peer_s: float) -> None:
    print(f"{name}: {ours_s * 1e3:.2f} ms; {peer} {peer_s * 1e3:.2f} ms, {peer_s / ours_s:.1f} times as long")


def osrm_table_s(extract: Path, folder: Path, places: list[Place]) -> float:
    osrm = peers.Osrm(extract, folder / "osrm")

    def table() -> object:
        answer = osrm.ask("Table", places, annotations=["duration", "distance"])
        return [np.array([list(row) for row in answer[name]], float) for name in ("durations", "distances")]

    return median_s(table, runs=1)


def osmnx_route_s(extract: Path, folder: Path, pairs: list[tuple[Place, Place]]) -> float:
    """Snapping is left out, which favours OSMnx."""
    kinds = ",".join(f"{kind},{kind}_link" for kind in DRIVEN.split())
    run("osmium", "tags-filter", extract, f"w/highway={kinds}", "-o", folder / "roads.osm")
    graph = osmnx.graph_from_xml(folder / "roads.osm")
    graph = graph.subgraph(max(networkx.strongly_connected_components(graph), key=len)).copy()
    graph = osmnx.add_edge_travel_times(osmnx.add_edge_speeds(graph))
    nodes = list(graph)
    spots = np.array([(graph.nodes[node]["y"], graph.nodes[node]["x"]) for node in nodes])

    def route(start: int, goal: int) -> object:
        return osmnx.routing.route_to_gdf(
            graph, osmnx.shortest_path(graph, start, goal, weight="travel_time")
        ).geometry

    ends = [[nodes[np.square(spots - place).sum(axis=1).argmin()] for place in pair] for pair in pairs]
    return statistics.mean(median_s(partial(route, *pair), runs=1) for pair in ends if pair[0] != pair[1])


def main(binary: str, extract: Path, folder: Path) -> None:
    warnings.simplefilter("ignore", route_router.RouteWarning)
    points = street_places(extract, 20_000)
    few, trips = np.array(points[:1000]), np.array(random.Random(1).choices(points, k=200_000)).reshape(-1, 4)
    np.savetxt(folder / "few.csv", few, "%.7f", ",", header="lat,lon", comments="")
    np.savetxt(
        folder / "trips.csv", trips, "%.7f", ",", header="from_lat,from_lon,to_lat,to_lon", comments=""
    )
    car = route_router.Map(extract).build(folder / "map.route", profile="car").router()

    def command_s(*words: object) -> float:
        return median_s(lambda: usage([binary, *words, "--map", folder / "map.route"]))

    matrix_s = median_s(lambda: car.matrix(few))
    compare("matrix", matrix_s, "the command", command_s("matrix", "--sources", folder / "few.csv"))
    batch_s = median_s(lambda: car.batch(trips[:, :2], trips[:, 2:]))
    compare("batch", batch_s, "the command", command_s("batch", folder / "trips.csv"))
    compare("matrix", matrix_s, "OSRM", osrm_table_s(extract, folder, points[:1000]))
    routed = ~np.isnan(car.batch(few[:30], few[30:60]).duration_s)
    pairs = [(points[index], points[index + 30]) for index in np.flatnonzero(routed)]
    route_s = median_s(lambda: [car.route(*pair).geometry for pair in pairs]) / len(pairs)
    compare("route with geometry", route_s, "OSMnx", osmnx_route_s(extract, folder, pairs))


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    with scratch() as temporary:
        main(args.binary, args.map, temporary)
