"""The kinds of argument and result."""

import datetime
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Geometry(Protocol):
    """A Shapely geometry, a GeoSeries, a GeoDataFrame, or a result of this package."""

    @property
    def __geo_interface__(self) -> dict[str, Any]: ...


Path: TypeAlias = str | os.PathLike[str]
Place: TypeAlias = Sequence[float] | NDArray[Any] | str | Geometry
Places: TypeAlias = ArrayLike | Sequence[Place] | Geometry | Path
#: A table by its columns, or by its rows.
Records: TypeAlias = Mapping[str, Any] | Sequence[Mapping[str, Any]]
Time: TypeAlias = str | float | datetime.datetime | np.datetime64
Progress: TypeAlias = Callable[[str, int, int], object] | None
Floats: TypeAlias = NDArray[np.float64]
Json: TypeAlias = dict[str, Any]
