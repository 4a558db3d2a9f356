"""Batches and matrices on Dask.

A task carries the router's options, and the paths and digests of its files. Each worker opens those
files once, and refuses to work if one differs.
"""

import datetime
import sys
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core, _places, _trips
from ._router import Router, RouterRecipe, from_recipe
from ._tables import Batch
from ._types import Floats, Places
from .errors import RouteWarning, UsageError

if TYPE_CHECKING:
    import dask.array
    import dask.dataframe
    import pandas

#: A block of a matrix has at most so many sources and destinations: 64 MB.
_BLOCK = (1000, 8000)
#: The names of the columns with the times to depart and to arrive.
_TimeColumns = tuple[str | None, str | None]


def _recipe(router: Router, threads: int | None) -> RouterRecipe:
    # Every task must leave at the same time, whenever it runs.
    if option := router._core.set_to_now:
        now = datetime.datetime.now(datetime.timezone.utc).replace(microsecond=0)
        router = router.but(depart=now) if option == "depart" else router.but(arrive=now)
    recipe = router._recipe()
    return recipe if threads is None else replace(recipe, threads=threads)


def _warn(router: Router, part: str, notices: list[str]) -> None:
    """Warns in this process and, on a cluster, in the client's too."""
    warn = sys.modules["distributed"].warn if "distributed" in sys.modules else warnings.warn
    for notice in notices:
        if notice not in router.notices:
            warn(f"{part}: {notice}", RouteWarning)


def _batch(router: Router, part: "pandas.DataFrame", times: _TimeColumns, details: bool) -> Batch:
    # A part whose rows are all bad gets their statuses, as it would within the whole.
    return router._batch(_trips.Trips(part, None, *times), details, None, checks=False)


def _batch_part(
    part: "pandas.DataFrame",
    recipe: RouterRecipe,
    times: _TimeColumns,
    details: bool,
    partition_info: Any = None,
) -> "pandas.DataFrame":
    router = from_recipe(recipe)
    rows = _batch(router, part, times, details)
    _warn(router, f"partition {partition_info['number']}", rows.notices)
    return rows.to_pandas()


def batch(
    router: Router,
    frame: "dask.dataframe.DataFrame",
    *,
    depart: str | None = None,
    arrive: str | None = None,
    details: bool = False,
    threads: int | None = None,
) -> "dask.dataframe.DataFrame":
    """`router.batch(frame).to_pandas()` for each partition, lazily.

    `frame` has the columns that `route batch` reads, and `depart` or `arrive` may name one of them.
    `threads` is how many each worker routes on, by default as many as the router does.
    """
    if not hasattr(frame, "map_partitions"):
        raise UsageError("frame: expected a Dask DataFrame; dask.dataframe.from_pandas makes one")
    meta = _batch(router, frame._meta, (depart, arrive), details).to_pandas()
    rows: dask.dataframe.DataFrame = frame.map_partitions(
        _batch_part, _recipe(router, threads), (depart, arrive), details, meta=meta
    )
    return rows


def _matrix_block(sources: Floats, destinations: Floats, recipe: RouterRecipe, figure: str) -> Floats:
    start, end = (
        _core.Places.of_degrees("sources", sources),
        _core.Places.of_degrees("destinations", destinations),
    )
    router = from_recipe(recipe)
    columns, notices, _ = router._core.table((start, end), None, False, None)
    _warn(router, "a block of the matrix", notices)
    return columns[figure].reshape(len(start), len(end))


def _blocks(name: str, places: Any, size: int) -> "dask.array.Array":
    import dask.array

    if isinstance(places, dask.array.Array):
        if places.ndim != 2 or places.shape[1] != 2:
            raise UsageError(f"{name}: expected the shape (n, 2), not the shape {places.shape}")
        blocks: dask.array.Array = places.astype(np.float64).rechunk({1: 2})
        return blocks
    core = _places.many(name, places).core
    degrees = core.degrees().reshape(-1, 2)
    if core.labels() is not None:
        raise UsageError(f"{name}: a matrix on Dask takes coordinates, not addresses")
    blocks = dask.array.from_array(degrees, chunks=(size, 2))
    return blocks


def matrix(
    router: Router,
    sources: "Places | dask.array.Array",
    destinations: "Places | dask.array.Array | None" = None,
    *,
    figure: str = "duration_s",
    chunks: int | tuple[int, int] = _BLOCK,
    threads: int | None = None,
) -> "dask.array.Array":
    """`router.matrix(sources, destinations).duration_s`, or another `figure`, as a lazy array.

    A block has `chunks` sources and destinations, unless those are Dask arrays with their own.
    """
    import dask.array

    if figure not in ("duration_s", "distance_m"):
        raise UsageError(f"figure: expected duration_s or distance_m, not {figure!r}")
    rows, columns = (chunks, _BLOCK[1]) if isinstance(chunks, int) else chunks
    start = _blocks("sources", sources, rows)
    end = _blocks("destinations", sources if destinations is None else destinations, columns)
    cells: dask.array.Array = dask.array.blockwise(
        _matrix_block,
        "ij",
        *(start, "ik", end, "jl"),
        recipe=_recipe(router, threads),
        figure=figure,
        concatenate=True,
        meta=np.empty((0, 0)),
    )
    return cells
