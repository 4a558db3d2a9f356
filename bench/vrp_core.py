"""`route plan` beside the crate vrp-core, in the same time: vrp_core.py ROUTE_BINARY SECONDS PROBLEM.json...

Each problem is in VROOM's format, with its own matrix, one kind of vehicle, and jobs with one delivery and at most one
window, as the public instances of Solomon and of Uchoa are. vrp-core runs through its Python package, `vrp-cli`.
"""

import json
import statistics
import subprocess
import sys
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import vrp_cli

Json = dict[str, Any]


def moment(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def pragmatic(problem: Json) -> Json:
    """The problem in vrp-core's own format, with the same aim as ours: all jobs, then the least travel."""

    def job(job: Json) -> Json:
        place = {"location": {"index": job["location_index"]}, "duration": job["service"]}
        if "time_windows" in job:
            place["times"] = [list(map(moment, window)) for window in job["time_windows"]]
        return {"id": str(job["id"]), "deliveries": [{"places": [place], "demand": job["delivery"]}]}

    vehicle = problem["vehicles"][0]
    depot, (opens, closes) = {"index": vehicle["start_index"]}, vehicle.get("time_window", [0, 10**9])
    kind = {
        "typeId": "van",
        "vehicleIds": [str(each["id"]) for each in problem["vehicles"]],
        "profile": {"matrix": "car"},
        "costs": {"fixed": 0, "distance": 1, "time": 0},
        "shifts": [
            {
                "start": {"earliest": moment(opens), "location": depot},
                "end": {"latest": moment(closes), "location": depot},
            }
        ],
        "capacity": vehicle["capacity"],
    }
    return {
        "plan": {"jobs": list(map(job, problem["jobs"]))},
        "fleet": {"vehicles": [kind], "profiles": [{"name": "car"}]},
        "objectives": [[{"type": "minimize-unassigned"}], [{"type": "minimize-distance"}]],
    }


def travel_by_vrp_core(problem: Json, seconds: int) -> int:
    durations: list[list[int]] = problem["matrices"]["car"]["durations"]
    cells = [cell for row in durations for cell in row]
    matrix = {"profile": "car", "travelTimes": cells, "distances": cells}
    config = {"termination": {"maxTime": seconds}, "environment": {"logging": {"enabled": False}}}
    plan = json.loads(vrp_cli.solve_pragmatic(json.dumps(pragmatic(problem)), [json.dumps(matrix)], json.dumps(config)))
    assert not plan.get("unassigned")
    tours = ([stop["location"]["index"] for stop in tour["stops"]] for tour in plan["tours"])
    return sum(durations[a][b] for tour in tours for a, b in pairwise(tour))


def main() -> None:
    binary, seconds, *paths = sys.argv[1:]
    ratios = []
    for path in paths:
        ours = json.loads(subprocess.check_output([binary, "plan", path, "--seconds", seconds]))["summary"]
        assert not ours["unassigned"]
        ratios.append(travel_by_vrp_core(json.loads(Path(path).read_text()), int(seconds)) / ours["duration"])
        print(f"{path}: vrp-core travels {ratios[-1] - 1:.2%} more")
    print(f"mean {statistics.mean(ratios) - 1:.2%}")


if __name__ == "__main__":
    main()
