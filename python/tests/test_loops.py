"""Loops, what a route is made of, and courses."""

from pathlib import Path

import pytest

from route_router import Map, NoRouteError, UsageError

START = (60.1690, 24.9450)


def test_a_loop_has_its_length_and_says_what_it_is_made_of() -> None:
    router = Map().router("foot")
    walk = router.loop(START, 2.5, alternatives=2)
    assert len(walk.alternatives) == 2
    for each in [walk, *walk.alternatives]:
        assert each.distance_m == pytest.approx(2500, rel=0.05)
        assert each.line[0].tolist() == each.line[-1].tolist()
        assert sum(each.surfaces.values()) == pytest.approx(each.distance_m, abs=1)
        assert sum(each.road_classes.values()) == pytest.approx(each.distance_m, abs=1)
    assert walk.signed_m is not None
    assert router.loop(START, minutes=20).duration_s == pytest.approx(1200, rel=0.05)
    assert router.loop(START, 1.5, heading="north").line[:, 0].mean() > START[0]
    assert router.loop(START, 1.5, heading=180).line[:, 0].mean() < START[0]


def test_a_loop_that_cannot_be_is_refused() -> None:
    router = Map().router("bike")
    with pytest.raises(NoRouteError, match="no loop of about 200 km"):
        router.loop(START, 200)
    with pytest.raises(UsageError, match="either km or minutes"):
        router.loop(START)
    with pytest.raises(UsageError, match="heading"):
        router.loop(START, 2, heading="up")


def test_courses_are_saved(tmp_path: Path) -> None:
    ride = Map().router("bike").loop(START, 3, alternatives=1)
    ride.save(tmp_path / "ride.fit")
    assert (tmp_path / "ride.fit").read_bytes() == ride.to_bytes("fit")
    assert ride.to_bytes("fit")[8:12] == b".FIT"
    assert ride.write("tcx").count("<CoursePoint>") == len(ride.steps)
    with pytest.raises(UsageError, match="to_bytes"):
        ride.write("fit")
