"""Places, as users have them, into lists for the router."""

import csv
import io
import os
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import numpy as np

from . import _core, _labels
from ._reading import USUAL
from ._types import Floats
from .errors import FileError, UsageError

WGS_84 = 4326
FILE_ENDINGS = (".csv", ".tsv", ".txt", ".json", ".geojson", ".gz", ".xlsx", ".xlsm", ".xls", ".ods")


@dataclass(frozen=True)
class Given:
    """A list of places. Without `ids`, each is known by its index."""

    core: _core.Places
    ids: Any = None

    @classmethod
    def of_table(cls, core: _core.Places) -> "Given":
        return cls(core, np.array(core.ids(), dtype=object))

    def __len__(self) -> int:
        return len(self.core)

    def named(self, name: str) -> _core.Places:
        """The places with their ids as text, for results that write them."""
        return self.core if self.ids is None else self.core.with_ids(name, [str(id) for id in self.ids])


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def is_geo(value: object) -> bool:
    """Whether it is a GeoSeries, or a GeoDataFrame that has its geometry."""
    return hasattr(value, "to_crs") and hasattr(value, "geometry")


def is_file(value: object) -> bool:
    return isinstance(value, os.PathLike) or isinstance(value, str) and value.lower().endswith(FILE_ENDINGS)


def is_filter(value: object) -> bool:
    """Whether it is `osm:FILTER`, and no file has that name."""
    return isinstance(value, str) and value.startswith("osm:") and not os.path.exists(value)


def is_one(value: Any) -> bool:
    """Whether it is one place, and not a list of them."""
    if isinstance(value, Given):
        return False
    value = _labels.resolved("place", value)
    if isinstance(value, str):
        return not is_file(value)
    if hasattr(value, "geom_type") or isinstance(value, os.PathLike):
        return isinstance(getattr(value, "geom_type", None), str) and value.geom_type == "Point"
    if is_frame(value) or not hasattr(value, "__len__") or len(value) != 2:
        return False
    return all(isinstance(part, int | float | np.number) for part in value)


def in_degrees(geo: Any) -> Any:
    """A GeoSeries or GeoDataFrame in longitude and latitude. One with no CRS is taken to be."""
    return geo if geo.crs is None else geo.to_crs(WGS_84)


def _of_points(name: str, points: Any) -> Floats:
    import shapely

    kinds = shapely.get_type_id(points)
    others = np.flatnonzero(kinds > shapely.GeometryType.POINT)
    if len(others):
        kind = points[others[0]].geom_type
        raise UsageError(f"{name}: index {others[0]} is a {kind}, not a Point; try .representative_point()")
    points = np.where(shapely.is_empty(points), None, points)
    return np.column_stack([shapely.get_y(points), shapely.get_x(points)])


def numbers(name: str, values: Any) -> Floats:
    """Numbers in any shape, with NaN for those that are missing."""
    try:
        if hasattr(values, "to_numpy"):
            values = values.to_numpy(dtype=np.float64, na_value=np.nan)
        return np.require(values, np.float64, ["ALIGNED", "ENSUREARRAY"])
    except (TypeError, ValueError) as cause:
        raise UsageError(f"{name}: expected numbers in an array of one shape: {cause}") from None


