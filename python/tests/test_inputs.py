"""Places and options as users have them, and what is wrong with them."""

import datetime
import pickle
from pathlib import Path
from typing import Any, cast

import geopandas
import numpy as np
import pandas as pd
import pytest
import shapely
from conftest import GOAL, PROJECT, START, ignoring_notices, places

import route_router
from route_router import Map, Router, RouteWarning, UsageError


@ignoring_notices
def test_many_places_in_any_form(car: Router) -> None:
    array = places(5, 7)
    series = geopandas.GeoSeries.from_xy(array[:, 1], array[:, 0], crs=4326)
    forms: list[Any] = [
        array.tolist(),
        np.asfortranarray(array),
        np.repeat(array, 2, axis=0)[::2],
        array.astype(">f8"),
        pd.DataFrame({"Longitude": array[:, 1], "Latitude": array[:, 0]}),
        pd.Series([tuple(place) for place in array]),
        series,
        series.to_crs(3067),
        series.to_frame("shape"),
        list(series),
        series.to_numpy(),
        shapely.MultiPoint(list(series)),
        [f"{lat}N {lon}E" for lat, lon in array],
    ]
    expected = car.matrix(array).duration_s
    for form in forms:
        np.testing.assert_array_equal(car.matrix(form, array).duration_s, expected)
    assert car.matrix(series.set_axis(list("abcde"))).from_id.tolist() == list("abcde")
    assert car.matrix([], array).duration_s.shape == (0, 5)
    assert car.matrix(array, np.empty((0, 2))).duration_s.shape == (5, 0)
    assert car.batch([], []).status.shape == (0,)


@ignoring_notices
def test_one_place_in_any_form(city: Map, car: Router) -> None:
    expected = car.route(START, GOAL).ways
    starts: list[Any] = [list(START), np.array(START), shapely.Point(START[::-1]), "60.1675, 24.938"]
    for start in starts:
        assert car.route(start, GOAL).ways == expected
    assert car.route([START, GOAL]).ways == expected
    label = city.find("Aleksanterinkatu")[0]["properties"]["label"]
    rows = car.batch([label, "zzzzqqq"], [GOAL, GOAL])
    assert (rows.status.tolist(), rows.from_match) == (["ok", "not_found"], [label, ""])
    assert rows.distance_m[0] == pytest.approx(car.route(label, GOAL).distance_m, rel=0.5)
    with pytest.raises(route_router.NotFoundError, match="zzzzqqq"):
        car.route("zzzzqqq", GOAL)


@ignoring_notices
def test_options_in_any_form(city: Map, car: Router) -> None:
    def seconds(**options: Any) -> float:
        return city.router(**options).route((60.1757, 24.9502), (60.1688, 24.9376)).duration_s

    festival, speeds = PROJECT / "data/street-festival.geojson", PROJECT / "data/speeds.csv"
    areas = geopandas.read_file(festival)
    for area in [areas.to_crs(3067), areas.geometry[0], [str(festival)]]:
        assert seconds(avoid_area=area) == seconds(avoid_area=festival) > seconds()
    assert seconds(speeds=pd.read_csv(speeds)) == seconds(speeds=speeds) > seconds()
    way = car.route((60.1757, 24.9502), (60.1688, 24.9376)).ways[5]
    assert seconds(speeds={way: 0}) == seconds(close=np.array([way])) == seconds(close=way) > seconds()
    for depart in [
        datetime.datetime(2026, 7, 1, 8, 30),
        np.datetime64("2026-07-01T08:30"),
        "2026-07-01T05:30Z",
    ]:
        assert seconds(depart=depart) == seconds(depart="2026-07-01T08:30") > seconds(depart=None)


