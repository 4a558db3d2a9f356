"""Single routes."""

import io
import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._features import Written
from ._types import Floats, Json

if TYPE_CHECKING:
    import pandas


class Route(Written):
    """The best legal route through some places. All but its figures is worked out when asked for."""

    def __init__(self, core: _core.Route, alternatives: Sequence[_core.Route] = ()) -> None:
        self._core = core
        #: Metres, seconds, and what was minimised, each to a tenth.
        self.distance_m, self.duration_s, self.cost = core.totals()
        #: The other routes that `alternatives=N` found.
        self.alternatives = [Route(other) for other in alternatives]
        #: Among alternatives, the road that sets it apart.
        self.name = core.name

    def __repr__(self) -> str:
        notices = "".join(f"\n {notice}" for notice in self.notices)
        return f"<{type(self).__name__}: {self.distance_m} m, {self.duration_s} s{notices}>"

    @cached_property
    def _document(self) -> _core.Document:
        return self._core.document(False, False)

    @property
    def ways(self) -> list[int]:
        """The OpenStreetMap ids of the ways travelled, in order."""
        return self._core.ways()

    @property
    def line(self) -> Floats:
        """Every point of its line, as an `(n, 2)` array of latitude and longitude."""
        return self._core.line().reshape(-1, 2)

    @property
    def heights(self) -> Floats | None:
        """The metres above sea level of each point of `line`, if the map has heights."""
        return self._core.heights()

    @property
    def __geo_interface__(self) -> Json:
        properties = {"distance_m": self.distance_m, "duration_s": self.duration_s, "ways": self.ways}
        geometry = {"type": "LineString", "coordinates": self.line[:, ::-1].tolist()}
        return {"type": "Feature", "properties": properties, "geometry": geometry}

    @property
    def geometry(self) -> Any:
        """Its line as a Shapely LineString, in longitude and latitude."""
        import shapely

        return shapely.LineString(self.line[:, ::-1])

    @cached_property
    def properties(self) -> Json:
        """Every property that its line has in GeoJSON, with `steps` and `segments`."""
        features = json.loads(self._core.document(True, True).write("geojson"))["features"]
        return dict(features[0]["properties"])

    @property
    def steps(self) -> list[Json]:
        """Turn-by-turn directions, in the router's `language` and `units`."""
        return list(self.properties["steps"])

    @property
    def segments(self) -> list[Json]:
        """Each way in turn, with its length, time, name and tags."""
        return list(self.properties["segments"])

    @property
    def depart(self) -> str | None:
        """When it starts, in ISO 8601, if the router has a time."""
        return self.properties.get("depart")

    @property
    def arrive(self) -> str | None:
        """When it ends, in ISO 8601, if the router has a time."""
        return self.properties.get("arrive")

    @property
    def ascent_m(self) -> float | None:
        """The metres climbed, if the map has heights."""
        return self.properties.get("ascent_m")

    @property
    def descent_m(self) -> float | None:
        """The metres descended, if the map has heights."""
        return self.properties.get("descent_m")

    @property
    def ferry_m(self) -> float:
        """The metres on ferries."""
        return float(self.properties["ferry_m"])

    @property
    def toll_m(self) -> float:
        """The metres on toll roads."""
        return float(self.properties["toll_m"])

    @property
    def surfaces(self) -> dict[str, float]:
        """The metres on each surface, such as `asphalt` or `unknown`, the most first."""
        return dict(self.properties["surfaces"])

    @property
    def road_classes(self) -> dict[str, float]:
        """The metres on each kind of road, such as `cycleway`, the most first."""
        return dict(self.properties["road_classes"])

    @property
    def signed_m(self) -> float | None:
        """The metres on the signed routes that its profile follows, if the map has kept those."""
        return self.properties.get("signed_m")

    def why_not(self, way_id: int) -> str:
        """Why it does not use a way."""
        return self._core.why_not(way_id)

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each of its `segments`."""
        import pandas

        return pandas.DataFrame(self.segments)


class Trip(Route):
    """A route through stops in the best order."""

    def __init__(self, core: _core.Route, order: list[int], left_out: dict[int, str], ids: Any) -> None:
        super().__init__(core)
        #: The index of each stop as it was given. A round trip ends with its start again.
        self.order = np.array(order)
        #: The indexes of the stops that cannot be made, each with its status.
        self.left_out = left_out
        self._ids = ids

    def to_pandas(self) -> "pandas.DataFrame":
        """The run sheet: a row for each stop, with the figures of the leg that ends there."""
        import pandas

        sheet = pandas.read_csv(io.BytesIO(self._document.write("csv")), dtype={"order": "Int64"})
        indexes = np.concatenate([self.order, list(self.left_out)]).astype(int)
        return sheet.assign(id=indexes if self._ids is None else self._ids[indexes])
