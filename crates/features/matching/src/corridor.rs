//! Where the path between two distant key fixes is looked for.
//!
//! Nothing was seen of the way between them, so the best route is as good a guess as any, and the
//! hierarchy finds that without searching the map. Only round the two ends is every road tried.

use std::sync::Arc;

use route_engine::{Engine, trip};
use route_graph::{LocalPlane, Point, Waypoint};
use rustc_hash::FxHashSet;

use crate::keys::KeyFix;

/// Key fixes are distant from this far apart, which is two minutes on a motorway.
const DISTANT_M: f64 = 4000.0;
const ROUND_AN_END_M: f64 = 1500.0;

pub(crate) struct Corridor {
    roads: FxHashSet<u32>,
    ends: [LocalPlane; 2],
}

impl Corridor {
    /// `None` if the keys are near each other, or too far apart for the time between them.
    pub fn between(engine: &Arc<Engine>, from: &KeyFix, to: &KeyFix) -> Option<Self> {
        (DISTANT_M..=to.reach_m).contains(&to.straight_m).then(|| {
            let ends = [from.point, to.point];
            let then = to.interval.map(|[start, _]| Arc::new(engine.with_rules_at(start)));
            let route = trip::route(
                then.as_ref().unwrap_or(engine),
                &ends.map(|end| Waypoint::from(end.lat_lon())),
            );
            let roads = route.iter().flat_map(|route| route.roads()).map(|road| road.road());
            Self { roads: roads.collect(), ends: ends.map(LocalPlane::at) }
        })
    }

    /// Whether a path may go on from a road, which ends at `head`.
    pub fn holds(&self, road: u32, head: Point) -> bool {
        self.roads.contains(&road)
            || self.ends.iter().any(|end| end.distance_m(head) < ROUND_AN_END_M)
    }
}
