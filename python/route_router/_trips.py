"""Trips and traces, as users have them, into what the router takes."""

import os
from typing import Any

import numpy as np

from . import _core, _places
from ._types import Floats
from .errors import UsageError

_Times = tuple[Floats, bool] | list[str]


def _seconds(name: str, times: Any) -> tuple[Floats, bool] | None:
    """Seconds since 1970, and whether they are on local clocks, unless the times are objects or text."""
    if getattr(getattr(times, "dtype", None), "tz", None) is not None:
        return _since_1970(np.asarray(getattr(times, "dt", times).tz_convert(None))), False
    array = np.asarray(times)
    if array.dtype.kind == "M":
        return _since_1970(array), True
    return (_places.numbers(name, array), False) if array.dtype.kind in "iuf" else None


def _since_1970(times: Any) -> Floats:
    return np.asarray((times - np.datetime64(0, "s")) / np.timedelta64(1, "s"), dtype=np.float64)


def _text(time: Any) -> str:
    return str(time.isoformat() if hasattr(time, "isoformat") else time)


def _check_length(name: str, values: Any, count: int) -> None:
    if np.shape(values) != (count,):
        raise UsageError(f"{name}: expected the shape ({count},), one for each, not {np.shape(values)}")


def _column(frame: Any, name: str, values: Any) -> Any:
    if frame is None or not isinstance(values, str):
        return values
    if values not in frame.columns:
        raise UsageError(f"{name}: no column is named {values!r}; there are {list(frame.columns)}")
    return frame[values]


def _ends(frame: Any) -> list[_core.Places]:
    columns = _core.trip_columns([str(column) for column in frame.columns])
    if len(columns) == 2:
        texts = [frame.iloc[:, column].astype("string").fillna("").tolist() for column in columns]
        return [_core.Places.of_texts("trips", end) for end in texts]
    import pandas as pd

    degrees = frame.iloc[:, columns].apply(pd.to_numeric, errors="coerce")
    array = _places.numbers("trips", degrees)
    return [_core.Places.of_degrees("trips", array[:, at : at + 2]) for at in (0, 2)]


class Trips:
    """Starts and goals: two lists of places, or one DataFrame with the columns of `route batch`."""

    def __init__(self, starts: Any, goals: Any, depart: Any = None, weights: Any = None) -> None:
        self.frame = starts if goals is None else None
        if goals is not None:
            self.ends = [_places.many(*end).core for end in [("starts", starts), ("goals", goals)]]
        elif _places.is_frame(starts):
            self.ends = _ends(starts)
        else:
            raise UsageError("goals are missing; only a DataFrame can hold both starts and goals")
        count, others = map(len, self.ends)
        if count != others:
            raise UsageError(f"starts and goals differ in shape: {count} starts, but {others} goals")
        self._times: _Times = []
        if depart is not None:
            depart = _column(self.frame, "depart", depart)
            _check_length("depart", depart, count)
            seconds = _seconds("depart", depart)
            self._times = seconds or [_text(time) for time in depart]
        self._weights: Floats = np.empty(0)
        if weights is not None:
            weights = _places.numbers("weights", _column(self.frame, "weights", weights))
            _check_length("weights", weights, count)
            self._weights = weights

    @property
    def core(self) -> tuple[_core.Places, _core.Places, _Times, Floats]:
        return self.ends[0], self.ends[1], self._times, self._weights


def traces(points: Any, times: Any = None) -> str | bytes:
    """The path of a file of traces, or the text of one."""
    if isinstance(points, str | os.PathLike):
        if times is not None:
            raise UsageError("times: a file of traces has its own")
        return str(os.fspath(points))
    if _places.is_frame(points) and times is None:
        if _places.is_geo(points):
            lat, lon = _places.degrees("points", points).T
            points = points.drop(columns=points.geometry.name).assign(lat=lat, lon=lon)
        return str(points.to_csv(index=False)).encode()
    degrees = _places.degrees("points", points)
    if len(flawed := np.flatnonzero(np.isnan(degrees).any(axis=1))):
        raise UsageError(f"points: index {flawed[0]}: a coordinate is NaN")
    header, columns = "lat,lon", [degrees[:, 0], degrees[:, 1]]
    if times is not None:
        times = _column(points if _places.is_frame(points) else None, "times", times)
        _check_length("times", times, len(degrees))
        seconds = _seconds("times", times)
        texts = seconds[0] if seconds else np.array([f'"{_text(time)}"' for time in times])
        header, columns = "lat,lon,time", [*columns, texts]
    rows = np.full(len(degrees), "\n")
    for index, column in enumerate(columns):
        rows = np.char.add(rows, np.char.add("," if index else "", column.astype(np.str_)))
    return header.encode() + np.char.encode(rows).tobytes().replace(b"\0", b"")
