"""The map's own places, and nearest destinations as shapes and shares."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import Command, assert_same, ignoring_notices, places, table

import route_router

pytestmark = ignoring_notices
PHARMACIES = "osm:amenity=pharmacy"


def test_places_are_the_commands(city: route_router.Map, command: Command) -> None:
    filters = ("amenity=pharmacy", "shop=books")
    assert city.places(*filters).write("csv") == command("places", *filters)
    assert set(route_router.Map().places(filters[0]).to_geopandas()["amenity"]) == {"pharmacy"}
    with pytest.raises(route_router.UsageError, match="building"):
        city.places("building=*")


def test_a_filter_serves_as_any_list_of_places(
    city: route_router.Map, car: route_router.Router, command: Command, tmp_path: Path
) -> None:
    frame, saved = city.places(PHARMACIES).to_geopandas(), tmp_path / "saved.csv"
    city.places(PHARMACIES).save(saved)
    for given in (PHARMACIES, city.places(PHARMACIES)):
        assert_same(car.matrix(given).to_pandas(), table(command("matrix", "--sources", PHARMACIES)))
        assert list(car.matrix(given, id_column="name").to_id) == list(frame["name"])
        assert car.trip(given).distance_m == car.trip(saved).distance_m
        assert car.route(given).duration_s >= car.trip(given, "last").duration_s > 0
        assert car.isochrone(given, 1)[0] == car.isochrone(saved, 1)[0]
        assert len(car.isochrone(given, 1, each=True)) == len(frame)
        assert car.batch(given, frame[::-1]).to_pandas().equals(car.batch(saved, frame[::-1]).to_pandas())
    with pytest.raises(route_router.NotFoundError):
        car.matrix("osm:amenity=nothing")


def test_nearest_as_shapes_and_shares(car: route_router.Router, command: Command, tmp_path: Path) -> None:
    homes = pd.DataFrame([*places(30, 1), (np.nan, np.nan)], columns=["lat", "lon"])
    homes = homes.assign(id=[f"h{n}" for n in range(31)], people=range(31))
    homes.to_csv(tmp_path / "homes.csv", index=False)
    words = ["--sources", "homes.csv", "--destinations", PHARMACIES, "--weight-column", "people"]
    expected = json.loads(command("nearest", *words, "--count", 2, "--format", "geojson"))
    for sources in (homes, tmp_path / "homes.csv"):
        nearest = car.nearest(sources, PHARMACIES, 2, weight_column="people")
        assert nearest.to_geojson()["shares"] == expected["shares"]
        assert nearest.share_within(5) == pytest.approx(expected["shares"][0]["share"])
        shapes = pickle.loads(pickle.dumps(nearest)).to_geopandas()
        points = [point and [point.x, point.y] for point in shapes.geometry]
        assert points == [f["geometry"] and f["geometry"]["coordinates"] for f in expected["features"]]
        assert list(shapes["from_id"]) == [f["properties"]["from_id"] for f in expected["features"]]
        assert "within 15 minutes" in nearest.write("html")
    with pytest.raises(route_router.UsageError, match="people"):
        car.nearest(homes.assign(people=-1), PHARMACIES, weight_column="people")
