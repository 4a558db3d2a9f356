"""A damaged map, and an exception that stops a call, are errors from every call."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import GOAL, PROJECT, START, ignoring_notices, places

from route_router import FileError, Map, Router

pytestmark = ignoring_notices

#: The length of the file's header.
HEADER = 64


def calls(city: Map, car: Router, folder: Path) -> dict[str, Callable[[], object]]:
    """Each gives a value that can be compared."""
    few, fixes = places(4, 1), np.linspace(START, (60.169, 24.941), 6)
    return {
        "bounds": lambda: city.bounds,
        "info": lambda: city.info()["profiles"]["car"]["roads"],
        "find": lambda: city.find("Esplanadi").write(),
        "roads": lambda: city.roads("car").write(),
        "build": lambda: city.build(folder / "again.route", profile="car").bounds,
        "prepare": lambda: car.but(optimize="distance").prepare(),
        "route": lambda: car.route(START, "Aleksanterinkatu").distance_m,
        "ways": lambda: car.route(START, GOAL).ways,
        "line": lambda: car.route(START, GOAL).line.tolist(),
        "steps": lambda: car.route(START, GOAL).steps,
        "html": lambda: car.route(START, GOAL).write("html").count("Esplanadi"),
        "why_not": lambda: car.route(START, GOAL).why_not(80727847),
        "batch": lambda: car.batch(few, few[::-1], details=True).to_pandas().to_csv(),
        "matrix": lambda: car.matrix(few).to_pandas().to_csv(),
        "nearest": lambda: car.nearest(few, few[:2]).to_pandas().to_csv(),
        "isochrone": lambda: car.isochrone(START, 1).write(),
        "isochrones": lambda: car.isochrone(few[:2], 0.5, each=True).write(),
        "loads": lambda: car.loads(few, few[::-1]).write("geojson"),
        "trip": lambda: car.trip(few).write(),
        "match": lambda: car.match(fixes).write(),
        "check": lambda: car.check().write(),
    }


def test_damage_gives_a_file_error_or_the_right_answer(tmp_path: Path) -> None:
    city = Map().build(tmp_path / "whole.route", profile="car")
    expected = {name: call() for name, call in calls(city, city.router(), tmp_path).items()}
    whole, failed = np.fromfile(tmp_path / "whole.route", np.uint8), set()
    for at, part in enumerate(np.array_split(np.arange(HEADER, len(whole), 4096), 12)):
        damaged, path = whole.copy(), tmp_path / f"{at}.route"
        damaged[part] ^= 0xFF
        damaged.tofile(path)
        with suppress(FileError):
            city = Map(path)
            for name, call in calls(city, city.router(), tmp_path).items():
                try:
                    assert call() == expected[name], f"{name}, with part {at} damaged"
                except FileError as error:
                    assert f"{at}.route: damaged" in str(error)
                    failed.add(name)
    assert set(expected) - failed <= {"bounds"}


class Stop(Exception):
    pass


def test_an_exception_in_progress_stops_every_call_that_reports(
    city: Map, car: Router, tmp_path: Path
) -> None:
    def stop(stage: str, done: int, total: int) -> None:
        raise Stop

    few, line = places(4, 1), car.route(START, GOAL).line
    trace = tmp_path / "trace.csv"
    rows = (f"{lat},{lon},{1782894600 + 3 * index}\n" for index, (lat, lon) in enumerate(line))
    trace.write_text("lat,lon,time\n" + "".join(rows))
    stopped: list[tuple[Callable[..., object], tuple[Any, ...]]] = [
        (Map, (PROJECT / "data/helsinki.osm.pbf",)),
        (city.build, (tmp_path / "new.route",)),
        (car.batch, (few, few)),
        (car.matrix, (few,)),
        (car.nearest, (few, few)),
        (lambda **options: car.isochrone(few, 1, each=True, **options), ()),
        (car.loads, (few, few)),
        (car.match, (line,)),
        (car.learn, (trace, tmp_path / "new.traffic")),
    ]
    for call, arguments in stopped:
        with pytest.raises(Stop):
            call(*arguments, progress=stop)
    assert not (tmp_path / "new.traffic").exists()
    assert car.route(START, GOAL).line.tolist() == line.tolist()


@pytest.mark.skipif(os.name == "nt", reason="Windows refuses to write a file that is mapped")
def test_a_file_that_is_written_in_place_is_an_error_unless_it_is_in_memory(tmp_path: Path) -> None:
    path = tmp_path / "city.route"
    mapped, copied = Map().build(path, profile="car"), Map(path, in_memory=True)
    every, route = calls(mapped, mapped.router(), tmp_path), mapped.router().route(START, GOAL)
    ways = route.ways
    path.write_bytes(b"")
    every |= {"a": lambda: route.ways, "b": lambda: route.line, "c": lambda: route.heights, "d": route.write}
    for call in every.values():
        with pytest.raises(FileError, match="city.route: it was overwritten"):
            call()
    assert copied.router().route(START, GOAL).ways == ways
