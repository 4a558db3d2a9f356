"""Telling that a file is the one that another process opened."""

import hashlib
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from .errors import FileError

FOLDER_VARIABLE = "ROUTE_FILES"

_Version = tuple[tuple[str, int, int, int], ...]


def _version(path: str) -> _Version:
    """What changes when a file, or any in a folder, is written."""
    try:
        files = (
            sorted(f for f in Path(path).rglob("*") if f.is_file()) if os.path.isdir(path) else [Path(path)]
        )
        found = [(str(file), file.stat()) for file in files]
    except OSError as cause:
        raise FileError(f"{path}: {cause.strerror}") from None
    return tuple((name, stat.st_ino, stat.st_size, stat.st_mtime_ns) for name, stat in found)


@lru_cache(maxsize=256)
def _digest(version: _Version) -> str:
    digest = hashlib.sha256()
    for name, *_ in version:
        with open(name, "rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


@dataclass(frozen=True)
class Pinned:
    """A file's path, with the digest of what it must hold."""

    path: str
    digest: str

    def find(self) -> str:
        """Its path in this process. One that is not there is looked for in the folder `ROUTE_FILES`."""
        path = self.path
        if not os.path.exists(path) and FOLDER_VARIABLE in os.environ:
            path = os.path.join(os.environ[FOLDER_VARIABLE], os.path.basename(path))
        if not os.path.exists(path):
            raise FileError(
                f"{path} is not on this machine; copy it there, or into the folder that {FOLDER_VARIABLE} names"
            )
        if _digest(_version(path)) != self.digest:
            raise FileError(
                f"{path} differs from the file that the map or router was made with; copy it again"
            )
        return path


class Opened:
    """A file as it was when it was opened. It is read for its digest only if that is needed."""

    def __init__(self, path: str) -> None:
        self._path, self._version = path, _version(path)
        self._pinned: Pinned | None = None

    def pin(self) -> Pinned:
        if self._pinned is None:
            if _version(self._path) != self._version:
                raise FileError(f"{self._path} has changed since it was opened; open it again")
            self._pinned = Pinned(self._path, _digest(self._version))
        return self._pinned
