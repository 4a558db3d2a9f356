"""The questions that can be asked of a map."""

import datetime
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _files, _options, _places, _plans, _traces, _trips
from ._features import Features, Loads, MapPlaces, Match, Matching
from ._opened import OpenMap, Recipe, once
from ._plans import Plan
from ._reading import Reading, Tables
from ._routes import Route, Trip
from ._tables import Batch, Matrix, Nearest
from ._types import Floats, Json, Path, Place, Places, Progress, Records
from .errors import UsageError, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Router:
    """Answers questions on a map under fixed options. `Map.router` makes one.

    Threads may share it. Long calls use every core, leave the interpreter free, and stop on Ctrl-C.
    Their `progress` is called now and then with a stage's name, how much is done, and of how much.
    """

    def __init__(self, map: OpenMap, keywords: _options.Keywords, threads: int = 0) -> None:
        if threads < 0:
            raise UsageError(f"threads: expected 1 or more, not {threads}")
        self._map, self._keywords, self._threads = map, keywords, threads
        self._files = {
            value: _files.Opened(value) for name, value in keywords if _options.is_file(name, value)
        }
        self._core = map.core.router(json.dumps(keywords), threads)
        #: What the command line would say of these options, such as that a closed way is no road.
        self.notices = self._core.notices()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r:.60}" for name, value in self._keywords)
        return f"Router({self._map!r}{options})"

    def __reduce__(self) -> tuple[Any, ...]:
        return from_recipe, (self._recipe(),)

    def _recipe(self) -> "RouterRecipe":
        files = tuple(file.pin() for file in self._files.values())
        return RouterRecipe(self._map.recipe(), json.dumps(self._keywords), files, self._threads)

    def _warn(self, notices: list[str]) -> None:
        """Those of the router's own options were warnings when it was made."""
        warn(notice for notice in notices if notice not in self.notices)

    def but(self, *, threads: int | None = None, **options: "Unpack[_options.Options]") -> "Router":
        """This router with some options changed. None takes one away."""
        kept = [(name, value) for name, value in self._keywords if name not in options]
        router = Router(self._map, kept + _options.plain(options), threads or self._threads)
        self._warn(router.notices)
        return router

    def prepare(self) -> None:
        """Makes single routes fast on a map or under a what-if that is not prepared. Tables need no call."""
        self._core.prepare()

    def route(self, *places: Place | Places, **options: "Unpack[_options.Options]") -> Route:
        """The best route from the first place, through the others, to the last.

        `options` change the router's for this call: `alternatives=2`, `depart=...`, `language="de"`.
        It raises `NoRouteError` with the cause if there is none.
        """
        if len(places) == 1 and not _places.is_one(listed := self._listed(places[0])):
            core = _places.many("places", listed).core
        else:
            core = _places.each("places", places)
        best, *others = (self.but(**options) if options else self)._core.route(core)
        warn(best.doubts())
        return Route(best, others)

    def loop(
        self,
        place: Place,
        km: float | None = None,
        *,
        minutes: float | None = None,
        heading: float | str | None = None,
        seed: int = 0,
        **options: "Unpack[_options.Options]",
    ) -> Route:
        """A round route of some `km` or `minutes` from a place, on the best roads of the router's profile.

        It lies towards `heading`, which is in degrees or such as `"NE"`. Another `seed` gives another loop,
        and `alternatives=2` several. It warns of a poor one, and raises `NoRouteError` if there is none.
        """
        lengths = [(figure, in_km) for figure, in_km in ((km, True), (minutes, False)) if figure is not None]
        if len(lengths) != 1:
            raise UsageError("give either km or minutes")
        if not 0 <= seed < 2**64:
            raise UsageError(f"seed: expected a whole number of 0 or more, not {seed}")
        core = (self.but(**options) if options else self)._core
        towards = None if heading is None else str(heading)
        best, *others = core.loops(_places.each("place", (place,)), lengths[0], towards, seed)
        warn(best.doubts())
        return Route(best, others)

    def batch(
        self,
        starts: Places,
        goals: Places | None = None,
        *,
        depart: ArrayLike | None = None,
        arrive: ArrayLike | None = None,
        details: bool = False,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Batch:
        """The figures from each start to its own goal.

        `starts` may be a DataFrame with the columns that `route batch` reads, and then `depart` or
        `arrive` may name one. Otherwise it has a time for each trip. A trip with no route gets a status.
        """
        with Tables(reading) as reader:
            trips = _trips.Trips(self._listed(starts), self._listed(goals), depart, arrive, None, reader)
        rows = self._batch(trips, details, progress, checks=True)
        self._warn(rows.notices)
        return rows

    def _batch(self, trips: _trips.Trips, details: bool, progress: Progress, checks: bool) -> Batch:
        trips.ends = [self._core.locate(end) or end for end in trips.ends]
        table = self._core.batch(trips.core, details, progress)
        return Batch(_checked(table) if checks else table, trips.frame, trips.ends)

    def matrix(
        self,
        sources: Places,
        destinations: Places | None = None,
        *,
        details: bool = False,
        id_column: str | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Matrix:
        """The figures from each source to each destination. By default the sources are both."""
        start, end = self._ends(sources, destinations, id_column, reading)
        table = _checked(self._core.table((start.core, end.core), None, details, progress))
        self._warn(table[1])
        return Matrix(table, len(end), start, end)

    def nearest(
        self,
        sources: Places,
        destinations: Places,
        count: int = 1,
        *,
        details: bool = False,
        id_column: str | None = None,
        weight_column: str | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Nearest:
        """Each source's `count` quickest destinations, or its nearest under `optimize="distance"`.

        `weight_column` names the sources' column that says how much each counts in the shares.
        """
        start, end = self._ends(sources, destinations, id_column, reading, weight_column)
        weights = _weights(sources, start, weight_column)
        table = _checked(self._core.table((start.core, end.core), max(count, 0), details, progress))
        self._warn(table[1])

        def document() -> _core.Document:
            named = (weight_column, weights.tolist()) if weight_column else None
            return self._core.coverage(
                (start.named("sources"), end.named("destinations")), count, details, named
            )

        return Nearest(table, count, [start, end], weights, document)

    def _listed(self, value: Any, id_column: str | None = None, tag: str | None = None) -> Any:
        """The places of `osm:FILTER` or of `Map.places`, with a column for `tag`. Any other value as it is."""
        if isinstance(value, MapPlaces):
            return _places.Given.of_table(value._core.listed(value._filters, id_column, tag))
        if _places.is_filter(value):
            return _places.Given.of_table(self._map.core.listed([value], id_column, tag))
        return value

    def _ends(
        self, sources: Any, destinations: Any, id_column: str | None, reading: Reading, tag: str | None = None
    ) -> list[_places.Given]:
        given = [("sources", sources)] + ([] if destinations is None else [("destinations", destinations)])
        in_frame = any(id_column in getattr(places, "columns", ()) for _, places in given)
        # The map's places take their ids from a column that is meant for no DataFrame.
        given = [(name, self._listed(p, None if in_frame else id_column, tag)) for name, p in given]
        is_read = any(_places.is_file(p) or isinstance(p, _places.Given) for _, p in given)
        if id_column and not in_frame and not is_read:
            raise UsageError(f"id_column: no column is named {id_column!r}")
        with Tables(reading) as reader:
            lists = [_places.many(name, places, id_column, reader) for name, places in given]
        lists = [replace(places, core=self._core.locate(places.core) or places.core) for places in lists]
        return [lists[0], lists[-1]]

    def isochrone(
        self,
        place: Place | Places,
        minutes: float | Sequence[float] | None = None,
        *,
        km: float | Sequence[float] | None = None,
        reverse: bool = False,
        each: bool = False,
        id_column: str | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Features:
        """The area within each of `minutes` or `km` of a place, or of any of many, largest first.

        With `reverse`, routes end there. With `each`, every place has its own areas, with its `id`.
        """
        if (minutes is None) == (km is None):
            raise UsageError("give either minutes or km")
        limits = _places.numbers("limits", minutes if km is None else km).ravel().tolist()
        bands = (limits, km is not None, reverse)
        place = place if each else self._listed(place)
        if not each:
            is_one = _places.is_one(place)
            with Tables(reading) as reader:
                places = (
                    _places.each("place", (place,))
                    if is_one
                    else _places.many("places", place, None, reader).core
                )
            areas = self._core.isochrone(places, is_one, bands)
        else:
            areas = self._core.isochrones(
                self._ends(place, None, id_column, reading)[0].named("places"), bands, progress
            )
        self._warn(areas.notices)
        return Features(areas)

    def loads(
        self,
        starts: Places,
        goals: Places | None = None,
        weights: ArrayLike | None = None,
        *,
        depart: ArrayLike | None = None,
        arrive: ArrayLike | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Loads:
        """How many trips use each way in each direction; under a what-if, before it too.

        The trips are given as to `batch`. `weights` says how much each counts, or names a column.
        """
        with Tables(reading) as reader:
            trips = _trips.Trips(self._listed(starts), self._listed(goals), depart, arrive, weights, reader)
        loads = Loads(*self._core.loads(trips.core, progress))
        self._warn(loads.notices)
        return loads

    def trip(
        self,
        stops: Places,
        end: Literal["start", "last", "any"] = "start",
        *,
        id_column: str | None = None,
        **reading: "Unpack[Reading]",
    ) -> Trip:
        """The route from the first stop through all the others in the best order, and on to `end`."""
        given = self._ends(stops, None, id_column, reading)[0]
        core, order, left_out = self._core.trip(given.named("stops"), end)
        trip = Trip(core, order, dict(left_out), given.ids)
        self._warn(trip.notices)
        return trip

    def plan(
        self,
        orders: Places | Records,
        vehicles: Places | Records | None = None,
        *,
        date: str | datetime.date | None = None,
        seconds: float | None = None,
        id_column: str | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Plan:
        """Shares orders among vehicles. Each is a table or a file with the columns of `route plan`.

        Without `vehicles`, `orders` is a problem in VROOM's format, as a dict or a JSON file.
        Without `seconds` the same input gives the same plan. Ctrl-C gives the best plan so far.
        """
        if vehicles is None and not (isinstance(orders, Mapping) or _places.is_file(orders)):
            raise UsageError("vehicles are missing; only a problem in VROOM's format holds its own")
        given = _plans.problem(orders) if vehicles is None else _plans.table("orders", orders)
        fleet = None if vehicles is None else _plans.table("vehicles", vehicles)
        day = date if date is None or isinstance(date, str) else date.strftime("%Y-%m-%d")
        with Tables(reading) as reader:
            plan = Plan(*self._core.plan((given, fleet, id_column, day, seconds, reader), progress))
        self._warn(plan.notices)
        return plan

    def match(
        self,
        points: Places,
        times: ArrayLike | None = None,
        *,
        noise_m: float | None = None,
        max_gap_s: float | None = None,
        split_stops: float | None = None,
        details: bool = False,
        id_column: str | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Match:
        """GPS fixes onto the roads. `times` are seconds or datetimes, one for each fix.

        `points` may also be a DataFrame or a file that holds many traces, as `route match` reads them.
        A DataFrame's index may hold the traces' ids and times, and `times` may name a column.
        A stay of `split_stops` seconds ends one trip and starts the next. `details` adds each stretch's
        time, speed, limit and kind of road.
        """
        options = (noise_m, max_gap_s, split_stops, details)
        with Tables(reading) as reader:
            traces = (_traces.source(points, times, id_column), id_column, reader)
            match = Match(Matching(lambda format: self._core.match_traces(traces, options, format, progress)))
        self._warn(match.notices)
        return match

    def learn(
        self,
        traces: Places | Sequence[Path],
        path: Path,
        *,
        noise_m: float | None = None,
        max_gap_s: float | None = None,
        id_column: str | None = None,
        progress: Progress = None,
        **reading: "Unpack[Reading]",
    ) -> Json:
        """Learns speeds from files or DataFrames of traces, and saves them for `traffic=path`.

        It returns the coverage, the errors on traces that were held out, and `notices`.
        """
        each = traces if isinstance(traces, list | tuple) else [traces]
        sources = [_traces.source(one, None, id_column) for one in each]
        with Tables(reading) as reader:
            speeds, report = self._core.learn((sources, id_column, reader), (noise_m, max_gap_s), progress)
        _core.replace(os.fspath(path), speeds)
        summary = dict(json.loads(report))
        self._warn(summary["notices"])
        return summary

    def check(self) -> Features:
        """The map's faults that harm this router, as points: `kind`, `osm_type`, `osm_id`, `message`."""
        return Features(self._core.check())


@dataclass(frozen=True)
class RouterRecipe:
    """All that another process needs to make the same router."""

    map: Recipe
    keywords: str
    files: tuple[_files.Pinned, ...]
    threads: int


def from_recipe(recipe: RouterRecipe) -> Router:
    """This process's router for a recipe. It fails if a file here is not the one that was meant."""
    map, paths = recipe.map.open(), {file.path: file.find() for file in recipe.files}

    def make() -> Router:
        keywords = json.loads(recipe.keywords)
        here = [(name, paths[value] if _options.is_file(name, value) else value) for name, value in keywords]
        return Router(map, here, recipe.threads)

    return once(recipe, make)


def _weights(sources: Any, given: _places.Given, column: str | None) -> Floats:
    if column is None:
        return np.ones(len(given))
    if not _places.is_frame(sources):
        return np.array(given.core.weights(column))
    weights = _places.numbers(column, _trips.column(sources, "weight_column", column))
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise UsageError(f"{column}: expected a weight of 0 or more for each source")
    return weights


def _checked(table: Any) -> Any:
    """Refuses a result that has no route at all because its axes were swapped."""
    columns, notices, looks_swapped = table
    if looks_swapped and np.isnan(columns["duration_s"]).all():
        raise UsageError("\n".join([*notices, "a place is (lat, lon); for an array, try places[:, ::-1]"]))
    return table
