"""Each question gives the command line's answer."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import GOAL, PROJECT, START, Command, assert_same, ignoring_notices, places, table, trips

import route_router
from route_router import Map, Router, UsageError

pytestmark = ignoring_notices
ENDS = ["--from", "60.1675,24.9380", "--to", "60.1755,24.9500"]


def save_places(path: Path, count: int, seed: int) -> pd.DataFrame:
    frame = pd.DataFrame(places(count, seed), columns=["lat", "lon"])
    frame.insert(0, "shop_id", [f"s{index}" for index in range(count)])
    frame.to_csv(path, index=False)
    return frame


def test_a_route_in_every_format(city: Map, command: Command, tmp_path: Path) -> None:
    route = city.router(profile="bike", avoid=["tunnel"], language="de").route(START, GOAL)
    flags = [*ENDS, "--profile", "bike", "--avoid", "tunnel", "--language", "de"]
    line = json.loads(command(*flags, "--steps", "--details"))["features"][0]
    for name in ["distance_m", "duration_s", "cost", "ways", "steps", "segments", "ferry_m", "toll_m"]:
        assert getattr(route, name) == line["properties"][name]
    assert route.__geo_interface__["geometry"] == line["geometry"]
    for extension in ["geojson", "gpx", "txt", "csv"]:
        route.save(tmp_path / f"ours.{extension}")
        command(*(flags[:-2] if extension == "csv" else flags), "-o", f"theirs.{extension}")
        assert (tmp_path / f"ours.{extension}").read_bytes() == (
            tmp_path / f"theirs.{extension}"
        ).read_bytes()
    assert route.to_geopandas().geom_type.tolist() == ["LineString", "Point", "Point"]
    with pytest.raises(route_router.UsageError, match="route.pdf: the file would hold geojson"):
        route.save(tmp_path / "route.pdf")


def test_a_batch_with_its_own_times_and_details(car: Router, command: Command, tmp_path: Path) -> None:
    frame = trips(60).assign(when=pd.date_range("2026-07-01", periods=60, freq="47min"))
    frame.loc[3, "to_lat"], frame.loc[4, "to_lat"] = np.nan, 10
    frame.to_csv(tmp_path / "trips.csv", index=False)
    rows = car.batch(frame, depart="when", details=True)
    assert rows.status[2:5].tolist() == ["ok", "bad_input", "no_road_nearby"]
    expected = table(command("batch", "trips.csv", "--depart-column", "when", "--details"))
    assert_same(rows.to_pandas().drop([3, 4]), expected.drop([3, 4]).reset_index(drop=True))
    starts, goals = frame.iloc[:, :2].to_numpy(), frame.iloc[:, 2:4].to_numpy()
    aware = frame["when"].dt.tz_localize("Europe/Helsinki")
    for times in [aware, frame["when"].to_numpy(), frame["when"].astype(str), [t.timestamp() for t in aware]]:
        np.testing.assert_array_equal(car.batch(starts, goals, depart=times).duration_s, rows.duration_s)
    empty_roads = car.batch(starts, goals, depart=["any"] * 60)
    np.testing.assert_array_equal(
        empty_roads.duration_s, car.but(depart="any").batch(starts, goals).duration_s
    )
    assert np.nansum(empty_roads.duration_s) < np.nansum(rows.duration_s) and rows.depart is None


def test_arriving_by_a_time(car: Router, command: Command, tmp_path: Path) -> None:
    frame = trips(30).assign(due=pd.date_range("2026-07-01", periods=30, freq="47min"))
    frame.to_csv(tmp_path / "trips.csv", index=False)
    rows = car.batch(frame, arrive="due")
    expected = table(command("batch", "trips.csv", "--arrive-column", "due"))
    np.testing.assert_array_equal(rows.duration_s, expected["duration_s"])
    assert rows.to_pandas()["depart"].fillna("").tolist() == expected["depart"].fillna("").tolist()
    start, goal = frame.iloc[:, :2].to_numpy()[0], frame.iloc[:, 2:4].to_numpy()[0]
    route = car.route(start, goal, arrive=frame["due"][0])
    assert (route.depart, route.arrive) == (expected["depart"][0], "2026-07-01T00:00:00+03:00")
    assert car.but(arrive=frame["due"][0]).batch(frame).to_pandas()["depart"][0] == route.depart
    with pytest.raises(UsageError, match="arrive does not go with depart"):
        car.loads(frame, depart="due", arrive="due")


def test_a_matrix_and_its_nearest(car: Router, command: Command, tmp_path: Path) -> None:
    sources, destinations = save_places(tmp_path / "a.csv", 30, 3), save_places(tmp_path / "b.csv", 9, 4)
    files = ["--sources", "a.csv", "--destinations", "b.csv"]
    cells = car.matrix(sources, tmp_path / "b.csv")
    assert cells.duration_s.shape == (30, 9) and cells.distance_m.dtype == np.float64
    assert_same(cells.to_pandas(), table(command("matrix", *files)))
    assert cells.to_pandas(wide="duration_s").loc["s2", "s1"] == cells.duration_s[2, 1]
    nearest = car.nearest(sources, destinations, count=3)
    assert_same(nearest.to_pandas(), table(command("nearest", *files, "--count", 3)))
    np.testing.assert_array_equal(nearest.duration_s, np.sort(cells.duration_s)[:, :3])
    few = car.nearest([START, (10, 10)], [GOAL], count=2)
    assert (few.index.tolist(), len(few.to_pandas())) == ([[0, -1], [-1, -1]], 2)


def test_loads_under_a_closure(car: Router, command: Command, tmp_path: Path) -> None:
    frame = trips(50).assign(vans=np.arange(50))
    frame.to_csv(tmp_path / "trips.csv", index=False)
    usual = car.loads(frame)
    busiest = usual.way_id[np.argmax(usual.forward)]
    loads = car.but(close=[busiest]).loads(frame, weights="vans")
    assert_same(
        loads.to_pandas(), table(command("loads", "trips.csv", "--weight-column=vans", "--close", busiest))
    )
    assert usual.forward_before is None
    assert loads.to_geopandas().set_index("way_id").loc[busiest, "forward"] == 0


def test_areas_of_one_place_of_any_and_of_each(car: Router, command: Command, tmp_path: Path) -> None:
    assert car.isochrone(START, minutes=[1, 2]).to_geojson() == json.loads(
        command("isochrone", *ENDS[:2], "--minutes", "1,2")
    )
    shops = save_places(tmp_path / "a.csv", 2, 5)
    for flags in [[], ["--each"]]:
        expected = json.loads(command("isochrone", "--sources", "a.csv", "--km", 0.2, *flags))
        assert list(car.isochrone(shops, km=0.2, each=bool(flags))) == expected["features"]


def test_a_trip_a_search_and_a_check(city: Map, car: Router, command: Command, tmp_path: Path) -> None:
    stops = save_places(tmp_path / "stops.csv", 7, 6)
    trip = car.trip(stops, end="any")
    assert_same(trip.to_pandas(), table(command("trip", "stops.csv", "--end", "any", "--format", "csv")))
    assert sorted([*trip.order, *trip.left_out]) == list(range(7))
    assert city.find("Aleksanterinkatu", count=2).to_geojson() == json.loads(
        command("find", "Aleksanterinkatu", "--count", 2)
    )
    assert len(city.find("zzzzqqq")) == 0
    assert car.check().write() == command("check")
    assert city.info()["ways"] > 100 and len(city.roads("car")) < len(city.roads())


def test_a_trace_is_matched_from_arrays_or_a_file(city: Map, car: Router, command: Command) -> None:
    route = car.route(START, GOAL)
    seconds = np.arange(len(route.line)) * 4.0 + 1_782_894_600
    for times in [None, seconds, seconds.astype("datetime64[s]")]:
        match = car.match(route.line, times)
        assert match.distance_m == pytest.approx(route.distance_m, rel=0.02)
        assert set(match.ways) <= set(route.ways) and len(match.fixes()) == len(seconds)
    ride = PROJECT / "data/ride.gpx"
    assert city.router("bike").match(ride).write() == command("match", ride, "--profile", "bike")


def test_learnt_speeds_slow_the_roads_that_were_slow(car: Router, tmp_path: Path) -> None:
    route = car.route(START, GOAL)
    steps_m = np.hypot(*(np.diff(route.line, axis=0) * (111_195, 55_300)).T)
    seconds = 1_782_894_600 + np.concatenate([[0], np.cumsum(steps_m)]) / 2.5
    drive = pd.DataFrame(route.line, columns=["lat", "lon"])
    traces = pd.concat(drive.assign(id=van, time=seconds + van) for van in range(12))
    assert car.learn(traces, tmp_path / "slow.traffic")["traces"] == 12
    timed = car.but(depart=pd.Timestamp(seconds[0], unit="s", tz="UTC"))
    assert timed.route(START, GOAL, traffic=tmp_path / "slow.traffic").cost > timed.route(START, GOAL).cost


def test_a_profile_file_routes_as_its_profile(city: Map, tmp_path: Path) -> None:
    (tmp_path / "mine.toml").write_text(route_router.profile("bike"), encoding="utf-8")
    assert (
        city.router(tmp_path / "mine.toml").route(START, GOAL).ways
        == city.router("bike").route(START, GOAL).ways
    )


def test_a_page_stays_inside_its_frame(car: Router) -> None:
    shops = pd.DataFrame({"id": ['"><script>alert(1)</script>'], "lat": [START[0]], "lon": [START[1]]})
    for result in [car.route(START, GOAL), car.isochrone(shops, km=0.1, each=True)]:
        view = result._repr_html_()
        assert view is not None and view.startswith("<iframe sandbox") and view.count("<") == 2
