"""routingpy's OSRM client, against the server that ROUTE_SERVER names."""

import os
import unittest

from routingpy import OSRM
from routingpy.exceptions import RouterApiError

CLIENT = OSRM(base_url=os.environ["ROUTE_SERVER"])
PLACES = [[24.9380, 60.1675], [24.9500, 60.1755], [24.9440, 60.1700]]


class Routingpy(unittest.TestCase):
    def test_each_geometry_decodes_to_the_same_line(self) -> None:
        lines = [
            CLIENT.directions(PLACES, "driving", overview="full", geometries=name).geometry
            for name in ("geojson", "polyline", "polyline6")
        ]
        self.assertGreater(len(lines[0]), 50)
        for line in lines[1:]:
            for decoded, exact in zip(line, lines[0], strict=True):
                self.assertAlmostEqual(decoded[0], exact[0], delta=1e-5)
                self.assertAlmostEqual(decoded[1], exact[1], delta=1e-5)

    def test_directions_take_every_option(self) -> None:
        routes = CLIENT.directions(
            PLACES,
            "driving",
            radiuses=[500, 500, 500],
            bearings=[[0, 180], [0, 180], [0, 180]],
            alternatives=True,
            steps=True,
            continue_straight=True,
            annotations=True,
        )
        legs = routes[0].raw["legs"]
        self.assertEqual([leg["steps"][-1]["maneuver"]["type"] for leg in legs], ["arrive"] * 2)
        self.assertAlmostEqual(sum(leg["distance"] for leg in legs), routes[0].distance, delta=1.2)

    def test_a_matrix_holds_the_routes_of_its_profile(self) -> None:
        durations = []
        for profile in ("driving", "cycling", "walking"):
            matrix = CLIENT.matrix(PLACES, profile, sources=[0], destinations=[1, 2])
            for column, goal in enumerate(PLACES[1:]):
                route = CLIENT.directions([PLACES[0], goal], profile)
                self.assertEqual(int(matrix.durations[0][column]), route.duration)
                self.assertEqual(int(matrix.distances[0][column]), route.distance)
            durations.append(matrix.durations[0][0])
        self.assertEqual(len(set(durations)), 3)

    def test_a_refusal_is_raised_with_its_code(self) -> None:
        with self.assertRaisesRegex(RouterApiError, "NoSegment"):
            CLIENT.directions([[0, 0], PLACES[0]], "driving")


if __name__ == "__main__":
    unittest.main()
