"""Checks travel times against real taxi trips, and climbs against real heights.

usage: PYTHONPATH=bench times.py BINARY
"""

import json
import sys
from pathlib import Path

from accuracy import times
from common import report, run, scratch

SHARED = Path(__file__).resolve().parents[2] / "shared"
MOST_ERROR = {"no option": 0.23, "typical": 0.22, "learnt": 0.15, "learnt from other days": 0.18}


def check_traffic() -> None:
    with scratch() as folder:
        figures = times(sys.argv[1], SHARED / "truth", SHARED / "maps" / "porto.osm.pbf", folder, False)
    report(figures)
    for name, most in MOST_ERROR.items():
        assert figures[name]["error"] <= most, name


def check_hills() -> None:
    [tile] = (SHARED / "elevation").glob("N42E001*")
    andorra = ["--map", SHARED / "maps" / "andorra.osm.pbf", "--elevation", tile, "--profile", "bike"]
    town, summit = "42.5063,1.5218", "42.5404,1.7197"
    up, down = (
        json.loads(run(sys.argv[1], *andorra, "--from", start, "--to", goal))["features"][0]["properties"]
        for start, goal in [(town, summit), (summit, town)]
    )
    rise, fall = up["ascent_m"] - up["descent_m"], down["descent_m"] - down["ascent_m"]
    print(f"Andorra: {rise:.0f} m up in {up['duration_s']:.0f} s, and down in {down['duration_s']:.0f} s")
    assert up["duration_s"] >= 2 * down["duration_s"]
    # The Envalira pass is at 2,408 m, and Andorra la Vella at about 1,020.
    assert abs(rise - fall) < 1 and abs(rise - 1388) < 60


if __name__ == "__main__":
    check_traffic()
    check_hills()
