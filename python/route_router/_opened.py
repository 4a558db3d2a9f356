"""A map's files, open in this process and described for others."""

import os
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _core, _files
from ._types import Progress

#: A process keeps this many of the maps and routers that it was sent, so that each task finds them open.
_MOST_KEPT = 8

_T = TypeVar("_T")
_kept: dict[Hashable, Any] = {}
#: By process, since a fork may copy a lock that another thread holds.
_locks: dict[int, threading.Lock] = {}


def once(key: Hashable, make: Callable[[], _T]) -> _T:
    """What was made for a key in this process, or else what `make` gives."""
    with _locks.setdefault(os.getpid(), threading.Lock()):
        made: _T = _kept.pop(key) if key in _kept else make()
        _kept[key] = made
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
        return made


class OpenMap:
    """A network, with the files that it came from."""

    def __init__(
        self,
        paths: Sequence[str],
        elevation: Sequence[str],
        in_memory: bool = False,
        progress: Progress = None,
    ) -> None:
        self.paths = paths
        self._files = [
            [_files.Opened(os.path.abspath(path)) for path in group] for group in (paths, elevation)
        ]
        self.core = _core.Map(paths, elevation, in_memory, progress)

    def __repr__(self) -> str:
        return f"Map({', '.join(map(repr, self.paths))})"

    def recipe(self) -> "Recipe":
        paths, elevation = (tuple(file.pin() for file in group) for group in self._files)
        return Recipe(paths, elevation)


@dataclass(frozen=True)
class Recipe:
    """All that another process needs to open the same map."""

    paths: tuple[_files.Pinned, ...]
    elevation: tuple[_files.Pinned, ...]

    def open(self) -> OpenMap:
        """This process's map. It fails if a file here is not the one that was meant."""
        paths, elevation = ([file.find() for file in group] for group in (self.paths, self.elevation))
        return once(self, lambda: OpenMap(paths, elevation))
