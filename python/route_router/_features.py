"""Results that are shapes on a map."""

import html
import io
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._places import WGS_84
from ._types import Floats, Json, Path
from .errors import UsageError

if TYPE_CHECKING:
    import geopandas
    import pandas

_STYLES = ("stroke", "fill", "marker-")


class Document(Protocol):
    """What writes a result. Its usual format is the first."""

    @property
    def formats(self) -> list[str]: ...
    @property
    def notices(self) -> list[str]: ...
    def write(self, format: str) -> bytes: ...


class Written(ABC):
    """A result that has the command line's formats."""

    @property
    @abstractmethod
    def _document(self) -> Document: ...

    @cached_property
    def notices(self) -> list[str]:
        """What the command line would say on stderr."""
        return self._document.notices

    def write(self, format: str | None = None) -> str:
        """Its text as `geojson`, `html` or another format that its command has."""
        if format and format.lower() == "fit":
            raise UsageError("fit is no text; use `save`, or `to_bytes`")
        return self.to_bytes(format).decode()

    def to_bytes(self, format: str | None = None) -> bytes:
        """What `save` writes, also for `fit`."""
        return self._document.write(format or self._document.formats[0])

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes it to a file, whole or not at all, in the format that the extension names."""
        format = _core.format_for(os.fspath(path), format, self._document.formats)
        _core.replace(os.fspath(path), self._document.write(format))

    def to_geojson(self) -> Json:
        """The FeatureCollection that the command line writes."""
        collection: Json = json.loads(self._document.write("geojson"))
        return collection

    def to_geopandas(self) -> "geopandas.GeoDataFrame":
        """A row for each feature, in WGS 84, without the properties that only give colours."""
        import geopandas

        features = self.to_geojson()["features"]
        if not features:
            return geopandas.GeoDataFrame(geometry=[], crs=WGS_84)
        frame = geopandas.GeoDataFrame.from_features(features, crs=WGS_84)
        return frame.drop(columns=[name for name in frame.columns if name.startswith(_STYLES)])

    def _repr_html_(self) -> str | None:
        if "html" not in self._document.formats:
            return None
        # In a frame of its own, the page can neither disturb the notebook nor read it.
        page = html.escape(self.write("html"))
        return f'<iframe sandbox="allow-scripts" style="width:100%;height:520px;border:0" srcdoc="{page}"></iframe>'


class Features(Written):
    """GeoJSON features: areas, places that were found, faults, or roads. It is a sequence of them."""

    def __init__(self, document: Document) -> None:
        self._source = document

    @property
    def _document(self) -> Document:
        return self._source

    @cached_property
    def __geo_interface__(self) -> Json:
        return self.to_geojson()

    def __len__(self) -> int:
        return len(self.__geo_interface__["features"])

    def __getitem__(self, index: int) -> Json:
        feature: Json = self.__geo_interface__["features"][index]
        return feature

    def __iter__(self) -> Iterator[Json]:
        yield from self.__geo_interface__["features"]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)}>"

    def to_pandas(self) -> "pandas.DataFrame":
        """The features' properties."""
        import pandas

        frame = pandas.DataFrame([feature["properties"] for feature in self])
        return frame.drop(columns=[name for name in frame.columns if name.startswith(_STYLES)])


class MapPlaces(Features):
    """The map's own places. They serve as the places of any question."""

    def __init__(self, core: _core.Map, filters: list[str]) -> None:
        super().__init__(core.places(filters))
        self._core, self._filters = core, filters


class Loads(Features):
    """The trips on each way, as arrays of one length, by ascending `way_id`."""

    def __init__(self, columns: Mapping[str, NDArray[Any]], document: _core.Document) -> None:
        super().__init__(document)
        self.way_id: NDArray[np.int64] = columns["way_id"]
        self.length_m: Floats = columns["length_m"]
        #: The summed weights of the trips that follow the way's nodes, and of those against them.
        self.forward: Floats = columns["forward"]
        self.backward: Floats = columns["backward"]
        #: The same without the what-if. They are None if there is none.
        self.forward_before: Floats | None = columns.get("forward_before")
        self.backward_before: Floats | None = columns.get("backward_before")

    def __len__(self) -> int:
        return len(self.way_id)

    def to_pandas(self) -> "pandas.DataFrame":
        """The table that `route loads` writes."""
        import pandas

        names = ["way_id", "length_m", "forward", "backward", "forward_before", "backward_before"]
        return pandas.DataFrame({n: getattr(self, n) for n in names if getattr(self, n) is not None})


class Matching:
    """Matches traces again for each format but GeoJSON, which it keeps."""

    def __init__(self, match: Callable[[str], tuple[bytes, list[str]]]) -> None:
        self._match, self.formats = match, ["geojson", "csv", "gpx", "html"]
        self._geojson, self.notices = match("geojson")

    def write(self, format: str) -> bytes:
        return self._geojson if format == "geojson" else self._match(format)[0]


class Match(Features):
    """Traces on the roads, one feature for each trace or trip. Its figures are those of all of them together."""

    def _each(self, name: str) -> list[Any]:
        return [feature["properties"][name] for feature in self if feature["geometry"]]

    @property
    def distance_m(self) -> float:
        """The length of the matched path."""
        return round(float(sum(self._each("distance_m"))), 1)

    @property
    def duration_s(self) -> float:
        """Its `duration_s`, as `route match` gives it."""
        return round(float(sum(self._each("duration_s"))), 1)

    @property
    def ways(self) -> list[int]:
        """The ids of the ways travelled, in order."""
        return [way for ways in self._each("ways") for way in ways]

    @property
    def confidence(self) -> float:
        """From 0 to 1: that of the least certain trace that was matched."""
        return float(min(self._each("confidence"), default=0))

    def fixes(self) -> "pandas.DataFrame":
        """A row for each fix, with its matched position and way, and whether it was used."""
        import pandas

        return pandas.read_csv(
            io.BytesIO(self._document.write("csv")), dtype={"id": "str", "way_id": "Int64"}
        )

    def stops(self) -> "pandas.DataFrame":
        """A row for each stay: `id`, `lat`, `lon`, `arrive`, `depart`, `duration_s` and its fixes."""
        frame = self._listed("stops", ["location", "arrive", "depart", "duration_s", "first_fix", "last_fix"])
        places = frame.pop("location")
        at = list(frame.columns).index("arrive")
        frame.insert(at, "lon", [lon for lon, _ in places])
        frame.insert(at, "lat", [lat for _, lat in places])
        return frame

    def segments(self) -> "pandas.DataFrame":
        """A row for each stretch of road, with its time, speed and limit. It needs `details=True`."""
        if not all("segments" in feature["properties"] for feature in self):
            raise UsageError("segments: match with details=True")
        figures = ["distance_m", "duration_s", "entered", "elapsed_s", "speed_kmh", "limit_kmh"]
        frame = self._listed("segments", ["part", "way_id", "name", "highway", *figures, "tags"])
        return frame.astype({"elapsed_s": float, "speed_kmh": float, "limit_kmh": float})

    def _listed(self, name: str, columns: list[str]) -> "pandas.DataFrame":
        """The items of a list that each feature has, with the feature's id and any trip."""
        import pandas

        features = [feature["properties"] for feature in self]
        keys = ["id", "trip"] if any("trip" in feature for feature in features) else ["id"]
        rows = [{key: feature[key] for key in keys} | item for feature in features for item in feature[name]]
        return pandas.DataFrame(rows, columns=[*keys, *columns])
