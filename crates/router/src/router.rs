//! The questions that can be asked of a map.

use std::fmt;
use std::sync::Arc;

use route_analysis::reasons;
use route_engine::anchor::Failure;
use route_engine::request::Options;
use route_engine::{Engine, Stop, Totals, trip};
use route_graph::limits::MAX_WAYPOINTS;
use route_graph::{Cancel, Error, Point, Waypoint};
use route_input::place::Entry;

use crate::Notice;
use crate::map::Map;
use crate::place::{Place, entries};
use crate::route::Route;

/// Finds routes on a [`Map`] under fixed [`Options`]. It may be used from many threads.
#[derive(Clone)]
pub struct Router {
    pub(crate) engine: Arc<Engine>,
    pub(crate) map: Map,
    notices: Arc<[Notice]>,
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Router").field(&self.map).field(self.options()).finish()
    }
}

impl Map {
    /// A router on this map. Making one is cheap, apart from the first for each unprepared profile.
    pub fn router(&self, options: Options) -> Result<Router, Error> {
        options.check()?;
        self.boundary(|| {
            let map = crate::prepare::suited(&self.inner, &self.source, &options)?;
            let engine = Arc::new(Engine::on(&map, options));
            let mut notices = reasons::of_what_if(&engine);
            notices.extend(crate::prepare::lacked_signs(&engine));
            notices.extend(crate::live::notice(&engine));
            let notices = notices.into();
            Ok(Router { engine, map: self.clone(), notices })
        })
    }
}

impl Router {
    /// The most places that a route may have.
    pub const MAX_PLACES: usize = MAX_WAYPOINTS;
    /// The most other routes in one answer. More are seldom different enough.
    pub const MAX_ALTERNATIVES: usize = route_tours::MAX_ALTERNATIVES;

    /// This router, with all that it has prepared, but stopped by another flag.
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        Self { engine: Arc::new(self.engine.with_cancel(cancel)), ..self.clone() }
    }

    /// This router, whose long calls report as [`Map::with_progress`] describes.
    pub fn with_progress(&self, report: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { map: self.map.clone().with_progress(report), ..self.clone() }
    }

    /// The map that it was made from.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What it was made with.
    pub fn options(&self) -> &Options {
        &self.engine.options
    }

    /// Runs a public call, which does not start if it has been cancelled.
    pub(crate) fn call<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.map.boundary(|| {
            self.engine.checkpoint();
            work()
        })
    }

    /// The best legal route from the first place, through the others, to the last.
    pub fn route(&self, places: &[impl Clone + Into<Place>]) -> Result<Route, Error> {
        self.call(|| {
            let mut places = entries(places);
            let route = self.find_route(&mut places)?;
            Ok(Route::new(&self.map, route, places))
        })
    }

    /// Looks up any texts among the places.
    pub(crate) fn find_route(&self, places: &mut [Entry]) -> Result<route_engine::Route, Error> {
        if !(2..=MAX_WAYPOINTS).contains(&places.len()) {
            let given = places.len();
            return Err(Error::usage(format_args!(
                "a route has 2 to {MAX_WAYPOINTS} places, not {given}"
            )));
        }
        let waypoints = self.map.locate_entries(places)?;
        trip::route(&self.engine, &waypoints).map_err(|failure| self.error(&waypoints, &failure))
    }

    pub(crate) fn error(&self, places: &[Waypoint], failure: &Failure) -> Error {
        reasons::error(&self.engine_for(places), failure)
    }

    /// The engine whose time is local to a journey through these places.
    fn engine_for(&self, places: &[Waypoint]) -> Arc<Engine> {
        self.engine.scheduled([0, places.len() - 1].map(|end| Point::of(places[end].place)), None)
    }

    /// As [`Route::why_not`], but it also answers if there is no route through the places.
    pub fn why_not(
        &self,
        places: &[impl Clone + Into<Place>],
        way_id: i64,
    ) -> Result<String, Error> {
        self.call(|| {
            let mut places = entries(places);
            let waypoints = self.map.locate_entries(&mut places)?;
            let stuck = match self.find_route(&mut places) {
                Ok(route) => return Ok(reasons::why_not(&route, way_id).to_string()),
                Err(error) => error.place().ok_or(error)?.max(1),
            };
            let engine = self.engine_for(&waypoints);
            Ok(reasons::why_not_between(&engine, [waypoints[stuck - 1], waypoints[stuck]], way_id)
                .to_string())
        })
    }

    /// The figures of the route between two places, sooner than [`Router::route`] gives them.
    pub fn measure(
        &self,
        from: impl Into<Waypoint>,
        to: impl Into<Waypoint>,
    ) -> Result<Totals, Error> {
        self.call(|| {
            let (from, to) = (from.into(), to.into());
            let weight = self.engine.measure([from, to], None, &mut [false; 2]);
            weight.map(|weight| self.engine.totals(weight)).map_err(|kind| {
                let (what, from, to) = (kind.status().replace('_', " "), from.place, to.place);
                Error::new(kind, format_args!("from {from} to {to}: {what}"))
            })
        })
    }

    /// The nearest points on up to `count` usable roads, nearest first.
    pub fn nearest(&self, place: impl Into<Waypoint>, count: usize) -> Result<Vec<Stop>, Error> {
        self.call(|| {
            let snaps = self.engine.nearest_snaps(place.into(), count);
            Ok(snaps.iter().map(|snap| self.engine.stop(snap)).collect())
        })
    }

    /// The point on a road from which routes from this place start, unless it has to be moved.
    pub fn snap(&self, place: impl Into<Waypoint>) -> Result<Option<Stop>, Error> {
        self.call(|| Ok(self.engine.snap(place.into()).map(|snap| self.engine.stop(&snap))))
    }

    /// Builds the hierarchy in memory, if that repays itself over this many routes.
    ///
    /// It changes no answer. Without this call, routes build it once they have taken as long as it
    /// does. The map keeps it for all routers with the same weights.
    pub fn prepare(&self, routes: usize) -> Result<(), Error> {
        self.call(|| {
            self.engine.prepare(routes);
            Ok(())
        })
    }

    /// Whether its weights have their hierarchy, so that a route with no time is quick.
    pub fn is_prepared(&self) -> bool {
        self.engine.hierarchy().is_some()
    }

    /// Builds in memory what makes a route at any time of the week as quick as it can be. It does
    /// nothing on a map of a whole country, where that would take minutes.
    pub fn prepare_all_times(&self) -> Result<(), Error> {
        self.call(|| {
            self.engine.prepare_all_times();
            Ok(())
        })
    }

    /// The ids in the what-if that are no road of the map, in ascending order.
    pub fn unknown_ways(&self) -> &[i64] {
        &self.engine.scenario.unknown_ways
    }

    /// What the user should know: the parts of the what-if and of the live file that touch no road,
    /// and signed routes that the map lacks.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}
