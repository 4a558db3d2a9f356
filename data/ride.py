#!/usr/bin/env python3
"""Writes a made-up bike ride on the sample map as GPX: ride.py ROUTE_BINARY > ride.gpx.

It follows a route, with an error that drifts as a receiver's does, a wait and a wild fix.
"""

import itertools
import json
import math
import subprocess
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random

Point = tuple[float, float]

PLACES = "--from 60.1655,24.9385 --via 60.1690,24.9515 --to 60.1762,24.9455"
START = datetime(2026, 7, 1, 7, 30, tzinfo=UTC)
INTERVAL_S, STEP_M, NOISE_M = 3, 14, 6
WAIT_AT, WAIT_FIXES, WILD_AT = 45, 15, 150
NORTH_M, EAST_M = 111_195, 55_310


def along(line: list[Point]) -> Iterator[Point]:
    ahead = 0.0
    for (x, y), (next_x, next_y) in itertools.pairwise(line):
        length = math.hypot(next_x - x, next_y - y)
        while ahead < length:
            yield x + (next_x - x) * ahead / length, y + (next_y - y) * ahead / length
            ahead += STEP_M
        ahead -= length


def main() -> None:
    route = subprocess.check_output([sys.argv[1], "--profile", "bike", *PLACES.split()])
    line = json.loads(route)["features"][0]["geometry"]["coordinates"]
    points = list(along([(lon * EAST_M, lat * NORTH_M) for lon, lat in line]))
    points[WAIT_AT:WAIT_AT] = [points[WAIT_AT]] * WAIT_FIXES
    random, error = Random(1), [0.0, 0.0]
    print('<?xml version="1.0" encoding="UTF-8"?>')
    print('<gpx version="1.1" creator="ride.py" xmlns="http://www.topografix.com/GPX/1/1">')
    print("<trk><name>Morning ride</name><trkseg>")
    for index, (x, y) in enumerate(points):
        error = [0.8 * part + 0.6 * random.gauss(0, NOISE_M) for part in error]
        lat = (y + error[1]) / NORTH_M
        lon = (x + error[0] - (140 if index == WILD_AT else 0)) / EAST_M
        time = f"{START + timedelta(seconds=index * INTERVAL_S):%Y-%m-%dT%H:%M:%SZ}"
        print(f'<trkpt lat="{lat:.6f}" lon="{lon:.6f}"><time>{time}</time></trkpt>')
    print("</trkseg></trk></gpx>")


if __name__ == "__main__":
    main()
