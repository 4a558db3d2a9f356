"""Exact offline routes, matrices and isochrones on OpenStreetMap extracts.

    import route_router

    city = route_router.Map()  # the built-in sample; or Map("milan.route"), or an extract
    bike = city.router(profile="bike")
    trip = bike.route((60.1675, 24.9380), (60.1755, 24.9500))
    print(trip.distance_m, trip.duration_s)

A place is ``(lat, lon)``, a name or address, or a Shapely point. Many places are an ``(n, 2)``
array, a list of places, a DataFrame, a GeoSeries, the path of CSV, a workbook or GeoJSON, or the map's
own places, as in ``"osm:amenity=pharmacy"``.
"""

from . import _core
from ._features import Features, Loads, MapPlaces, Match
from ._map import Map, profile
from ._options import Options
from ._plans import Plan
from ._router import Router
from ._routes import Route, Trip
from ._tables import Batch, Matrix, Nearest
from .errors import (
    AmbiguousError,
    Error,
    FileError,
    NoRoadNearbyError,
    NoRouteError,
    NotFoundError,
    RouteWarning,
    UsageError,
)

__version__ = _core.VERSION
__all__ = [
    "AmbiguousError",
    "Batch",
    "Error",
    "Features",
    "FileError",
    "Loads",
    "Map",
    "MapPlaces",
    "Match",
    "Matrix",
    "Nearest",
    "NoRoadNearbyError",
    "NoRouteError",
    "NotFoundError",
    "Options",
    "Plan",
    "Route",
    "RouteWarning",
    "Router",
    "Trip",
    "UsageError",
    "profile",
]
