"""Keyword options: their types, and their values as JSON, to pickle and to give to the router."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _places
from ._types import Geometry, Json, Path, Time
from .errors import UsageError

if TYPE_CHECKING:
    import pandas

_Avoid = Literal["toll", "motorway", "ferry", "tunnel", "unpaved"]
_Area = Path | Geometry | Json
#: Metres or tonnes, or text with a unit.
_Size = float | str | None


class TravelOptions(TypedDict, total=False):
    """The command line's options but `profile`, with `_` for `-`. None is the same as leaving one out."""

    optimize: Literal["time", "distance"] | None
    door_to_door: bool | None
    algorithm: Literal["auto", "astar", "dijkstra"] | None
    snap: Literal["road", "node"] | None
    max_snap: float | None
    #: A time, `now` or `any`. With neither of these two, a question is about an ordinary working day.
    depart: Time | None
    arrive: Time | None
    #: `typical`, `free`, or a `.traffic` file.
    traffic: Path | None
    #: A CSV file of speeds and closures that hold now.
    live: Path | None
    avoid: _Avoid | Iterable[_Avoid] | None
    avoid_area: _Area | Sequence[_Area] | None
    #: The ids of ways.
    close: int | Iterable[int] | NDArray[np.integer] | None
    #: Files, a DataFrame with `way_id` and `speed_kmh`, a dict from one to the other, or rows of them.
    speeds: "Path | pandas.DataFrame | Mapping[int, float] | Sequence[Path | Sequence[float | str]] | None"
    height: _Size
    width: _Size
    length: _Size
    weight: _Size
    axle_load: _Size
    hazmat: bool | None
    curb: bool | None
    no_u_turns: bool | None
    alternatives: int | None
    steps: bool | None
    details: bool | None
    language: str | None
    units: Literal["metric", "imperial"] | None


class Options(TravelOptions, total=False):
    """Every keyword option of a router."""

    #: A built-in profile's name, a `.toml` file, or the name of one that the map was built with.
    profile: Path | None


Keywords = list[tuple[str, Any]]

_FILE_ENDINGS = {"profile": ".toml", "traffic": ".traffic", "avoid_area": "", "speeds": "", "live": ""}


def plain(options: Mapping[str, Any]) -> Keywords:
    """Each option with a value that JSON can hold. One that takes several files comes once for each."""
    given = ((name, value) for name, value in options.items() if value is not None)
    return [(name, _absolute(name, each)) for name, value in given for each in _values(name, value)]


def is_file(name: str, value: object) -> bool:
    """Whether a plain value is a file's path."""
    return name in _FILE_ENDINGS and isinstance(value, str) and value.lower().endswith(_FILE_ENDINGS[name])


def _absolute(name: str, value: Any) -> Any:
    return os.path.abspath(value) if is_file(name, value) else value


def _values(name: str, value: Any) -> Iterator[Any]:
    items = value if isinstance(value, list | tuple) else None
    are_files = items is not None and all(isinstance(item, str | os.PathLike) for item in items)
    if items is not None and (name == "avoid_area" or name == "speeds" and are_files):
        for item in items:
            yield from _values(name, item)
        return
    if name == "speeds" and isinstance(value, Mapping):
        value = list(value.items())
    elif name == "speeds" and _places.is_frame(value):
        if not {"way_id", "speed_kmh"} <= set(value.columns):
            raise UsageError("speeds: the table needs the columns way_id and speed_kmh")
        directions = value["direction"].fillna("both") if "direction" in value else ["both"] * len(value)
        value = list(zip(value["way_id"], value["speed_kmh"], directions, strict=True))
    elif _places.is_geo(value):
        value = _places.in_degrees(value.geometry)
    yield _json(name, value)


def _json(name: str, value: Any) -> Any:
    if hasattr(value, "__geo_interface__"):
        value = value.__geo_interface__
    if isinstance(value, np.datetime64):
        return str(value.astype("datetime64[s]"))
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _json(name, item) for key, item in value.items() if key != "bbox"}
    if isinstance(value, list | tuple | set | frozenset | range):
        return [_json(name, item) for item in value]
    if isinstance(value, float):
        if not np.isfinite(value):
            raise UsageError(f"{name}: expected a number, not {'NaN' if np.isnan(value) else value}")
        # pandas makes floats of whole ids in a column that has gaps.
        return int(value) if value.is_integer() else value
    if value is None or isinstance(value, str | int):
        return value
    raise UsageError(f"{name}: a {type(value).__name__} is no value for an option")
