#!/usr/bin/env python3
"""Plans a fleet with PyVRP on a table from `route matrix`: stops-fleet.py ORDERS.csv MATRIX.csv.

The first order is the depot. It prints each van's stops, with the minute of arrival.
"""

import csv
import sys
from pathlib import Path

from pyvrp import Model
from pyvrp.stop import MaxIterations

VANS, CAPACITY, SERVICE_S = 3, 15, 180

orders, matrix = (list(csv.DictReader(Path(name).read_text().splitlines())) for name in sys.argv[1:])
model = Model()
places = {row["id"]: model.add_location(float(row["lon"]), float(row["lat"])) for row in orders}
model.add_depot(places[orders[0]["id"]])
model.add_vehicle_type(VANS, capacity=CAPACITY, unit_distance_cost=0, unit_duration_cost=1)
for row in orders[1:]:
    model.add_client(
        places[row["id"]],
        delivery=int(row["parcels"]),
        service_duration=SERVICE_S,
        tw_early=60 * int(row["from_min"]),
        tw_late=60 * int(row["until_min"]),
    )
for row in matrix:
    if row["status"] in ("ok", "approximate"):
        metres, seconds = (round(float(row[figure])) for figure in ("distance_m", "duration_s"))
        model.add_edge(places[row["from_id"]], places[row["to_id"]], metres, seconds)

plan = model.solve(MaxIterations(1000), display=False).best
if not plan.is_feasible():
    sys.exit("no plan keeps to the loads and time windows")
print("van,id,minute")
for van, route in enumerate(plan.routes(), 1):
    for visit in route.schedule():
        if visit.is_client():
            print(f"{van},{orders[1 + visit.idx]['id']},{visit.start_time / 60:.1f}")