def test_mistakes_are_named(city: Map, car: Router) -> None:
    mistakes: list[tuple[Any, str]] = [
        (lambda: car.matrix(np.zeros((3, 3))), r"shape \(3, 3\)"),
        (lambda: car.matrix(places(5, 1).T), "transpose"),
        (lambda: car.matrix([(1, 2), (3,)]), "one shape"),
        (lambda: car.matrix(pd.DataFrame({"a": [1]})), "no column is named lat"),
        (lambda: car.matrix([shapely.box(0, 0, 1, 1)]), "Polygon, not a Point"),
        (lambda: car.matrix([(np.nan, 24.9)]), "index 0: a coordinate is NaN"),
        (lambda: car.matrix(places(5, 1)[:, ::-1]), "swapped"),
        (lambda: car.matrix([(385_000, 6_672_000)]), "WGS 84"),
        (lambda: car.batch([START], [GOAL, GOAL]), "1 starts, but 2 goals"),
        (lambda: car.route(START, (np.nan, 1)), "NaN"),
        (lambda: car.route(START), "2 to 1000 places"),
        (lambda: car.nearest([START], [GOAL], count=0), "at least 1"),
        (lambda: car.loads([START], [GOAL], [-1]), "0 or more"),
        (lambda: car.isochrone(START), "minutes or km"),
        (lambda: city.router(profil="car"), "no option .profil.; there are profile"),  # type: ignore[call-arg]
        (lambda: city.router(avoid=["lava"]), "avoid: .*toll"),  # type: ignore[list-item]
        (lambda: city.router(height=np.nan), "height: .*NaN"),
        (lambda: city.router(depart="01/07/2026 08:30"), "ambiguous"),
    ]
    for mistake, words in mistakes:
        with pytest.raises(UsageError, match=words):
            mistake()
    with pytest.raises(route_router.FileError, match="none.route"):
        Map("none.route")
    with pytest.raises(route_router.NoRoadNearbyError, match="swapped") as caught:
        car.route(START, GOAL[::-1])
    assert pickle.loads(pickle.dumps(caught.value)).place == 1


def test_one_bad_row_is_a_warning(city: Map, car: Router) -> None:
    with pytest.warns(RouteWarning, match="index 1: a coordinate is NaN") as warned:
        cells = car.matrix([START, (np.nan, np.nan)], [GOAL])
    assert np.isnan(cells.duration_s).tolist() == [[False], [True]]
    assert (warned[0].filename, cells.notices) == (__file__, [str(warned[0].message)])
    with pytest.warns(RouteWarning, match="way 1 is not a road"):
        city.router(close=[1])


def test_every_option_is_typed(city: Map) -> None:
    with pytest.raises(UsageError) as caught:
        city.router(none=1)  # type: ignore[call-arg]
    assert set(str(caught.value).split("there are ")[1].split(", ")) == route_router.Options.__optional_keys__


@pytest.mark.parametrize("call", ["route", "batch", "matrix", "nearest", "isochrone", "loads", "trip"])
def test_every_result_tells_of_a_place_far_from_any_road(car: Router, call: str) -> None:
    at_sea = (60.1520, 24.9450)
    arguments = {"route": (at_sea, GOAL), "isochrone": (at_sea, 1), "trip": ([at_sea, GOAL],)}
    with pytest.warns(RouteWarning, match="from .* road") as warned:
        result = getattr(car, call)(*arguments.get(call, ([at_sea], [GOAL])))
    assert {str(warning.message) for warning in warned} <= set(result.notices)


@ignoring_notices
def test_workbooks_code_pages_and_dates_are_read_as_the_keywords_say(tmp_path: Path) -> None:
    router, book = Map().router(), Path(__file__).parents[2] / "tests/fixtures/day.xlsx"
    rows = router.plan(book, book, sheet="Orders").to_pandas()
    assert list(rows["arrive"].dt.strftime("%F").unique()) == ["2026-07-03"]
    assert router.matrix(book, book, sheet=["Vans", "Drive"]).duration_s.shape == (1, 3)
    assert router.match(book, sheet="Drive")[0]["properties"]["elapsed_s"] == 32
    with pytest.raises(UsageError, match="Monday"):
        router.trip(book, sheet="Monday")
    (old := tmp_path / "old.csv").write_bytes("address\nTöölönlahdenkatu 3".encode("cp1252"))
    assert Map().geocode(old, encoding="cp1252")[0]["properties"]["status"] == "ok"
    ends = [(60.1657, 24.9382)] * 2, [(60.1742, 24.9503)] * 2
    for dates, order in [(["03/07/2026", "14/07/2026"], None), (["03/07/26", "14/07/26"], "dmy")]:
        arrive = [f"{date} 12:00" for date in dates]
        rows = router.batch(*ends, arrive=arrive, date_order=cast(Any, order)).to_pandas()
        assert [str(time)[:10] for time in rows["depart"]] == ["2026-07-03", "2026-07-14"]
