//! What the formats of a route share.

use crate::Extras;
use route_directions::{Step, steps_in};
use route_engine::Route;

/// Another route between the same places.
#[derive(Clone, Copy)]
pub struct Alternative<'a> {
    pub route: &'a Route,
    /// The road that sets it apart.
    pub name: Option<&'a str>,
}

/// All that a user should know about a route, in words.
pub fn notices(route: &Route) -> Vec<String> {
    let beside = route_analysis::beside::route(route);
    let own = route_analysis::reasons::of_route(route).iter().map(ToString::to_string);
    own.chain(beside.iter().map(ToString::to_string)).collect()
}

/// The departure and the arrival in RFC 3339, each with the offset of its place.
pub fn times(route: &Route) -> Option<[String; 2]> {
    route.times().map(|times| times.map(|time| time.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()))
}

/// Such as `2.4 km, 6 min by car`.
pub fn headline(route: &Route, extras: &Extras) -> String {
    let totals = route.totals();
    extras.words().headline(totals.distance_m, totals.duration_s, route.engine.rules().name())
}

pub fn steps<'a>(route: &'a Route, extras: &Extras) -> impl Iterator<Item = Step<'a>> {
    route.legs.iter().flat_map(|leg| steps_in(leg, extras.language))
}
