"""A road network."""

import json
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _core, _options, _places
from ._features import Features, MapPlaces
from ._opened import OpenMap, Recipe
from ._reading import Reading, Tables
from ._router import Router
from ._types import Json, Path, Place, Progress
from .errors import UsageError, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _texts(values: Path | Sequence[Path]) -> list[str]:
    return [os.fspath(value) for value in ([values] if isinstance(values, str | os.PathLike) else values)]


class Map:
    """A prepared `.route` file, or one or more OpenStreetMap extracts. With none, central Helsinki.

    `elevation` is files or folders of heights. With `in_memory`, a `.route` file is copied and not
    mapped, so that it may be overwritten. A map pickles as its paths and their digests.
    """

    def __init__(
        self,
        *paths: Path | Sequence[Path],
        elevation: Path | Sequence[Path] = (),
        in_memory: bool = False,
        progress: Progress = None,
    ) -> None:
        self._open = OpenMap(
            [text for path in paths for text in _texts(path)], _texts(elevation), in_memory, progress
        )
        warn(self._open.core.notices())

    def __repr__(self) -> str:
        return repr(self._open)

    def __getstate__(self) -> Recipe:
        return self._open.recipe()

    def __setstate__(self, recipe: Recipe) -> None:
        self._open = recipe.open()

    def router(
        self, profile: Path | None = None, *, threads: int = 0, **options: "Unpack[_options.TravelOptions]"
    ) -> Router:
        """A router. The keywords are the command line's options, with `_` for `-`; `Options` lists them.

        It works on `threads` threads, by default one for each core.
        """
        router = Router(self._open, _options.plain({"profile": profile, **options}), threads)
        warn(router.notices)
        return router

    def find(self, text: Place, near: Place | None = None, count: int = 5) -> Features:
        """The streets, addresses and named places that fit a text, best first. There may be none.

        For coordinates, they are the addresses there.
        """
        if count < 1:
            raise UsageError(f"count: expected 1 or more, not {count}")
        place = None if near is None else _places.text("near", near)
        return Features(self._open.core.find(_places.text("text", text), place, count))

    def geocode(self, table: Any, *, reverse: bool = False, **reading: "Unpack[Reading]") -> Features:
        """A point for each address, or the address at each position, as `route geocode` gives them.

        `table` is a DataFrame, a list of places, or the path of a table. Of one that has both
        addresses and coordinates, `reverse` takes the coordinates.
        """
        with Tables(reading) as reader:
            found = Features(self._open.core.geocode(_places.as_input("table", table), reverse, reader))
        warn(found.notices)
        return found

    def places(self, filter: str, *others: str) -> MapPlaces:
        """The objects that match any filter: `amenity=pharmacy`, `shop=*` or `addresses`."""
        return MapPlaces(self._open.core, [filter, *others])

    @property
    def bounds(self) -> tuple[float, float, float, float] | None:
        """The south, west, north and east of its roads, if it has any."""
        return self._open.core.bounds()

    def info(self) -> Json:
        """What `route info` tells: counts, components, and what was skipped."""
        return dict(json.loads(self._open.core.summary()))

    def roads(self, profile: Path | None = None) -> Features:
        """A line for each road, or for each that a profile may use, as `route export` writes them."""
        return Features(self._open.core.roads(None if profile is None else os.fspath(profile)))

    def build(
        self,
        path: Path,
        *,
        profile: Path | Sequence[Path] = (),
        optimize: str | Sequence[str] = "time",
        names: bool = True,
        keep_tags: Sequence[str] = (),
        progress: Progress = None,
    ) -> "Map":
        """Writes a `.route` file, by default for car, bike and foot, and opens it."""
        if not os.fspath(path).lower().endswith(".route"):
            raise UsageError(f"{path}: the name of a prepared map ends in .route")
        contents = (_texts(profile), _texts(optimize), names, _texts(keep_tags))
        warn(self._open.core.build(os.fspath(path), contents, progress))
        return Map(path)


def profile(name: Path) -> str:
    """A built-in profile as TOML, to save and change."""
    return _core.profile_toml(os.fspath(name))
