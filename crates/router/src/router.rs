//! The questions that can be asked of a map.

use std::fmt;
use std::sync::Arc;

use route_engine::anchor::Failure;
use route_engine::request::Options;
use route_engine::{Engine, Stop, Totals, trip};
use route_graph::limits;
use route_graph::{Cancel, Error, ErrorKind, Waypoint};

use crate::map::Map;
use crate::matrix::Matrix;
use crate::route::{Route, words};

/// Finds routes on a [`Map`] under fixed [`Options`]. It may be used from many threads.
#[derive(Clone)]
pub struct Router(#[doc(hidden)] pub Arc<Engine>);

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Router").field(&self.0.map).field(&self.0.options).finish()
    }
}

impl Map {
    /// A router on this map. Making one is cheap, apart from the first for each unprepared profile.
    pub fn router(&self, options: Options) -> Result<Router, Error> {
        options.check()?;
        Cancel::catch(|| {
            let map = crate::prepare::suited(&self.0, &options)?;
            Ok(Router(Arc::new(Engine::on(&map, options))))
        })?
    }
}

impl Router {
    /// The most places that a route may have.
    pub const MAX_PLACES: usize = limits::MAX_WAYPOINTS;

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// This router, with all that it has prepared, but stopped by another flag.
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        Self(Arc::new(self.0.with_cancel(cancel)))
    }

    /// The best legal route from the first place, through the others, to the last.
    pub fn route(&self, places: &[impl Into<Waypoint> + Copy]) -> Result<Route, Error> {
        if !(2..=limits::MAX_WAYPOINTS).contains(&places.len()) {
            let (most, given) = (limits::MAX_WAYPOINTS, places.len());
            return Err(Error::usage(format_args!("a route has 2 to {most} places, not {given}")));
        }
        self.0.check_departure()?;
        let find = || trip::route(&self.0, &waypoints(places));
        Cancel::catch(|| find().map_err(|failure| self.error(places[0].into(), &failure)))?
            .map(Route)
    }

    fn error(&self, start: Waypoint, failure: &Failure) -> Error {
        route_analysis::reasons::error(&self.0.starting(start.place.0, None), failure)
    }

    /// As [`Route::why_not`], but it also answers if there is no route through the places.
    pub fn why_not(
        &self,
        places: &[impl Into<Waypoint> + Copy],
        way_id: i64,
    ) -> Result<String, Error> {
        let stuck = match self.route(places) {
            Ok(route) => return Ok(route.why_not(way_id)),
            Err(error) => error.place().ok_or(error)?.max(1),
        };
        let engine = self.0.starting(places[0].into().place.0, None);
        let ends = [places[stuck - 1].into(), places[stuck].into()];
        Cancel::catch(|| {
            route_analysis::reasons::why_not_between(&engine, ends, way_id).to_string()
        })
    }

    /// The figures of the route between two places, sooner than [`Router::route`] gives them.
    pub fn measure(
        &self,
        from: impl Into<Waypoint>,
        to: impl Into<Waypoint>,
    ) -> Result<Totals, ErrorKind> {
        self.0.check_departure().map_err(|error| error.kind())?;
        let (from, to) = (from.into(), to.into());
        let measure = || self.0.starting(from.place.0, None).measure(from, to, &mut [false; 2]);
        Cancel::catch(measure).map_err(|error| error.kind())?.map(|weight| self.0.totals(weight))
    }

    /// Snaps `destinations`, ready to give the figures from any source to all of them.
    pub fn matrix(&self, destinations: &[impl Into<Waypoint> + Copy]) -> Matrix {
        Matrix::new(&self.0, &waypoints(destinations))
    }

    /// The nearest points on up to `count` usable roads, nearest first.
    pub fn nearest(&self, place: impl Into<Waypoint>, count: usize) -> Vec<Stop> {
        let snaps = self.0.nearest_snaps(place.into(), count);
        snaps.iter().map(|snap| self.0.stop(snap)).collect()
    }

    /// The point on a road from which routes from this place start, unless it has to be moved.
    pub fn snap(&self, place: impl Into<Waypoint>) -> Option<Stop> {
        self.0.snap(place.into()).map(|snap| self.0.stop(&snap))
    }

    /// Builds the hierarchy in memory, if that repays itself over this many routes or matrix rows.
    ///
    /// Without a what-if the map keeps it, for all of its routers.
    pub fn prepare(&self, searches: usize) {
        // A hierarchy that was cancelled is only missing.
        let _ = Cancel::catch(|| self.0.prepare(searches));
    }

    /// The ids in the what-if that are no road of the map, in ascending order.
    pub fn unknown_ways(&self) -> &[i64] {
        &self.0.scenario.unknown_ways
    }

    /// [`Router::notices`], after a notice for each of up to `most` unknown ways.
    pub fn what_if_notices(&self, most: usize) -> Vec<String> {
        words(&route_analysis::reasons::of_what_if(&self.0, most))
    }

    /// What the user should know: the areas of the what-if that touch no road.
    pub fn notices(&self) -> Vec<String> {
        words(&route_analysis::reasons::of_what_if(&self.0, 0))
    }
}

pub(crate) fn waypoints(places: &[impl Into<Waypoint> + Copy]) -> Vec<Waypoint> {
    places.iter().map(|&place| place.into()).collect()
}
