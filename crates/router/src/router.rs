//! The questions that can be asked of a map.

use std::fmt;
use std::sync::Arc;

use route_graph::limits;
use route_profile::Traits;

use crate::engine::Engine;
use crate::{Error, ErrorKind, Map, Matrix, Options, Route, Stop, Totals, Waypoint, trip};

/// Preparing takes about as long as this many searches of the whole map, once the order is known.
const SEARCHES_PER_CUSTOMISATION: usize = 30;
const SEARCHES_PER_ORDER: usize = 60;

/// Finds routes on a [`Map`] under fixed [`Options`]. It may be used from many threads.
#[derive(Clone)]
pub struct Router(pub(crate) Arc<Engine>);

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Router").field(&self.0.map).field(&self.0.options).finish()
    }
}

impl Router {
    pub(crate) fn new(map: &Map, options: Options) -> Result<Self, Error> {
        if options.max_snap_m.is_nan() || options.max_snap_m < 0.0 {
            return Err(Error::usage("the snapping distance must be 0 metres or more"));
        }
        options.what_if.check()?;
        if map.0.index.get().is_none() {
            rayon::join(|| map.index(), || map.layer(options.profile));
        }
        let layer = map.layer(options.profile).clone();
        Ok(Self(Arc::new(Engine::new(map.clone(), layer, options))))
    }

    /// The best legal route from the first place, through the others, to the last.
    pub fn route(&self, places: &[impl Into<Waypoint> + Copy]) -> Result<Route, Error> {
        if !(2..=limits::MAX_WAYPOINTS).contains(&places.len()) {
            let (most, given) = (limits::MAX_WAYPOINTS, places.len());
            return Err(Error::usage(format_args!("a route has 2 to {most} places, not {given}")));
        }
        trip::route(&self.0, &waypoints(places))
    }

    /// The figures of the route between two places, sooner than [`Router::route`] gives them.
    pub fn measure(
        &self,
        from: impl Into<Waypoint>,
        to: impl Into<Waypoint>,
    ) -> Result<Totals, ErrorKind> {
        self.0.measure(from.into(), to.into(), &mut [false; 2]).map(|weight| self.0.totals(weight))
    }

    /// Snaps `destinations`, ready to give the figures from any source to all of them.
    pub fn matrix(&self, destinations: &[impl Into<Waypoint> + Copy]) -> Matrix {
        Matrix::new(self.0.clone(), &waypoints(destinations))
    }

    /// The nearest points on up to `count` usable roads, nearest first.
    pub fn nearest(&self, place: impl Into<Waypoint>, count: usize) -> Vec<Stop> {
        let usable = |road| count > 0 && self.0.may_stop_on(road);
        let snaps = self.0.snaps(place.into(), count, Traits::default(), usable);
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
        let ordering = if self.0.layer.order.get().is_none() { SEARCHES_PER_ORDER } else { 0 };
        if searches >= SEARCHES_PER_CUSTOMISATION + ordering {
            self.0.prepare();
        }
    }

    /// The ids in the what-if that are no road of the map, in ascending order.
    pub fn unknown_ways(&self) -> &[i64] {
        &self.0.scenario.unknown_ways
    }

    /// What the user should know: the areas of the what-if that touch no road.
    pub fn notices(&self) -> Vec<String> {
        let areas = &self.0.options.what_if.areas;
        let notice = |&index: &usize| {
            let number = if areas.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            let hint = match areas[index].swapped().roads(&self.0.map).is_empty() {
                true => "",
                false => "; its positions look swapped: GeoJSON has [longitude, latitude]",
            };
            format!("avoid area{number} touches no road of this map, so it changes nothing{hint}")
        };
        self.0.scenario.idle_areas.iter().map(notice).collect()
    }
}

fn waypoints(places: &[impl Into<Waypoint> + Copy]) -> Vec<Waypoint> {
    places.iter().map(|&place| place.into()).collect()
}
