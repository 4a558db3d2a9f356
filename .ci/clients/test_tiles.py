"""GDAL, which QGIS is built on, reads a tile from the server that ROUTE_SERVER names."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.request import urlopen

SERVER = os.environ["ROUTE_SERVER"]
X, Y, ZOOM = 18654, 9484, 15


def features(layer: str) -> list[Any]:
    with tempfile.TemporaryDirectory() as folder:
        # GDAL places a tile by its file's name.
        tile = Path(folder) / f"{ZOOM}-{X}-{Y}.mvt"
        tile.write_bytes(urlopen(f"{SERVER}/tile/v1/car/tile({X},{Y},{ZOOM}).mvt").read())
        command = ["ogr2ogr", "-f", "GeoJSON", "-t_srs", "EPSG:4326", "/vsistdout/", str(tile), layer]
        return list(json.loads(subprocess.check_output(command))["features"])


class Tiles(unittest.TestCase):
    def test_each_road_lies_where_nearest_finds_it(self) -> None:
        roads = [road for road in features("speeds") if road["geometry"]["type"] == "LineString"]
        self.assertGreater(len(roads), 100)
        for road in roads[::5]:
            lon, lat = road["geometry"]["coordinates"][0]
            found = json.load(urlopen(f"{SERVER}/nearest/v1/car/{lon},{lat}?number=8"))["waypoints"]
            self.assertIn(road["properties"]["name"], [at["name"] for at in found if at["distance"] < 1])
            self.assertTrue(3 <= road["properties"]["speed"] <= 60)

    def test_turning_costs_more_than_keeping_straight_on(self) -> None:
        turns = [turn["properties"] for turn in features("turns")]
        straight = [turn["cost"] for turn in turns if abs(turn["turn_angle"]) < 20]
        left = [turn["cost"] for turn in turns if -120 < turn["turn_angle"] < -60]
        self.assertGreater(sum(left) / len(left), sum(straight) / len(straight))


if __name__ == "__main__":
    unittest.main()
