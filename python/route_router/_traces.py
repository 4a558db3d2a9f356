"""GPS traces, as users have them, into the CSV that the router reads."""

import os
from typing import Any

import numpy as np

from . import _core, _labels, _places, _trips
from .errors import UsageError


def source(points: Any, times: Any = None, id_column: str | None = None) -> str | bytes:
    """The path of a file of traces, or the text of one."""
    if isinstance(points, str | os.PathLike):
        if times is not None:
            raise UsageError("times: a file of traces has its own")
        return str(os.fspath(points))
    if hasattr(points, "iloc"):
        return _of_frame(points, times, id_column)
    degrees = _places.degrees("points", _labels.resolved("points", points))
    if len(flawed := np.flatnonzero(np.isnan(degrees).any(axis=1))):
        raise UsageError(f"points: index {flawed[0]}: a coordinate is NaN")
    header, columns = "lat,lon", list[Any](degrees.T)
    if times is not None:
        quoted = np.char.add(np.char.add('"', np.char.replace(_cells(times, len(degrees)), '"', '""')), '"')
        header, columns = "lat,lon,time", [*columns, quoted]
    rows = np.full(len(degrees), "\n")
    for index, column in enumerate(columns):
        rows = np.char.add(rows, np.char.add("," if index else "", column.astype(np.str_)))
    return header.encode() + np.char.encode(rows).tobytes().replace(b"\0", b"")


def _cells(times: Any, count: int) -> Any:
    """Times as a file has them. One without a zone stays without, and so is local."""
    _trips.check_length("times", times, count)
    if getattr(getattr(times, "dtype", None), "tz", None) is not None:
        return np.datetime_as_string(_trips.in_utc(times), timezone="UTC")
    array = np.asarray(times)
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "s")
    if array.dtype.kind in "Miuf":
        return array.astype(np.str_)
    return np.array([_trips.text(time) for time in array], dtype=np.str_)


def _of_frame(points: Any, times: Any, id_column: str | None) -> bytes:
    """A DataFrame or a Series, of which the index may tell the traces apart, or hold their times."""
    import pandas

    if _places.is_frame(points) and not _places.is_geo(points):
        frame = points.copy(deep=False)
    else:
        lat, lon = _places.degrees("points", points).T
        rest = points.drop(columns=points.geometry.name) if points.ndim == 2 else None
        frame = pandas.DataFrame(rest, index=points.index).assign(lat=lat, lon=lon)
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    for level in levels:
        if level.name is not None and level.name not in frame.columns:
            frame[level.name] = level
    headings = [str(column) for column in frame.columns]
    own_ids, own_times = _core.trace_columns(headings)

    timed = levels[-1].dtype.kind in "Mm" or own_times is not None and headings[own_times] == levels[-1].name
    if times is None and timed and (own_times is None or headings[own_times] == levels[-1].name):
        times = levels[-1]
    added = {}
    if times is not None:
        added["time"] = _cells(_trips.column(frame, "times", times), len(frame))
    keys = _trace_keys(levels[:-1] if timed else levels)
    if keys and id_column is None:
        added["id"] = _ids(keys, None if own_ids is None else frame.iloc[:, own_ids].to_numpy())
    # Of two columns that are equally obvious, the first is read.
    for heading, cells in added.items():
        frame.insert(0, heading, cells, allow_duplicates=True)
    return str(frame.to_csv(index=False)).encode()


def _count(keys: list[Any]) -> int:
    """How many different rows some columns have."""
    import pandas

    return len(pandas.MultiIndex.from_arrays(keys).unique())


def _trace_keys(levels: list[Any]) -> list[Any]:
    """The levels of an index that name traces, without those that only number or name the fixes."""
    while levels and (_count(levels) == len(levels[0]) or _is_counter(levels[-1])):
        levels = levels[:-1]
    return levels


def _is_counter(level: Any) -> bool:
    """`pandas.concat` leaves the row numbers of its parts: 0, 1, 2, 0, 1. Ids come in runs."""
    if (
        level.dtype.kind not in "iu"
        or level.name is not None
        and _core.trace_columns([str(level.name)])[0] == 0
    ):
        return False
    return bool(np.count_nonzero(np.diff(level.to_numpy())) > len(level) / 2)


def _ids(keys: list[Any], column: Any) -> list[str]:
    """The index's keys, a column of ids, or both: whichever keeps apart all that either does."""
    if column is not None and (together := _count([*keys, column])) < len(column):
        keys = (
            [column]
            if _count([column]) == together
            else keys
            if _count(keys) == together
            else [*keys, column]
        )
    return ["/".join(map(str, row)) for row in zip(*keys, strict=True)]
