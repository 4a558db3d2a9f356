"""Trips, as users have them, into what the router takes."""

from typing import Any

import numpy as np

from . import _core, _places
from ._reading import USUAL
from ._types import Floats
from .errors import UsageError

_Times = tuple[Floats, bool] | tuple[list[str], _core.Reader]
#: From here on, a number may be a date such as 2026070108, which is read as a file's cell would be.
_FIRST_DATE_IN_DIGITS = 2e9


def _seconds(name: str, times: Any) -> tuple[Floats, bool] | None:
    """Seconds since 1970, and whether they are on local clocks, unless the times are objects or text."""
    if getattr(getattr(times, "dtype", None), "tz", None) is not None:
        return _since_1970(in_utc(times)), False
    array = np.asarray(times)
    if array.dtype.kind == "M":
        return _since_1970(array), True
    if array.dtype.kind not in "iuf" or (array >= _FIRST_DATE_IN_DIGITS).any():
        return None
    return _places.numbers(name, array), False


def in_utc(times: Any) -> Any:
    """A pandas Series, Index or array that has a zone, as `datetime64` in UTC."""
    return np.asarray(getattr(times, "dt", times).tz_convert(None))


def _since_1970(times: Any) -> Floats:
    return np.asarray((times - np.datetime64(0, "s")) / np.timedelta64(1, "s"), dtype=np.float64)


def text(time: Any) -> str:
    return str(time.isoformat() if hasattr(time, "isoformat") else time)


def check_length(name: str, values: Any, count: int) -> None:
    if np.shape(values) != (count,):
        raise UsageError(f"{name}: expected the shape ({count},), one for each, not {np.shape(values)}")


def column(frame: Any, name: str, values: Any) -> Any:
    if frame is None or not isinstance(values, str):
        return values
    if values not in frame.columns:
        raise UsageError(f"{name}: no column is named {values!r}; there are {list(frame.columns)}")
    return frame[values]


def _ends(frame: Any) -> list[_core.Places]:
    columns, addresses = _core.trip_columns([str(heading) for heading in frame.columns])
    if addresses:
        return [_places.of_addresses("trips", frame.iloc[:, end]) for end in addresses]
    import pandas as pd

    degrees = frame.iloc[:, columns].apply(pd.to_numeric, errors="coerce")
    array = _places.numbers("trips", degrees)
    return [_core.Places.of_degrees("trips", array[:, at : at + 2]) for at in (0, 2)]


class Trips:
    """Starts and goals: two lists of places, or one DataFrame with the columns of `route batch`."""

    def __init__(
        self,
        starts: Any,
        goals: Any,
        depart: Any,
        arrive: Any,
        weights: Any = None,
        reader: _core.Reader = USUAL,
    ) -> None:
        self.frame = starts if goals is None else None
        if goals is not None:
            self.ends = [
                _places.many(*end, reader=reader).core for end in [("starts", starts), ("goals", goals)]
            ]
        elif _places.is_frame(starts):
            self.ends = _ends(starts)
        else:
            raise UsageError("goals are missing; only a DataFrame can hold both starts and goals")
        count, others = map(len, self.ends)
        if count != others:
            raise UsageError(f"starts and goals differ in shape: {count} starts, but {others} goals")
        self._times: _Times = ([], reader)
        self._arrives = arrive is not None
        if self._arrives and depart is not None:
            raise UsageError("arrive does not go with depart")
        name, times = ("arrive", arrive) if self._arrives else ("depart", depart)
        if times is not None:
            times = column(self.frame, name, times)
            check_length(name, times, count)
            self._times = _seconds(name, times) or ([text(time) for time in times], reader)
        self._weights: Floats = np.empty(0)
        if weights is not None:
            weights = _places.numbers("weights", column(self.frame, "weights", weights))
            check_length("weights", weights, count)
            self._weights = weights

    @property
    def core(self) -> tuple[_core.Places, _core.Places, _Times, Floats, bool]:
        return self.ends[0], self.ends[1], self._times, self._weights, self._arrives
