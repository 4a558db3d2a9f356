"""A real cluster of two processes gives what one process does."""

import os
import shutil
import signal
from collections.abc import Iterator
from pathlib import Path

import dask.array
import dask.dataframe
import numpy as np
import pandas as pd
import pytest
from conftest import ignoring_notices, places, trips
from distributed import Client, LocalCluster

import route_router.dask
from route_router import FileError, Map, Router, RouteWarning

pytestmark = ignoring_notices


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster, Client(cluster) as client:
        yield client


def test_a_batch_survives_a_worker_that_is_killed(client: Client, car: Router, tmp_path: Path) -> None:
    def die_once(part: pd.DataFrame) -> pd.DataFrame:
        if 200 in part.index and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return part

    frame, van = trips(400).assign(status="new", when="2026-07-01T08:30"), car.but(avoid=["tunnel"])
    frame.loc[:49, "to_lat"] = np.nan
    rows = route_router.dask.batch(van, dask.dataframe.from_pandas(frame, npartitions=8), depart="when")
    found = rows.map_partitions(die_once, meta=rows._meta).compute()
    assert (tmp_path / "killed").exists()
    pd.testing.assert_frame_equal(found, van.batch(frame, depart="when").to_pandas(), check_dtype=False)


def test_a_batch_that_arrives_by_its_times(client: Client, car: Router) -> None:
    frame = trips(20).assign(due="2026-07-01T08:30")
    rows = route_router.dask.batch(car, dask.dataframe.from_pandas(frame, npartitions=2), arrive="due")
    pd.testing.assert_frame_equal(
        rows.compute(), car.batch(frame, arrive="due").to_pandas(), check_dtype=False
    )
    assert "depart" in rows.columns


def test_a_matrix_in_blocks(client: Client, car: Router) -> None:
    sources, destinations = places(50, 1), places(30, 2)
    sources[7] = np.nan
    expected = car.matrix(sources, destinations)
    cells = route_router.dask.matrix(car, sources, destinations, chunks=(16, 20))
    assert cells.numblocks == (4, 2)
    np.testing.assert_array_equal(cells.compute(), expected.duration_s)
    lazy = dask.array.from_array(sources, chunks=(20, 1))
    metres = route_router.dask.matrix(car, lazy, destinations, figure="distance_m", threads=1)
    np.testing.assert_array_equal(metres.compute(), expected.distance_m)


def test_notices_reach_the_client(client: Client, car: Router) -> None:
    frame = trips(4)
    frame.loc[3, "to_lat"] = np.nan
    with pytest.warns(RouteWarning, match="partition 1: trips: .*NaN"):
        route_router.dask.batch(car, dask.dataframe.from_pandas(frame, npartitions=2)).compute()
    with pytest.warns(RouteWarning, match="sources: .*NaN"):
        route_router.dask.matrix(car, frame[["to_lat", "to_lon"]].to_numpy(), places(1, 1)).compute()


def test_a_worker_whose_file_differs_is_refused(client: Client, prepared: Path, tmp_path: Path) -> None:
    path = shutil.copy(prepared, tmp_path / "copy.route")
    cells = route_router.dask.matrix(Map(path).router(), places(3, 1))
    assert cells.compute().shape == (3, 3)
    Map().build(path, profile="car")
    with pytest.raises(FileError, match="copy.route differs"):
        (cells + 1).compute()
