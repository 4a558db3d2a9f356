"""What a label, an index or a time's zone says is never lost."""

import collections
import datetime
import pickle
import time
from typing import Any

import geopandas
import numpy as np
import pandas as pd
import pytest
from conftest import GOAL, START, ignoring_notices, places

from route_router import Map, Match, Router, RouteWarning, UsageError

pytestmark = ignoring_notices

LonLat = collections.namedtuple("LonLat", ["lon", "lat"])


def test_one_place_is_read_by_its_labels(car: Router) -> None:
    lat, lon = START
    frame = pd.DataFrame({"name": ["depot"], "Longitude": [lon], "Latitude": [lat]})
    starts: list[Any] = [
        pd.Series({"lon": lon, "lat": lat}),
        pd.Series({"from_lon": lon, "from_lat": lat}),
        pd.Series({"pickupLng": lon, "pickupLat": lat}),
        pd.Series({"a": lat, "b": lon}),
        pd.Series([lat, lon]),
        {"x": lon, "y": lat},
        LonLat(lon, lat),
        frame.iloc[0],
        next(frame.itertuples()),
        frame.to_records()[0],
        geopandas.GeoDataFrame(geometry=geopandas.points_from_xy([lon], [lat])).iloc[0],
    ]
    expected, area = car.route(START, GOAL).line.tolist(), car.isochrone(START, 0.2).write()
    for start in starts:
        assert car.route(start, GOAL).line.tolist() == expected
        assert car.isochrone(start, 0.2).write() == area
        assert car.matrix(start, [GOAL]).distance_m == car.matrix([start], [GOAL]).distance_m > 1000
    address = pd.Series({"customer": "Aino", "address": "Aleksanterinkatu"})
    assert car.route(address, GOAL).ways == car.route("Aleksanterinkatu", GOAL).ways
    with pytest.raises(UsageError, match="no column is named lat"):
        car.route({"a": lat, "b": lon}, GOAL)  # type: ignore[arg-type]


def test_many_places_are_read_by_their_labels(car: Router) -> None:
    array = places(3, 7)
    frame = pd.DataFrame({"lon": array[:, 1], "lat": array[:, 0]})
    forms: list[Any] = [
        frame.to_dict("list"),
        frame.to_dict("records"),
        frame.to_records(index=False),
        list(frame.itertuples(index=False)),
        [row for _, row in frame.iterrows()],
        pd.Series(frame.to_dict("records")),
        pd.Series([tuple(place) for place in array], index=["y", "z", "x"]),
    ]
    expected = car.matrix(array).duration_s
    for form in forms:
        np.testing.assert_array_equal(car.matrix(form, array).duration_s, expected)


@pytest.fixture
def two(car: Router) -> list[pd.DataFrame]:
    """Two traces, each from its own start, and with times that overlap."""
    lines = [car.route(START, GOAL).line[::4], car.route(START, (60.1655, 24.9490)).line[::4]]
    times = [pd.date_range("2026-07-01 08:30", periods=len(line), freq="6s") for line in lines]
    return [
        pd.DataFrame({"lat": line[:, 0], "lon": line[:, 1], "seen": seen})
        for line, seen in zip(lines, times, strict=True)
    ]


def outcome(match: Match) -> list[tuple[list[int], list[str]]]:
    """Each trace's ways, and its fixes' times."""
    fixes = match.fixes()
    properties = [feature["properties"] for feature in match]
    return [(each["ways"], fixes[fixes["id"] == each["id"]]["time"].tolist()) for each in properties]


def test_traces_stay_apart_wherever_their_ids_and_times_are(car: Router, two: list[pd.DataFrame]) -> None:
    keyed = pd.concat(two, keys=["a", "b"])
    plain = keyed.assign(trip=keyed.index.get_level_values(0)).reset_index(drop=True)
    timed = plain.rename(columns={"seen": "time"})
    expected = outcome(car.match(timed))
    assert len(expected) == 2 and expected[0][1][0].startswith("2026-07-01T05:30:00")
    points = geopandas.GeoSeries.from_xy(keyed["lon"], keyed["lat"])
    for frame, options in [
        (plain, {"times": "seen"}),
        (plain, {"times": plain["seen"].to_numpy()}),
        (timed.assign(time=0), {"times": plain["seen"]}),
        (timed.set_index("trip"), {}),
        (timed.rename(columns={"trip": "bus"}).set_index("bus"), {}),
        (timed.rename(columns={"trip": "bus"}).set_index("bus"), {"id_column": "bus"}),
        (timed.drop(columns="trip").set_axis((timed["trip"] == "b").to_numpy(int)), {}),
        (plain.set_index(["trip", "seen"]), {}),
        (plain.set_index("seen"), {}),
        (plain.set_index("seen").sort_index(kind="stable"), {}),
        (keyed, {"times": "seen"}),
        (keyed.assign(vehicle_id=7), {"times": "seen"}),
        (keyed.assign(id=range(len(keyed))), {"times": "seen"}),
        (timed.assign(driver="Aino").set_index("driver"), {}),
        (points, {"times": keyed["seen"]}),
        (points.to_frame("geometry").assign(time=keyed["seen"]), {}),
    ]:
        assert outcome(car.match(frame, **options)) == expected  # type: ignore[arg-type]


