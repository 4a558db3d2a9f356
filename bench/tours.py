"""Compares the order of `route trip` with that of OSRM's /trip, on OSRM's own times, and times it."""

import itertools
import statistics
from pathlib import Path

import peers
from common import Place, arguments, prepare, read_csv, report, scratch, street_places, usage, write_csv

TRIALS, STOPS = 10, 100


def trip(binary: str, prepared: Path, stops: list[Place]) -> tuple[list[int], float]:
    """The order, and the seconds that the whole command took."""
    rows = ((number, *place) for number, place in enumerate(stops))
    given = write_csv(prepared.with_name("stops.csv"), "id,lat,lon", rows)
    out = prepared.with_name("trip.csv")
    # OSRM judges the order, and it knows no traffic.
    seconds = usage([binary, "trip", given, "--map", prepared, "--depart", "any", "-o", out]).wall_s
    return [int(row["id"]) for row in read_csv(out)], seconds


def main() -> None:
    args = arguments(__doc__).parse_args()
    ratios, seconds = [], []
    with scratch() as folder:
        prepared, osrm = prepare(args.binary, args.map, folder), peers.Osrm(args.map, folder / "osrm")
        places = street_places(args.map, TRIALS * STOPS)
        for stops in (places[trial::TRIALS] for trial in range(TRIALS)):
            ours, taken_s = trip(args.binary, prepared, stops)
            seconds.append(taken_s)
            # OSRM has no trip if a stop is cut off from the rest.
            if len((reply := osrm.ask("Trip", stops)).get("trips", [])) == 1:
                theirs = sorted(
                    range(STOPS), key=[w["waypoint_index"] for w in reply["waypoints"]].__getitem__
                )
                table = [list(row) for row in osrm.ask("Table", stops)["durations"]]
                a, b = (
                    sum(table[i][j] for i, j in itertools.pairwise(o)) for o in (ours, theirs + theirs[:1])
                )
                ratios.append(a / b)
        beside = {
            "trials": len(ratios),
            "wins": sum(r < 1 for r in ratios),
            "ratio": statistics.median(ratios),
        }
        timed = {"100_stops": max(seconds), "1000_stops": trip(args.binary, prepared, places)[1]}
    report({"beside OSRM": beside, "seconds": timed})


if __name__ == "__main__":
    main()
