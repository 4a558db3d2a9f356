"""Places whose parts have names are read by those names, never by position."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from .errors import UsageError


def named_parts(value: Any) -> dict[str, Any] | None:
    """The named parts of a row, or the columns of a table that is not pandas's."""
    if isinstance(value, Mapping):
        return {str(label): part for label, part in value.items()}
    if isinstance(value, tuple):
        return value._asdict() if hasattr(value, "_asdict") else None
    if hasattr(value, "iloc"):
        # A Series is a row only if it has words for labels, and is no table itself.
        is_row = value.ndim == 1 and not hasattr(value, "to_crs") and value.index.inferred_type == "string"
        return value.to_dict() if is_row and value.index.is_unique else None
    # NumPy's records, Arrow's tables and Polars's frames.
    labels = getattr(getattr(value, "dtype", None), "names", None)
    labels = labels or getattr(value, "column_names", None) or getattr(value, "columns", None)
    return None if labels is None else {str(label): value[label] for label in labels}


def records(value: Any) -> list[dict[str, Any]] | None:
    """The rows of a list of dicts or named tuples, or of a table that is not pandas's."""
    if isinstance(value, list | tuple) and not hasattr(value, "_asdict"):
        rows = [row for row in map(named_parts, value) if row is not None]
        return rows if rows and len(rows) == len(value) else None
    columns = None if hasattr(value, "iloc") else named_parts(value)
    if not columns or any(np.ndim(column) != 1 for column in columns.values()):
        return None
    return [dict(zip(columns, row, strict=True)) for row in zip(*map(np.asarray, columns.values()), strict=True)]


def _columns(name: str, labels: list[str]) -> tuple[bool, list[int]]:
    try:
        return _core.place_columns(name, labels)
    except UsageError:
        if len(labels) != 2:
            raise
        # A pair such as `from_lon` and `from_lat` is known by the words in which the two differ.
        words = [re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", label) for label in labels]
        shared = set(words[0]) & set(words[1])
        return _core.place_columns(name, [" ".join(w for w in each if w not in shared) for each in words])


def resolved(name: str, value: Any) -> Any:
    """A value with named parts as coordinates, text or a geometry, or many of them. Any other as it is."""
    fields = named_parts(value)
    if fields is None:
        return value
    if "geometry" in fields:
        return fields["geometry"]
    is_sequence = isinstance(value, tuple) or hasattr(value, "iloc")
    try:
        has_addresses, columns = _columns(name, list(fields))
    except UsageError:
        if is_sequence:
            return value
        raise
    parts = [list(fields.values())[column] for column in columns]
    if is_sequence and not has_addresses and any(np.ndim(p) or hasattr(p, "geom_type") for p in parts):
        # It is a list of places, two of which happen to have ids such as `x` and `y`.
        return value
    if not has_addresses:
        return np.stack([np.asarray(part) for part in parts], axis=-1)
    labels = [list(fields)[column] for column in columns]
    if np.ndim(parts[0]) == 0:
        return addresses(labels, [parts])[0]
    return addresses(labels, zip(*(np.asarray(part) for part in parts), strict=True))


def addresses(labels: Any, rows: Any) -> list[str]:
    """Each row's address on one line, from just the columns that it is spread over."""
    return _core.join_addresses(
        [str(label) for label in labels], [[cell_text(part) for part in row] for row in rows]
    )


def cell_text(part: Any) -> str:
    """pandas makes floats of house numbers and postcodes in a column that has gaps, and NaN of the gaps."""
    text = f"{part:.15g}" if isinstance(part, float) else str(part)
    return "" if part is None or text in ("nan", "<NA>") else text
