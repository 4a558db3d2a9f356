"""Plans for a fleet: fleets.py ROUTE_BINARY MAP [--orders N] [--vans N] [--days N] [--keep FOLDER].

It draws a day's orders from the map's addresses, with windows, and plans each day twice: in typical
traffic, and on empty roads. Then it drives both plans in typical traffic, leg by leg, and counts the
windows that each misses. It also times the whole command, from the sheet to the page.
"""

import argparse
import csv
import io
import random
import statistics
import subprocess
import tempfile
import time
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path

DATE = "2027-03-02"
SERVICE_MIN = 5
Row = dict[str, str]


def rows(*command: str | Path, text: str | None = None) -> list[Row]:
    output = subprocess.check_output(command, input=text, text=True, stderr=subprocess.DEVNULL)
    return list(csv.DictReader(io.StringIO(output)))


def write_day(folder: Path, addresses: list[str], vans: int, count: int, seed: int) -> None:
    """Two-hour windows from 08:00 to 18:00, and vans that have a tenth more room than is needed."""
    rng = random.Random(seed)
    depot, *places = rng.sample(addresses, count + 1)
    loads = [rng.randint(1, 5) for _ in places]
    with (folder / "orders.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "address", "load", "service_min", "earliest", "latest"])
        for number, (place, load) in enumerate(zip(places, loads, strict=True), 1):
            hour = rng.randrange(8, 18, 2)
            table.writerow([f"A{number}", place, load, SERVICE_MIN, f"{hour}:00", f"{hour + 2}:00"])
    with (folder / "vans.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "depot", "capacity", "earliest", "latest", "break_min"])
        room = round(1.1 * sum(loads) / vans)
        table.writerows([f"Van {van + 1}", depot, room, "7:30", "18:30", 30] for van in range(vans))


def missed(route: list[str], plan: list[Row]) -> int:
    """The windows that a plan misses if each van leaves as planned, and drives in typical traffic."""
    days = [list(stops) for van, stops in groupby(plan, lambda row: row["vehicle"]) if van]
    clocks, late = [datetime.fromisoformat(day[0]["depart"]) for day in days], 0
    for leg in range(1, max(map(len, days))):
        going = [van for van, day in enumerate(days) if leg < len(day)]
        trips = "from_lat,from_lon,to_lat,to_lon,time\n"
        for van in going:
            start, stop = days[van][leg - 1 : leg + 1]
            trips += f"{start['lat']},{start['lon']},{stop['lat']},{stop['lon']},{clocks[van].isoformat()}\n"
        driven = rows(*route, "batch", "-", "--depart-column", "time", text=trips)
        for van, trip in zip(going, driven, strict=True):
            stop = days[van][leg]
            arrive, depart = (datetime.fromisoformat(stop[name]) for name in ("arrive", "depart"))
            stay = depart - arrive - timedelta(seconds=int(stop["wait_s"]))
            now = clocks[van] + timedelta(seconds=round(float(trip["duration_s"])))
            if stop["latest"]:
                opens, closes = (
                    now.replace(hour=int(stop[end].split(":")[0]), minute=0, second=0)
                    for end in ("earliest", "latest")
                )
                late += now > closes
                now = max(now, opens)
            elif stop["status"] == "break":
                now = max(now, depart - stay)
            clocks[van] = now + stay
    return late


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("map")
    parser.add_argument("--orders", type=int, default=120)
    parser.add_argument("--vans", type=int, default=6)
    parser.add_argument("--days", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="a folder for the last day's files")
    args = parser.parse_args()
    route = [args.binary, "--map", args.map]
    names = sorted({place["name"] for place in rows(*route, "places", "addresses")})
    listed = "address\n" + "".join(f'"{name}"\n' for name in names if '"' not in name)
    addresses = [row["address"] for row in rows(*route, "geocode", "-", text=listed) if row["status"] == "ok"]
    seconds, served, late = [], {"typical": 0, "free": 0}, {"typical": 0, "free": 0}
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        plan = [*route, "plan", folder / "orders.csv", "--vehicles", folder / "vans.csv", "--date", DATE]
        for day in range(args.days):
            write_day(folder, addresses, args.vans, args.orders, day)
            started = time.perf_counter()
            rows(*plan, "-o", folder / "plan.html", "-o", folder / "plan.csv")
            seconds.append(time.perf_counter() - started)
            ours = list(csv.DictReader((folder / "plan.csv").open(newline="")))
            for traffic, made in [("typical", ours), ("free", rows(*plan, "--traffic", "free", "--format", "csv"))]:
                served[traffic] += sum(bool(row["vehicle"] and row["latest"]) for row in made)
                late[traffic] += missed(route, made)
    print(f"sheet to page: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")
    for traffic, count in served.items():
        print(f"planned in {traffic} traffic: {late[traffic]} of {count} windows missed")
    assert late["typical"] == 0


if __name__ == "__main__":
    main()
