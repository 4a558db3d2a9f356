"""A fleet's plan, and what it is made from."""

import csv
import io
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _labels, _places
from ._features import Document, Written
from ._types import Json

if TYPE_CHECKING:
    import pandas

_COUNTS = ("vehicles", "served", "left_out")


def table(name: str, value: Any) -> tuple[str, bytes, bool]:
    """Orders or vehicles, with all their columns. An index that has a name is one of those."""
    if _places.is_frame(value) and value.index.name is not None:
        value = value.reset_index()
    if _places.is_frame(value) and _places.is_geo(value):
        points, rest = _places.degrees(name, value), value.drop(columns=value.geometry.name)
        value = rest.assign(lat=points[:, 0], lon=points[:, 1])
    rows = _labels.records(value)
    return _places.as_input(name, value) if rows is None else (name, _of_records(name, rows), False)


def _of_records(name: str, rows: list[dict[str, Any]]) -> bytes:
    for row in rows:
        if "geometry" in row:
            [(row["lat"], row["lon"])] = _places.degrees(name, row.pop("geometry")).tolist()
    text = io.StringIO()
    writer = csv.DictWriter(text, list({label: None for row in rows for label in row}))
    writer.writeheader()
    for row in rows:
        writer.writerow({label: _labels.cell_text(_places.as_cell(cell)) for label, cell in row.items()})
    return text.getvalue().encode()


def problem(value: Any) -> tuple[str, bytes, bool]:
    """A problem in VROOM's format, as a dict that may hold NumPy's arrays, or in a file."""
    if isinstance(value, Mapping):
        return "problem", json.dumps(value, default=lambda item: item.tolist()).encode(), False
    return table("problem", value)


class Plan(Written):
    """What each vehicle does, and which orders are left out."""

    def __init__(self, document: Document, totals: list[tuple[str, float]]) -> None:
        self._written = document
        #: `vehicles`, `served`, `left_out`, `distance_m`, `duration_s`, `service_s`, `wait_s` and `break_s`.
        self.totals = {name: int(figure) if name in _COUNTS else figure for name, figure in totals}

    @property
    def _document(self) -> Document:
        return self._written

    def __repr__(self) -> str:
        return f"Plan({', '.join(f'{name}={self.totals[name]}' for name in _COUNTS)})"

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each stop, and then for each order that is left out, with the orders' own columns.

        Ids are text. `arrive` and `depart` are datetimes in the plan's own offset from UTC.
        """
        import pandas

        text = dict.fromkeys(["vehicle", "id"], "string")
        rows = pandas.read_csv(io.BytesIO(self._written.write("csv")), dtype={**text, "order": "Int64"})
        for name in ["arrive", "depart"]:
            times = rows[name].dropna()
            if len(times) and isinstance(times.iloc[0], str):
                zone = pandas.Timestamp(times.iloc[0]).tz
                rows[name] = pandas.to_datetime(rows[name], utc=True).dt.tz_convert(zone)
        return rows

    def to_vroom(self) -> Json:
        """The solution of a problem in VROOM's format."""
        solution: Json = json.loads(self._written.write("vroom"))
        return solution
