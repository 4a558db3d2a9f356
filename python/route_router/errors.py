"""What can go wrong. The messages are those of the command line."""

import os
import sys
import warnings
from collections.abc import Iterable


class Error(Exception):
    """Any failure. `place` is the index of the place that it is about, if it is about one."""

    def __init__(self, message: str, place: int | None = None) -> None:
        super().__init__(message)
        self.place = place


class UsageError(Error, ValueError):
    """An argument is wrong."""


class FileError(Error, OSError):
    """A file cannot be read or written, makes no sense, or is not the one that was expected."""


class NoRouteError(Error):
    """No legal route joins the places."""


class NoRoadNearbyError(NoRouteError):
    """A place is too far from any usable road."""


class NotFoundError(Error, LookupError):
    """A text names no place of the map."""


class AmbiguousError(Error, LookupError):
    """A text fits several distant places equally well."""


class RouteWarning(UserWarning):
    """What the command line would say on stderr. Results also keep it in `notices`."""


def warn(notices: Iterable[str]) -> None:
    """Warns of each notice, from the line that called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    for notice in notices:
        warnings.warn(notice, RouteWarning, stacklevel=level)