def degrees(name: str, value: Any) -> Floats:
    """Coordinates as an `(n, 2)` array of latitude and longitude."""
    if is_geo(value):
        return _of_points(name, in_degrees(value.geometry).to_numpy())
    if is_frame(value):
        has_addresses, columns = _columns(name, value)
        if has_addresses:
            raise UsageError(f"{name}: expected coordinates, not addresses")
        return numbers(name, value.iloc[:, columns])
    if hasattr(value, "geom_type"):
        return _of_points(name, np.array(list(getattr(value, "geoms", [value])), dtype=object))
    value = _rows_resolved(name, value)
    if any(hasattr(item, "geom_type") for item in _first(value)):
        return _of_points(name, np.array(list(value), dtype=object))
    array = numbers(name, value.tolist() if _holds_objects(value) else value)
    if array.shape in [(2,), (0,)]:
        return array.reshape(-1, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        hint = "; transpose it" if array.ndim == 2 and array.shape[0] == 2 else ""
        raise UsageError(
            f"{name}: expected (lat, lon) or the shape (n, 2), not the shape {array.shape}{hint}"
        )
    return array


def _rows_resolved(name: str, value: Any) -> Any:
    """A list, with each place that has named parts read by their names."""
    items = value if isinstance(value, list | tuple) else _first(value)
    if set(map(type, items)) <= {tuple, list, float, int, str}:
        return value
    return [_labels.resolved(name, item) for item in value]


def _holds_objects(value: Any) -> bool:
    return getattr(value, "dtype", None) == np.dtype(object)


def _first(value: Any) -> list[Any]:
    """The first item that is not None or a mere number, such as NaN."""
    items = value if hasattr(value, "__iter__") and getattr(value, "ndim", 1) == 1 else ()
    return next(([item] for item in items if item is not None and not isinstance(item, float)), [])


def _columns(name: str, frame: Any) -> tuple[bool, list[int]]:
    return _core.place_columns(name, [str(column) for column in frame.columns])


def text(name: str, place: Any) -> str:
    """One place in words. It is empty for one that is missing."""
    place = _labels.resolved(name, place)
    if isinstance(place, str):
        return place
    if not hasattr(place, "__len__") and not hasattr(place, "geom_type"):
        return ""
    [(lat, lon)] = _one(name, place)
    return f"{lat:.7f},{lon:.7f}"


def _one(name: str, place: Any) -> Floats:
    array = degrees(name, place)
    if len(array) != 1:
        raise UsageError(f"{name}: expected one place, not {len(array)}")
    if np.isnan(array).any():
        raise UsageError(f"{name}: a coordinate is NaN")
    return array


def _ids(value: Any, id_column: str | None) -> Any:
    """Those of a table: the column that is asked for, an index of its own, or the obvious column."""
    if id_column is not None and is_frame(value) and id_column in value.columns:
        return value[id_column].to_numpy()
    if not hasattr(value, "iloc"):
        return None
    if is_frame(value) and value.index.name is None and value.index.dtype.kind == "i":
        names = [str(column) for column in value.columns]
        obvious = _core.id_column(names)
        if obvious is not None:
            return value.iloc[:, obvious].to_numpy()
    return value.index.to_numpy()


def many(name: str, value: Any, id_column: str | None = None, reader: _core.Reader = USUAL) -> Given:
    """Any list of places. Some may be flawed, but not all."""
    if isinstance(value, Given):
        return value
    if is_file(value):
        return Given.of_table(_core.Places.read(os.fspath(value), id_column, reader))
    if (plain := _labels.resolved(name, value)) is not value:
        return many(name, plain)
    core = unchecked(name, value)
    core.check_any_readable()
    return Given(core, _ids(value, id_column))


def of_addresses(name: str, parts: Any) -> _core.Places:
    """From a DataFrame of just the columns that an address is spread over."""
    return _core.Places.of_texts(name, _labels.addresses(parts.columns, parts.to_numpy(dtype=object)))


def as_input(name: str, value: Any) -> tuple[str, bytes, bool]:
    """A table's name, its bytes, and whether those are a file's."""
    return os.fspath(value) if is_file(value) else name, _as_csv(name, value), is_file(value)


def as_cell(value: Any) -> Any:
    """Python writes a length of time as `1 day, 2:00:00`, where a table has `26:00:00`."""
    if not isinstance(value, timedelta) or value < timedelta(0):
        return value
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


def _with_clocks(frame: Any) -> Any:
    frame = frame.copy(deep=False)
    for at, dtype in enumerate(frame.dtypes):
        if dtype.kind == "m" or dtype == np.dtype(object):
            frame.isetitem(at, frame.iloc[:, at].map(as_cell, na_action="ignore"))
    return frame


def _as_csv(name: str, value: Any) -> bytes:
    """Any list of places as a table, with its own columns if it has any."""
    if is_file(value):
        try:
            with open(value, "rb") as file:
                return file.read()
        except OSError as cause:
            raise FileError(f"{value}: {cause.strerror}") from None
    if is_frame(value) and not is_geo(value):
        return bytes(_with_clocks(value).convert_dtypes().to_csv(index=False).encode())
    value = [value] if isinstance(value, str) else _rows_resolved(name, _labels.resolved(name, value))
    table = io.StringIO()
    if not is_geo(value) and any(isinstance(item, str) for item in value):
        # The index keeps a row whose address is missing from being blank, and so passed over.
        rows: list[Any] = [("index", "address"), *enumerate(text(name, item) for item in value)]
    else:
        rows = [("lat", "lon"), *degrees(name, value).tolist()]
    csv.writer(table).writerows(rows)
    return table.getvalue().encode()


def unchecked(name: str, value: Any) -> _core.Places:
    """Any list of places that is not a file."""
    if is_frame(value) and not is_geo(value):
        has_addresses, columns = _columns(name, value)
        if has_addresses:
            return of_addresses(name, value.iloc[:, columns])
    elif isinstance(value, str):
        return _core.Places.of_texts(name, [value])
    elif not is_geo(value):
        value = _rows_resolved(name, value)
        items = value if isinstance(value, list | tuple) else _first(value)
        if any(isinstance(item, str) for item in items):
            return _core.Places.of_texts(name, [text(name, place) for place in value])
    return _core.Places.of_degrees(name, degrees(name, value))


def each(name: str, places: tuple[Any, ...]) -> _core.Places:
    """Single places, of which none may be flawed."""
    places = tuple(_labels.resolved(name, place) for place in places)
    if any(isinstance(place, str) for place in places):
        return _core.Places.of_texts(name, [text(name, place) for place in places])
    arrays = [_one(f"{name}: index {index}", place) for index, place in enumerate(places)]
    return _core.Places.of_degrees(name, np.reshape(arrays, (-1, 2)))