def test_a_day_has_trips_stops_and_segments(car: Router, two: list[pd.DataFrame]) -> None:
    there = two[0].rename(columns={"seen": "time"})
    day = pd.concat([there, there[-1:].assign(time=there["time"].max() + pd.Timedelta(minutes=20))])
    day = day.reset_index(drop=True)
    match = car.match(day, details=True)
    assert match.stops()["duration_s"].max() >= 1200
    segments = match.segments()
    assert segments.groupby("highway")["distance_m"].sum().sum() == pytest.approx(match.distance_m, abs=2)
    assert segments["limit_kmh"].max() in (30, 40) and "speed_kmh" in match.fixes()
    assert "<trk>" in match.write("gpx")
    assert list(car.match(day, split_stops=600).stops()["trip"]) == [1]
    with pytest.raises(UsageError, match="details=True"):
        car.match(there).segments()


def test_row_labels_do_not_split_a_trace(car: Router, two: list[pd.DataFrame]) -> None:
    frame = two[0].rename(columns={"seen": "time"})
    in_parts = pd.concat([frame[:9], frame[9:].reset_index(drop=True)])
    for same in [in_parts, frame.rename(index="fix {}".format), frame.rename_axis("row")]:
        assert outcome(car.match(same)) == outcome(car.match(frame))


def test_a_time_without_a_zone_is_local_everywhere(car: Router, two: list[pd.DataFrame]) -> None:
    line, seen = two[0][["lat", "lon"]].to_numpy(), two[0]["seen"]
    zoned = seen.dt.tz_localize("Europe/Helsinki")
    forms: list[Any] = [
        seen,
        seen.to_numpy(),
        seen.to_numpy("datetime64[s]"),
        seen.to_list(),
        seen.astype(str),
        zoned,
        zoned.dt.tz_convert("Asia/Tokyo"),
        pd.DatetimeIndex(zoned),
        zoned.map(pd.Timestamp.timestamp),
    ]
    # At 08:30 in Helsinki it is the morning peak, and at 08:30 UTC it is not.
    seconds = car.route(START, GOAL, depart="2026-07-01T08:30").duration_s
    assert seconds != car.route(START, GOAL, depart="2026-07-01T08:30Z").duration_s
    for times in forms:
        assert car.match(line, times).fixes()["time"][0].startswith("2026-07-01T05:30:00")
        assert car.batch([START], [GOAL], depart=times[:1]).duration_s[0] == pytest.approx(seconds, abs=0.2)
        assert car.route(START, GOAL, depart=times[0]).depart == "2026-07-01T08:30:00+03:00"


def test_now_is_the_moment_of_each_call(car: Router) -> None:
    router = car.but(depart="now")
    pickled = pickle.dumps(router)
    time.sleep(2)
    for same in [router, pickle.loads(pickled), router.but(steps=True)]:
        before = datetime.datetime.now(datetime.timezone.utc).replace(microsecond=0)
        assert datetime.datetime.fromisoformat(same.route(START, GOAL).depart or "") >= before


def test_geocode_goes_both_ways_and_tables_grade_their_addresses() -> None:
    city = Map()
    [here] = city.find((60.1700, 24.9440), count=1)
    back = city.geocode([(60.1700, 24.9440)]).to_pandas()
    assert back["address"].tolist() == [here["properties"]["label"]]
    orders = pd.DataFrame({"Street": ["Kaivokatu", "Kaivokatu"], "City": ["Helsinki", "Tampere"]})
    orders["housenumber"] = 999
    with pytest.warns(RouteWarning):
        assert city.geocode(orders).to_pandas()["status"].tolist() == ["approximate", "not_found"]
    with pytest.warns(RouteWarning):
        table = city.router("foot").matrix(orders, [(60.1755, 24.9500)])
    assert table.status.ravel().tolist() == ["approximate", "not_found"]
