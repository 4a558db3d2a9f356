"""The sample map, seeded places on it, and the `route` command to compare with."""

import io
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.typing import NDArray

import route_router

PROJECT = Path(__file__).parents[2]
START, GOAL = (60.1675, 24.9380), (60.1755, 24.9500)
COLUMNS = ["from_lat", "from_lon", "to_lat", "to_lon"]

Command = Callable[..., str]

#: Random places often lie on a scrap of road, which is worth a warning and no more.
ignoring_notices = pytest.mark.filterwarnings("ignore::route_router.RouteWarning")


def places(count: int, seed: int) -> NDArray[np.float64]:
    return np.random.default_rng(seed).uniform((60.165, 24.936), (60.178, 24.953), (count, 2)).round(6)


def trips(count: int) -> pd.DataFrame:
    return pd.DataFrame(np.hstack([places(count, 1), places(count, 2)]), columns=COLUMNS)


def table(text: str) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(text))


def assert_same(ours: pd.DataFrame, theirs: pd.DataFrame) -> None:
    pd.testing.assert_frame_equal(
        table(ours.to_csv(index=False)), theirs, check_dtype=False, check_exact=True
    )


@pytest.fixture(scope="session")
def prepared(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("map") / "sample.route"
    route_router.Map().build(path, profile=["car", "bike"])
    return path


@pytest.fixture(scope="session")
def city(prepared: Path) -> route_router.Map:
    return route_router.Map(prepared)


@pytest.fixture(scope="session")
def car(city: route_router.Map) -> route_router.Router:
    return city.router()


@pytest.fixture
def command(prepared: Path, tmp_path: Path) -> Command:
    """Runs `route` on the sample in the test's folder, and gives its output."""

    def run(*words: object) -> str:
        line = [sys.executable, "-m", "route_router", *map(str, words), "--map", str(prepared)]
        return subprocess.run(line, cwd=tmp_path, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    return run
