#!/usr/bin/env python3
"""Writes made-up car drives on the sample map as CSV: drives.py ROUTE_BINARY > drives.csv.

Each goes from one of stops.csv to the next, and is slower in the morning than at night.
"""

import csv
import itertools
import json
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from ride import EAST_M, NORTH_M, STEP_M, along

KMH_BY_HOUR = {3: 26, 8: 11}
STEPS_PER_FIX, NOISE_M = 8, 5


def main() -> None:
    rows = csv.DictReader(Path(__file__).with_name("stops.csv").read_text("utf-8").splitlines())
    stops = [f"{row['lat']},{row['lon']}" for row in rows]
    random = Random(1)
    print("id,time,lat,lon")
    for number, (start, goal) in enumerate(itertools.pairwise(stops), 1):
        route = subprocess.check_output([sys.argv[1], "--from", start, "--to", goal])
        line = json.loads(route)["features"][0]["geometry"]["coordinates"]
        points = list(along([(lon * EAST_M, lat * NORTH_M) for lon, lat in line]))[::STEPS_PER_FIX]
        for hour, kmh in KMH_BY_HOUR.items():
            time = datetime.fromisoformat(f"2026-06-24T{hour:02}:{number:02}")
            for x, y in points:
                lat, lon = (y + random.gauss(0, NOISE_M)) / NORTH_M, (x + random.gauss(0, NOISE_M)) / EAST_M
                print(f"{hour}-{number},{time:%Y-%m-%dT%H:%M:%S},{lat:.5f},{lon:.5f}")
                time += timedelta(seconds=STEP_M * STEPS_PER_FIX * 3.6 / kmh * random.uniform(0.7, 1.3))


if __name__ == "__main__":
    main()
