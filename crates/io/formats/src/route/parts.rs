//! What the formats of a route share.

use crate::Extras;
use route_analysis::itinerary::Itinerary;
use route_directions::Words;
use route_directions::{Step, steps_in};
use route_engine::Route;

/// Another route between the same places.
#[derive(Clone, Copy)]
pub struct Alternative<'a> {
    pub route: &'a Itinerary,
    /// The road that sets it apart.
    pub name: Option<&'a str>,
}

/// The departure and the arrival in RFC 3339, each with the offset of its place.
pub fn times(route: &Route) -> Option<[String; 2]> {
    route.times().map(|times| times.each_ref().map(stamp))
}

pub(crate) fn stamp(time: &jiff::Zoned) -> String {
    time.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

/// Such as `2.4 km, 6 min by car`.
pub fn headline(route: &Route, extras: &Extras) -> String {
    let totals = route.totals();
    Words::from(extras).headline(totals.distance_m, totals.duration_s, route.engine.rules().name())
}

pub fn steps<'a>(route: &'a Route, extras: &Extras) -> impl Iterator<Item = Step<'a>> {
    route.legs.iter().flat_map(|leg| steps_in(leg, extras.language))
}
