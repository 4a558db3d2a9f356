"""Turns two public data sets into the files that `accuracy.py` and `fit_typical.py` read.

usage: datasets.py taxis train.csv FOLDER
       datasets.py tracks map-matching-dataset FOLDER

taxis    Moreira-Matias, Ferreira and Mendes-Moreira, Taxi Service Trajectory (doi:10.24432/C55W25,
         CC BY 4.0), 1 and 2 July 2013. Every fifth trip is held out, and judged if it is sound
tracks   Kubička and others, Dataset for testing and training of map-matching algorithms
         (doi:10.5281/zenodo.57731, CC BY-SA 4.0): forty records, with the roads near each
"""

import csv
import itertools
import json
import sys
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from common import Place, metres, write_csv, write_opl

INTERVAL_S, DAYS, PORTO = 15, ("2013-07-01", "2013-07-02"), ZoneInfo("Europe/Lisbon")
RECORDS = sorted(set(range(0, 100, 2)) - {2, 20, 42, 54, 66, 76, 80, 84, 86, 96})
# Roads are kept in the cells of this many degrees that a track touches, and in those beside them.
CELL = 0.01


def is_sound(places: list[Place]) -> bool:
    """Whether a trip lasts two minutes, has no leap, and goes somewhere fairly directly."""
    steps = [metres(a, b) for a, b in itertools.pairwise(places)]
    is_steady = len(steps) * INTERVAL_S >= 120 and max(steps) < 50 * INTERVAL_S
    return is_steady and metres(places[0], places[-1]) > max(400, sum(steps) / 2)


def taxis(source: Path, folder: Path) -> None:
    fixes: list[tuple[object, ...]] = []
    trips = []
    with source.open() as file:
        for number, row in enumerate(csv.DictReader(file)):
            start = int(row["TIMESTAMP"])
            depart = datetime.fromtimestamp(start, PORTO).isoformat()
            if not depart.startswith(DAYS) or row["MISSING_DATA"] == "True":
                continue
            places = [(lat, lon) for lon, lat in json.loads(row["POLYLINE"])]
            if number % 5:
                times = (datetime.fromtimestamp(start + INTERVAL_S * n, PORTO) for n in itertools.count())
                fixes += [(number, at.isoformat(), *place) for place, at in zip(places, times, strict=False)]
            elif is_sound(places):
                trips.append((number, *places[0], *places[-1], depart, INTERVAL_S * (len(places) - 1)))
    write_csv(folder / "porto-taxis.csv.gz", "id,time,lat,lon", fixes)
    write_csv(folder / "porto-trips.csv", "id,from_lat,from_lon,to_lat,to_lon,depart,real_s", trips)


def numbers(source: Path, record: int, kind: str) -> list[list[float]]:
    text = (source / f"{record:08}" / f"{record:08}.{kind}").read_text()
    return [[float(word) for word in line.split()] for line in text.splitlines() if line.strip()]


def tracks(source: Path, folder: Path) -> None:
    fixes: list[tuple[object, ...]] = []
    paths: list[tuple[object, ...]] = []
    roads: set[tuple[Place, Place]] = set()
    for record in RECORDS:
        track, nodes = numbers(source, record, "track"), [(y, x) for x, y in numbers(source, record, "nodes")]
        arcs = [(nodes[int(a)], nodes[int(b)]) for a, b in numbers(source, record, "arcs")]
        route = [arcs[int(arc)] for (arc,) in numbers(source, record, "route")]
        fixes += [(record, round(seconds), lat, lon) for lon, lat, seconds in track]
        paths += [(record, *place) for place in [route[0][0], *(head for _, head in route)]]
        around = list(itertools.product((-1, 0, 1), repeat=2))
        cells = {(lat // CELL + up, lon // CELL + right) for lon, lat, _ in track for up, right in around}
        roads.update(route, (arc for arc in arcs if (arc[0][0] // CELL, arc[0][1] // CELL) in cells))
    ids = {place: n for n, place in enumerate(sorted({place for road in roads for place in road}), 1)}
    lines = [f"n{node} x{lon:.7f} y{lat:.7f}" for (lat, lon), node in ids.items()]
    for way, (a, b) in enumerate(sorted(roads), 1):
        if (is_one_way := (b, a) not in roads) or a < b:
            lines.append(f"w{way} Thighway=secondary{',oneway=yes' * is_one_way} Nn{ids[a]},n{ids[b]}")
    write_opl(folder / "tracks.osm.pbf", lines)
    write_csv(folder / "tracks.csv.gz", "id,time,lat,lon", fixes)
    write_csv(folder / "tracks-paths.csv.gz", "id,lat,lon", paths)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["taxis" | "tracks" as job, given, out]:
            Path(out).mkdir(parents=True, exist_ok=True)
            (taxis if job == "taxis" else tracks)(Path(given), Path(out))
        case _:
            sys.exit(__doc__)
