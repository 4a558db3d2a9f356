"""routingpy's OSRM and Valhalla clients, against the server that ROUTE_SERVER names."""

import os
import unittest

from routingpy import OSRM, Valhalla
from routingpy.exceptions import RouterApiError

CLIENT = OSRM(base_url=os.environ["ROUTE_SERVER"])
VALHALLA = Valhalla(base_url=os.environ["ROUTE_SERVER"])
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


class RoutingpyAsValhalla(unittest.TestCase):
    def test_a_route_is_that_of_the_other_api(self) -> None:
        route = VALHALLA.directions(
            PLACES, "auto", instructions=True, language="de", options={"top_speed": 9}
        )
        other = CLIENT.directions(PLACES, "driving")
        self.assertAlmostEqual(route.distance, other.distance, delta=2)
        self.assertAlmostEqual(route.duration, other.duration, delta=1)
        self.assertIn("Ziel", route.raw["trip"]["legs"][1]["maneuvers"][-1]["instruction"])
        self.assertIn("top_speed", route.raw["trip"]["warnings"][0]["text"])

    def test_a_route_keeps_off_what_is_avoided(self) -> None:
        line = VALHALLA.directions(PLACES[:2], "bicycle").geometry
        middle = line[len(line) // 2]
        self.assertNotIn(
            middle, VALHALLA.directions(PLACES[:2], "bicycle", avoid_locations=[middle]).geometry
        )

    def test_a_matrix_holds_the_routes(self) -> None:
        matrix = VALHALLA.matrix(PLACES, "pedestrian", sources=[0], destinations=[1, 2])
        for column, goal in enumerate(PLACES[1:]):
            route = VALHALLA.directions([PLACES[0], goal], "pedestrian")
            self.assertAlmostEqual(matrix.durations[0][column], route.duration, delta=1)
            self.assertEqual(matrix.distances[0][column], route.distance)

    def test_each_interval_gets_its_own_isochrone(self) -> None:
        near, far = VALHALLA.isochrones(PLACES[2], "pedestrian", [120, 300])
        widths = [max(area.geometry)[0] - min(area.geometry)[0] for area in (near, far)]
        self.assertEqual([near.interval, far.interval], [120, 300])
        self.assertGreater(widths[1], 2 * widths[0])

    def test_a_routes_line_is_matched_back_to_it(self) -> None:
        route = VALHALLA.directions(PLACES[:2], "auto")
        matched = VALHALLA.trace_attributes(route.geometry, "auto")
        self.assertAlmostEqual(
            sum(edge.length for edge in matched.matched_edges), route.distance / 1000, delta=0.03
        )
        self.assertEqual(
            [point.match_type for point in matched.matched_points], ["matched"] * len(route.geometry)
        )
        self.assertIn(30, [edge.speed_limit for edge in matched.matched_edges])


if __name__ == "__main__":
    unittest.main()
