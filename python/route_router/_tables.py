"""Results that are arrays of figures."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._features import Document, Written
from ._places import WGS_84, Given
from ._types import Floats
from .errors import UsageError

if TYPE_CHECKING:
    import geopandas
    import pandas

STATUSES = np.array(_core.statuses())
#: A notebook shows the page of no more sources than this.
MOST_SHOWN = 100_000
DETAILS = ("from_snap_m", "to_snap_m", "moved", "ferry_m", "toll_m")


class Figures:
    """Arrays of one shape. Metres and seconds are to a tenth, and NaN where there is no route."""

    def __init__(
        self, columns: Mapping[str, NDArray[Any]], shape: tuple[int, ...], notices: list[str]
    ) -> None:
        self._columns = columns
        self.shape = shape
        self.distance_m: Floats = self._columns["distance_m"].reshape(shape)
        self.duration_s: Floats = self._columns["duration_s"].reshape(shape)
        #: With `details=True`: `from_snap_m`, `to_snap_m`, `moved`, `ferry_m` and `toll_m`.
        self.details: dict[str, NDArray[Any]] = {
            name: columns[name].reshape(shape) for name in DETAILS if name in columns
        }
        #: What the command line would say on stderr.
        self.notices = notices

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        routed = np.count_nonzero(~np.isnan(self._columns["duration_s"]))
        return f"<{type(self).__name__} {self.shape}: {routed} with a route>"

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """`ok`, `no_route`, `no_road_nearby`, `bad_input`, `not_found`, `ambiguous` or `too_long`."""
        status: NDArray[np.str_] = STATUSES[self._columns["status"]].reshape(self.shape)
        return status

    def _figures(self, *more: str) -> dict[str, Any]:
        import pandas

        columns: dict[str, Any] = {name: self._columns[name] for name in ("distance_m", "duration_s", *more)}
        columns["status"] = pandas.Categorical.from_codes(self._columns["status"], STATUSES.tolist())
        return columns | {name: column.ravel() for name, column in self.details.items()}


def _ids(places: Given) -> Any:
    return np.arange(len(places)) if places.ids is None else places.ids


class Batch(Figures):
    """A route's figures for each trip: arrays of the shape `(n,)`."""

    def __init__(self, table: Any, frame: Any, ends: list[_core.Places]) -> None:
        super().__init__(table[0], (len(ends[0]),), table[1])
        #: What was minimised: weighted seconds, or metres.
        self.cost: Floats = self._columns["cost"]
        #: With times to arrive, when each trip leaves: ISO 8601, or None where there is no route.
        self.depart: NDArray[np.object_] | None = self._columns.get("depart")
        self._frame = frame
        #: Where the ends are addresses, what each was taken for.
        self.from_match, self.to_match = (end.labels() for end in ends)

    def to_pandas(self) -> "pandas.DataFrame":
        """The table that `route batch` writes: a DataFrame's own columns, and then the figures."""
        import pandas

        matches = {"from_match": self.from_match, "to_match": self.to_match}
        columns = self._figures("cost") | {
            name: found for name, found in matches.items() if found is not None
        }
        if self.depart is not None:
            columns["depart"] = pandas.array(self.depart, dtype="string")
        if self._frame is None:
            return pandas.DataFrame(columns)
        kept = self._frame.rename(columns={name: f"input_{name}" for name in columns})
        frame: pandas.DataFrame = kept.assign(**columns)
        return frame


class _Pairs(Figures):
    def __init__(self, table: Any, width: int, sources: Given, destinations: Given) -> None:
        super().__init__(table[0], (len(sources), width), table[1])
        #: The places' ids: those of their table, or else their indexes.
        self.from_id, self.to_id = _ids(sources), _ids(destinations)
        #: Where the places are addresses, what each was taken for.
        self.from_match, self.to_match = sources.core.labels(), destinations.core.labels()


class Matrix(_Pairs):
    """The figures from each source to each destination: arrays of the shape `(n, m)`."""

    def to_pandas(self, wide: str | None = None) -> "pandas.DataFrame":
        """A row for each pair, or with `wide="duration_s"` or `"distance_m"` one for each source."""
        import pandas

        if wide is not None:
            return pandas.DataFrame(getattr(self, wide), index=self.from_id, columns=self.to_id)
        rows, columns = self.shape
        ids = {"from_id": np.repeat(self.from_id, columns), "to_id": np.tile(self.to_id, rows)}
        return pandas.DataFrame(ids | self._figures())


class Nearest(_Pairs, Written):
    """Each source's nearest destinations, nearest first: arrays of the shape `(n, count)`."""

    def __init__(
        self, table: Any, count: int, ends: list[Given], weights: Floats, document: Callable[[], Document]
    ) -> None:
        super().__init__(table, count, *ends)
        #: How much each source counts in the shares.
        self.weights = weights
        self._degrees = ends[0].core.degrees().reshape(-1, 2)
        self._make_document: Callable[[], Document] | None = document

    def __getstate__(self) -> dict[str, Any]:
        """The arrays travel, and the map does not."""
        state = {name: value for name, value in vars(self).items() if name != "_document"}
        return state | {"_make_document": None}

    @cached_property
    def _document(self) -> Document:
        if self._make_document is None:
            raise UsageError("a copy of a result has no map to write it with; write the original")
        return self._make_document()

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if self._make_document and len(self) <= MOST_SHOWN else None

    def share_within(self, minutes: float) -> float:
        """The share of all sources, from 0 to 1, whose first destination is within so many minutes."""
        within, total = self.weights[self.duration_s[:, 0] <= 60 * minutes].sum(), self.weights.sum()
        return float(within / total) if total else 0.0

    def to_geopandas(self) -> "geopandas.GeoDataFrame":
        """The rows of `to_pandas`, each with the point of its source."""
        import geopandas

        lat, lon = np.repeat(self._degrees, np.maximum((self.index >= 0).sum(axis=1), 1), axis=0).T
        points = geopandas.points_from_xy(lon, lat, crs=WGS_84)
        points[np.isnan(lat)] = None
        return geopandas.GeoDataFrame(self.to_pandas(), geometry=points)

    @property
    def index(self) -> NDArray[np.int64]:
        """The index of each destination, or -1 where a source reaches no more."""
        return self._columns["index"].reshape(self.shape)

    def to_pandas(self) -> "pandas.DataFrame":
        """The table that `route nearest` writes. A source that reaches nothing has one row."""
        import pandas

        (rows, count), index = self.shape, self.index.ravel()
        rank = np.tile(np.arange(1, count + 1), rows)
        keys = {
            "from_id": np.repeat(self.from_id, count),
            "to_id": pandas.array(self.to_id).take(index, allow_fill=True),
            "rank": pandas.arrays.IntegerArray(rank, index < 0),
        }
        frame = pandas.DataFrame(keys | self._figures())
        kept: pandas.DataFrame = frame.loc[(index >= 0) | (rank == 1)]
        return kept.reset_index(drop=True)
