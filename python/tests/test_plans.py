"""A fleet's plan, from data frames and from VROOM's format."""

from datetime import time, timedelta
from pathlib import Path

import numpy
import pandas
import pytest
from conftest import ignoring_notices

from route_router import Map, RouteWarning, UsageError

DATA = Path(__file__).parents[2] / "data"


@ignoring_notices
def test_frames_and_files_give_one_plan_that_keeps_its_windows() -> None:
    router, orders = Map().router(), pandas.read_csv(DATA / "orders.csv")
    plan = router.plan(orders.set_index("id"), pandas.read_csv(DATA / "vans.csv"), date="2026-07-01")
    rows = plan.to_pandas()
    of_files = router.plan(DATA / "orders.csv", DATA / "vans.csv", date="2026-07-01").to_pandas()
    shown = ["vehicle", "id", "arrive", "status"]
    assert rows[shown].equals(of_files[shown])
    served = rows[rows["id"].isin(orders["id"]) & rows["vehicle"].notna()]
    assert len(served) == plan.totals["served"] == len(orders) - plan.totals["left_out"]
    timed = served.dropna(subset="latest")
    assert len(timed) > 3
    assert (timed["arrive"].dt.strftime("%H:%M") <= timed["latest"]).all()


def test_an_order_that_is_left_out_is_a_warning_and_a_row() -> None:
    orders = pandas.DataFrame({"id": [1, 2], "lat": [60.17, 60.168], "lon": [24.944, 24.946], "load": [1, 9]})
    vans = pandas.DataFrame({"id": [1], "lat": [60.1675], "lon": [24.938], "capacity": [5]})
    with pytest.warns(RouteWarning, match="load"):
        plan = Map().router().plan(orders, vans, date="2026-07-01")
    assert plan.to_pandas()["status"].iloc[-1] == "load_too_large"
    with pytest.raises(UsageError, match="vehicles"):
        Map().router().plan(orders)


def test_a_problem_may_hold_arrays() -> None:
    problem = {
        "vehicles": [{"id": 1, "start_index": 0}],
        "jobs": [{"id": 7, "location_index": 2}, {"id": 8, "location_index": 1}],
        "matrices": {"car": {"durations": 60 * abs(numpy.subtract.outer(range(3), range(3)))}},
    }
    solution = Map().router().plan(problem).to_vroom()
    assert [step["id"] for step in solution["routes"][0]["steps"] if "id" in step] == [8, 7]
    assert solution["summary"]["cost"] == 120


def test_a_frame_may_hold_times_and_lengths_of_time() -> None:
    orders = pandas.DataFrame({"id": ["a", "b"], "lat": [60.17, 60.168], "lon": [24.944, 24.946]})
    orders["service"] = pandas.to_timedelta(["7min", "NaT"])
    shift = {"earliest": [time(23, 55)], "latest": [timedelta(hours=26)]}
    vans = pandas.DataFrame({"id": ["v"], "lat": [60.1675], "lon": [24.938], **shift})
    rows = Map().router().plan(orders, vans, date="2026-07-01").to_pandas().set_index("id")
    assert list((rows["depart"] - rows["arrive"])[["a", "b"]].dt.seconds) == [420, 0]
    assert rows["arrive"].iloc[-1].day == 2


def test_rows_and_columns_that_are_no_data_frame_keep_their_loads_and_times() -> None:
    rows: list[dict[str, object]] = [
        {"id": "a", "address": "Ludviginkatu 10", "load": 4, "earliest": "14:00"},
        {"id": "b", "address": "Liisankatu 25", "load": 3},
    ]
    columns = {label: [row.get(label) for row in rows] for label in rows[0]}
    vans = [{"id": "V", "depot": "Eerikinkatu 2", "capacity": 10}]
    router, shown = Map().router(), ["vehicle", "id", "depart", "status", "load"]
    expected = router.plan(pandas.DataFrame(rows), pandas.DataFrame(vans), date="2026-07-01").to_pandas()
    assert list(expected[expected["id"] == "a"]["depart"].dt.hour) == [14]
    for plan in [router.plan(rows, vans, date="2026-07-01"), router.plan(columns, vans, date="2026-07-01")]:
        assert plan.to_pandas()[shown].equals(expected[shown])
