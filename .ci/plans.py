"""Holds `route plan` against VROOM on seeded problems with every kind of rule: plans.py ROUTE_BINARY.

VROOM is given each of our routes as a starting plan, which it refuses if it breaks a rule, and works out
its figures. It also solves each problem itself, and must not do better. Run it with a Python that has pyvroom.
"""

import json
import math
import random
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any

import vroom

Json = dict[str, Any]
DAY = 30_000


def problem(seed: int) -> Json:
    rng = random.Random(seed)
    points = [(rng.uniform(0, 1500), rng.uniform(0, 1500)) for _ in range(30)]
    durations = [[math.ceil(math.dist(a, b) + max(0, b[0] - a[0]) / 5) for b in points] for a in points]
    ids = iter(range(1, 1000))

    def some(share: float, **keys: object) -> Json:
        return {key: value for key, value in keys.items() if rng.random() < share}

    def task() -> Json:
        opens = rng.randrange(DAY // 2)
        windows = [[opens, opens + 3000], [opens + 6000, opens + 9000]][: rng.randint(1, 2)]
        optional = some(0.5, time_windows=windows, setup=120, service=rng.randrange(600))
        return {"id": next(ids), "location_index": rng.randrange(30), **optional}

    def amount() -> list[int]:
        return [rng.randrange(5), rng.randrange(3)]

    def order() -> Json:
        return some(0.2, skills=[rng.randrange(2)], priority=rng.randrange(100))

    def vehicle() -> Json:
        costs = some(0.5, fixed=2000, per_hour=rng.choice([1800, 7200]), per_km=20)
        pause = {"id": 1, "time_windows": [[10_000, 14_000]], "service": 1200}
        return {
            "id": next(ids),
            "start_index": rng.randrange(3),
            "capacity": [20, 12],
            "time_window": [0, DAY],
            **some(0.7, end_index=rng.randrange(3), skills=[0, 1], breaks=[pause]),
            **some(0.3, costs=costs, speed_factor=1.25, max_tasks=12, max_travel_time=6000, max_distance=70_000),
        }

    return {
        "vehicles": [vehicle() for _ in range(4)],
        "jobs": [task() | order() | some(0.6, delivery=amount(), pickup=amount()) for _ in range(30)],
        "shipments": [order() | {"pickup": task(), "delivery": task(), "amount": amount()} for _ in range(6)],
        "matrices": {"car": {"durations": durations, "distances": [[11 * cell for cell in row] for row in durations]}},
    }


def by_vroom(asked: Json, path: Path) -> Json:
    path.write_text(json.dumps(asked))
    solution: Json = vroom.Input.from_json(str(path)).solve(exploration_level=5, nb_threads=2).to_dict()
    return solution


def merit(solution: Json) -> tuple[int, int, float]:
    summary = solution["summary"]
    return summary["priority"], -summary["unassigned"], -summary["cost"]


def main() -> None:
    ahead = 0
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "problem.json"
        for seed in range(20):
            asked = problem(seed)
            asked["jobs"] = [{"delivery": [0, 0], "pickup": [0, 0]} | job for job in asked["jobs"]]
            theirs = by_vroom(asked, path)
            ours = json.loads(subprocess.check_output([sys.argv[1], "plan", path], stderr=subprocess.DEVNULL))
            priority, served, saving = merit(ours)
            assert (priority, served, saving * 0.99) >= merit(theirs), (seed, merit(ours), merit(theirs))
            ahead += merit(ours) > merit(theirs)
            assert set(theirs["summary"]) <= set(ours["summary"])
            for route in ours["routes"]:
                check(asked, route, path)
    print(f"VROOM accepts all 20 plans, and its own is worse in {ahead}")


def check(asked: Json, route: Json, path: Path) -> None:
    """VROOM refuses a starting plan that breaks a rule, and gives back one that it cannot improve."""
    steps = [{"type": step["type"], "id": step["id"]} for step in route["steps"] if step["type"] in ("job", "pickup", "delivery")]
    done = {step["id"] for step in steps}
    (vehicle,) = (vehicle for vehicle in asked["vehicles"] if vehicle["id"] == route["vehicle"])
    # VROOM would put the breaks where it likes, so they are checked here.
    pauses = [pair for pair in pairwise(route["steps"]) if pair[0]["type"] == "break"]
    for rule, (pause, after) in zip(vehicle.get("breaks", []), pauses, strict=True):
        start, ((opens, closes),) = pause["arrival"] + pause["waiting_time"], rule["time_windows"]
        assert opens <= start <= closes and start + rule["service"] <= after["arrival"], pause
    alone = asked | {
        "vehicles": [vehicle | {"steps": steps, "breaks": []}],
        "jobs": [job for job in asked["jobs"] if job["id"] in done],
        "shipments": [pair for pair in asked["shipments"] if pair["pickup"]["id"] in done],
    }
    (theirs,) = by_vroom(alone, path)["routes"]
    assert set(theirs) <= set(route), set(theirs) - set(route)
    visits = [step for step in route["steps"] if step["type"] != "break"]
    if [step.get("id") for step in theirs["steps"]] == [step.get("id") for step in visits]:
        for key in theirs.keys() & {"cost", "duration", "distance", "setup", "priority"}:
            # Each leg is rounded.
            assert abs(theirs[key] - route[key]) <= len(visits), (key, theirs[key], route[key])
        for their_step, step in zip(theirs["steps"], visits, strict=True):
            assert set(their_step) <= set(step) and their_step["load"] == step["load"], (their_step, step)


if __name__ == "__main__":
    main()
