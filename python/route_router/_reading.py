"""The keywords that say how to read a call's tables."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from . import _core
from .errors import warn

USUAL = _core.Reader([], None, None)


class Reading(TypedDict, total=False):
    """How to read a call's tables. None is the same as leaving one out."""

    #: The sheet of a workbook, or one for each of two tables. By default, the first that has the columns.
    sheet: str | Sequence[str] | None
    #: The encoding of a CSV file, such as `windows-1252`.
    encoding: str | None
    #: Whether `03/07/2026` has the day or the month first. By default, as its column shows.
    date_order: Literal["dmy", "mdy"] | None


class Tables:
    """Gives a reader for the tables that are opened within. A sheet that none of them has is an error."""

    def __init__(self, reading: Reading) -> None:
        if unknown := reading.keys() - Reading.__annotations__.keys():
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
        sheet = reading.get("sheet")
        sheets = [] if sheet is None else [sheet] if isinstance(sheet, str) else list(sheet)
        self._reader = _core.Reader(sheets, reading.get("encoding"), reading.get("date_order"))

    def __enter__(self) -> _core.Reader:
        return self._reader

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            warn(self._reader.finish())
