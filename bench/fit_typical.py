"""Fits the table of typical traffic to timed traces, and prints it for crates/routing/engine/src/traffic/table.rs.

usage: bench/fit_typical.py BINARY TRACES.csv.gz MAP

TRACES has id,time,lat,lon, one trip an id, with local ISO times. A fifth of the trips is held out.
"""

import csv
import io
import itertools
import json
import math
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from common import PROJECT, Place, metres, prepare, read_csv, scratch

FIXTURE = PROJECT / "tests" / "fixtures" / "version-1.traffic"
NOON, WEEKEND_DAY = 4, 6
# Slowing for the four classes, then signal_s and junction_s. One city cannot tell these apart
# well, so each is drawn towards a round figure with the weight of a few trips.
PRIOR = [0.4, 0.4, 0.4, 0.4, 12.0, 2.0]
PRIOR_TRIPS = 4.0
ASSUMED = {"halving_signals_per_km": 2.0, "built_up_km": [3.0, 12.0], "country_share": 0.05}
WEEKEND_LOAD = 0.7
MOVE_M = 15

Fix = tuple[Place, datetime]


@dataclass
class Trip:
    ends: tuple[Place, Place]
    depart: datetime
    real_s: float
    driven_m: float


def under_way(fixes: list[Fix]) -> list[Fix]:
    """From the last fix before the first move: a taxi that stands with its meter on is not in traffic."""
    moves = (n for n, (place, _) in enumerate(fixes) if metres(fixes[0][0], place) >= MOVE_M)
    return fixes[next(moves, 1) - 1 :]


def read_trips(path: str) -> list[Trip]:
    """The traces that go somewhere."""
    traces: dict[str, list[Fix]] = defaultdict(list)
    for row in read_csv(Path(path)):
        place = (float(row["lat"]), float(row["lon"]))
        traces[row["id"]].append((place, datetime.fromisoformat(row["time"])))
    trips = []
    for whole in traces.values():
        fixes = under_way(under_way(whole)[::-1])[::-1]
        (start, depart), (goal, arrive) = fixes[0], fixes[-1]
        driven_m = sum(metres(a[0], b[0]) for a, b in itertools.pairwise(fixes))
        trips.append(Trip((start, goal), depart, (arrive - depart).total_seconds(), driven_m))
    return [trip for trip in trips if metres(*trip.ends) > 800 and trip.real_s >= 120]


def table(shape: list[float], load: list[float]) -> dict[str, object]:
    fitted = {"load": load, "slowing": shape[:4], "signal_s": shape[4], "junction_s": shape[5]}
    return {**fitted, **ASSUMED}


def at_noon(binary: str, folder: Path, trips: list[Trip], shape: list[float]) -> list[Place]:
    """The seconds and metres of each trip's route under a load of 1."""
    ones = [[1.0] * 7] * 4
    speeds = json.loads(FIXTURE.read_text()) | {"table": table(shape, ones[0]), "roads": []}
    speeds |= {"town_factors": ones, "country_factors": ones, "least_ratio": 1.0}
    (folder / "trial.traffic").write_text(json.dumps(speeds))
    rows = (",".join(map(str, itertools.chain(*trip.ends))) for trip in trips)
    command = [binary, "batch", "-", "--map", str(folder / "map.route")]
    command += ["--depart", "2026-07-01T12:00", "--traffic", str(folder / "trial.traffic")]
    text = "\n".join(["from_lat,from_lon,to_lat,to_lon", *rows])
    done = subprocess.run(command, input=text, text=True, capture_output=True, check=True)
    found = csv.DictReader(io.StringIO(done.stdout))
    return [(float(row["duration_s"] or 0), float(row["distance_m"] or 0)) for row in found]


def descend(values: list[float], free: list[int], loss: Callable[[list[float]], float]) -> None:
    """Scales one value at a time while that helps, by ever smaller steps."""
    best = loss(values)
    for step in (1.3, 1.3, 1.1, 1.1, 1.1, 1.03, 1.03, 1.03, 1.01):
        for index, factor in itertools.product(free, (step, 1 / step)):
            trial = [*values[:index], values[index] * factor, *values[index + 1 :]]
            if (found := loss(trial)) < best:
                best, values[:] = found, trial


def main() -> None:
    binary, traces, extract = sys.argv[1:]
    week = json.loads(FIXTURE.read_text())["week"]
    trips = read_trips(traces)
    with scratch() as folder:
        prepare(binary, Path(extract), folder)
        # A trip that went far out of its way says nothing of the time that the route takes.
        routes = zip(trips, at_noon(binary, folder, trips, [0.0] * 6), strict=True)
        direct = [(trip, s) for trip, (s, m) in routes if 0.8 * m < trip.driven_m < 1.15 * m]
        trips, free_s = [trip for trip, _ in direct], [s for _, s in direct]
        noon_s = [s for s, _ in at_noon(binary, folder, trips, PRIOR)]
        # A route's time is linear in each parameter, as long as the route stays the same.
        slopes = []
        for index, value in enumerate(PRIOR):
            nudged = [*PRIOR[:index], value * 1.25, *PRIOR[index + 1 :]]
            pairs = zip(at_noon(binary, folder, trips, nudged), noon_s, strict=True)
            slopes.append([(s - before) / (value * 0.25) for (s, _), before in pairs])
    levels = [week[trip.depart.weekday()][trip.depart.hour] for trip in trips]
    by_trip = list(zip(*slopes, strict=True))

    def ratios(values: list[float], chosen: list[int]) -> list[float]:
        changes = [value - prior for value, prior in zip(values, PRIOR, strict=False)]
        found = []
        for n in chosen:
            delay_s = noon_s[n] - free_s[n] + sum(map(float.__mul__, changes, by_trip[n]))
            found.append((free_s[n] + values[6 + levels[n]] * delay_s) / trips[n].real_s)
        return found

    fitted, held = ([n for n in range(len(trips)) if (n % 5 == 0) == out] for out in (False, True))

    def loss(values: list[float]) -> float:
        strain = sum(math.log(v / prior) ** 2 for v, prior in zip(values, PRIOR, strict=False))
        return sum(abs(math.log(ratio)) for ratio in ratios(values, fitted)) + PRIOR_TRIPS * strain

    values = [*PRIOR, 0.1, 0.25, 0.5, 1.0, 1.0, 1.0, WEEKEND_LOAD]
    descend(values, [n for n in range(len(values)) if n - 6 not in (NOON, WEEKEND_DAY)], loss)
    values = [round(value, 2) for value in values]
    print(json.dumps(table(values[:6], values[6:])))
    for name, chosen in (("fitted", fitted), ("held out", held)):
        found = ratios(values, chosen)
        error = statistics.median(abs(ratio - 1) for ratio in found)
        print(f"{name}: {len(found)} trips, ratio {statistics.median(found):.2f}, error {error:.1%}")


if __name__ == "__main__":
    main()
