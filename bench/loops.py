"""How well `route loop` does from seeded street points: 25 km rides and 8 km walks.

A loop is right if it is within 5% of the length, and at most 15% of it is on a stretch that it has been on.
Both are measured on its line. `both_passes` counts the first time along such a stretch as well.
Roundness is its area over that of a circle as long. The seconds are those of the whole command.
"""

import itertools
import json
import math
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from common import METRES_PER_DEGREE, Place, arguments, metres, prepare, report, scratch, street_places

LENGTHS_KM = {"bike": 25, "racing": 25, "gravel": 25, "mtb": 25, "foot": 8, "hike": 8}


def measure(line: list[Place], km: float) -> dict[str, float]:
    passes = Counter(tuple(sorted(pair)) for pair in itertools.pairwise(line))
    length_m = sum(metres(a, b) * count for (a, b), count in passes.items())
    again_m = sum(metres(a, b) * (count - 1) for (a, b), count in passes.items())
    both_m = sum(metres(a, b) * count for (a, b), count in passes.items() if count > 1)
    degrees2 = sum(a[0] * b[1] - a[1] * b[0] for a, b in itertools.pairwise([*line, line[0]])) / 2
    area_m2 = abs(degrees2) * METRES_PER_DEGREE**2 * math.cos(math.radians(line[0][0]))
    is_long_enough = abs(length_m / 1000 / km - 1) <= 0.05
    return {
        "right": is_long_enough and again_m <= 0.15 * length_m,
        "right_by_both_passes": is_long_enough and both_m <= 0.15 * length_m,
        "twice": again_m / length_m,
        "roundness": 4 * math.pi * area_m2 / length_m**2,
        "spurs": sum(a == c for a, c in zip(line, line[2:], strict=False)),
    }


def cpu_s() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def survey(
    binary: str, prepared: Path, profile: str, starts: list[Place], keep: Path | None
) -> dict[str, float]:
    rows, seconds, before_s = [], [], cpu_s()
    for number, (lat, lon) in enumerate(starts):
        options = f"--from={lat},{lon} --km {LENGTHS_KM[profile]} --profile {profile}".split()
        started = time.perf_counter()
        done = subprocess.run([binary, "loop", "--map", prepared, *options], capture_output=True, check=False)
        seconds.append(time.perf_counter() - started)
        if done.returncode not in (0, 3):
            sys.exit(done.stderr.decode())
        if keep:
            (keep / f"{profile}-{number}.geojson").write_bytes(done.stdout or done.stderr)
        if done.returncode == 0:
            line = json.loads(done.stdout)["features"][0]["geometry"]["coordinates"]
            rows.append(measure([(lat, lon) for lon, lat in line], LENGTHS_KM[profile]))
    return {
        "found": len(rows) / len(starts),
        **{key: sum(row[key] for row in rows) / len(starts) for key in ("right", "right_by_both_passes")},
        **{key: statistics.median(row[key] for row in rows) for key in ("twice", "roundness")},
        "spurs": sum(row["spurs"] for row in rows),
        "median_s": statistics.median(seconds),
        "longest_s": max(seconds),
        "mean_cpu_s": (cpu_s() - before_s) / len(starts),
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--profile", default="bike,foot,hike")
    parser.add_argument("--starts", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="a folder to write each loop to")
    parser.add_argument(
        "--check", action="store_true", help="fail if under 90%% are right, or any has a spur"
    )
    args = parser.parse_args()
    starts = street_places(args.map, args.starts)
    with scratch() as folder:
        prepared = prepare(args.binary, args.map, folder, args.profile)
        figures = {it: survey(args.binary, prepared, it, starts, args.keep) for it in args.profile.split(",")}
    report(figures)
    if args.check and any(row["right"] < 0.9 or row["spurs"] for row in figures.values()):
        sys.exit("too few loops are right")


if __name__ == "__main__":
    main()
