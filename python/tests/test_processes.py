"""Threads, signals, forks and pickles."""

import multiprocessing
import os
import pickle
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import GOAL, START, ignoring_notices, places

from route_router import FileError, Map, Router

pytestmark = ignoring_notices


def total(router: Router) -> float:
    return float(np.nansum(router.matrix(places(40, 1)).duration_s)) + router.route(START, GOAL).duration_s


def test_threads_share_a_router(car: Router) -> None:
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(total, [car, car.but(threads=1)] * 4)) == {total(car)}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_works_with_its_parents_router(car: Router) -> None:
    expected, context = total(car), multiprocessing.get_context("fork")
    child = context.Process(
        target=lambda: os._exit(total(car) != expected or total(Map().router()) != expected)
    )
    child.start()
    child.join(120)
    child.kill()
    assert child.exitcode == 0


def test_ctrl_c_stops_a_long_call_while_other_threads_run(car: Router) -> None:
    slow, reports, has_begun = car.but(algorithm="dijkstra"), [], threading.Event()

    def report(stage: str, done: int, total: int) -> None:
        reports.append((done, total))
        has_begun.set()

    def interrupt() -> None:
        has_begun.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        slow.batch(places(300_000, 1), places(300_000, 2), progress=report)
    assert all(done < total == 300_000 for done, total in reports)
    assert slow.route(START, GOAL).ways == car.route(START, GOAL).ways


def test_progress_ends_at_the_total_and_may_raise(car: Router) -> None:
    reports = []
    car.matrix(places(20, 1), progress=lambda *report: reports.append(report))
    assert reports[-1] == ("Routing", 20, 20)
    with pytest.raises(ZeroDivisionError):
        car.matrix(places(20, 1), progress=lambda *_: 1 / 0)


def test_a_pickle_is_paths_and_options(
    prepared: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    shutil.copy(prepared, "copy.route")
    city = Map("copy.route")
    router = city.router("bike", avoid=["tunnel"], depart="now")
    pickled, expected = pickle.dumps((city, router)), total(router)
    assert len(pickled) < 1000
    monkeypatch.chdir("/")
    same_city, same_router = pickle.loads(pickled)
    assert (total(same_router), same_city.bounds) == (expected, city.bounds)
    assert pickle.loads(pickle.dumps(Map())).bounds == city.bounds

    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "copy.route").rename(tmp_path / "elsewhere/copy.route")
    with pytest.raises(FileError, match="not on this machine"):
        pickle.loads(pickled)
    monkeypatch.setenv("ROUTE_FILES", str(tmp_path / "elsewhere"))
    assert total(pickle.loads(pickled)[1]) == expected
    city.build(tmp_path / "copy.route", profile="car")
    with pytest.raises(FileError, match="differs"):
        pickle.loads(pickled)
