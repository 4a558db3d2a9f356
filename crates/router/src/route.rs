//! A route that was found.

use std::fmt;
use std::hint::black_box;

use bytemuck::TransparentWrapper;
use route_analysis::details::{self, Segment};
use route_analysis::itinerary::Itinerary;
use route_analysis::makeup;
use route_directions::{Language, Passage, Step};
use route_engine::leg::TrackPoint;
use route_engine::request::{Options, Traffic};
use route_engine::search::Stats;
use route_engine::{Stop, Totals};
use route_formats::route as formats;
use route_graph::{Error, LatLon};
use route_input::place::Entry;
use route_profile::Profile;

use crate::Notice;
use crate::map::Map;
use crate::place::Place;

/// The best legal route through some places, with what it was asked with and its notices.
pub struct Route {
    pub(crate) inner: Itinerary,
    pub(crate) map: Map,
}

/// The part of a route between two consecutive places.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Leg(pub(crate) route_engine::Leg);

impl Route {
    /// Call it within `Map::boundary`, since it may unwind at a damaged file.
    pub(crate) fn new(map: &Map, route: route_engine::Route, places: Vec<Entry>) -> Self {
        let route = Self { inner: Itinerary::new(route, places), map: map.clone() };
        if map.may_be_damaged() {
            route.read_everything();
        }
        route
    }

    /// Reads every block of a prepared file that the methods with no `Result` will need.
    fn read_everything(&self) {
        black_box((
            self.stops(),
            self.ways(),
            self.segments(),
            self.toll_m(),
            self.surfaces(),
            self.climb(),
            self.heights(),
        ));
        for leg in self.legs() {
            black_box((leg.line(), leg.track(), leg.roads(), leg.passages()));
            Language::all().for_each(|language| drop(black_box(leg.steps_in(language))));
        }
    }

    /// The places as they were given, from the start to the goal.
    pub fn places(&self) -> &[Place] {
        Place::wrap_slice(&self.inner.places)
    }

    /// The options of the router that found it.
    pub fn options(&self) -> &Options {
        &self.inner.engine.options
    }

    /// The figures of the whole route.
    pub fn totals(&self) -> Totals {
        self.inner.totals()
    }

    /// The profile that it was found for.
    pub fn profile(&self) -> Profile {
        self.inner.profile()
    }

    /// The travel times that it holds.
    pub fn traffic(&self) -> Traffic {
        self.inner.engine.traffic()
    }

    /// When it leaves and when it arrives, if it was given a time for either. Each is local to its
    /// place, in RFC 3339: `2026-07-01T08:30:00+02:00`.
    pub fn times(&self) -> Option<[String; 2]> {
        formats::times(&self.inner)
    }

    /// The parts between consecutive places.
    pub fn legs(&self) -> &[Leg] {
        Leg::wrap_slice(self.inner.legs())
    }

    /// The places, as snapped, from the start to the goal.
    pub fn stops(&self) -> Vec<Stop> {
        self.inner.stops()
    }

    /// Every shape point from the start to the goal: two equal ones if those coincide.
    pub fn line(&self) -> Vec<LatLon> {
        self.inner.line()
    }

    /// The OpenStreetMap ids of the ways travelled, in order.
    pub fn ways(&self) -> Vec<i64> {
        self.inner.ways()
    }

    /// The part of it on each way, in order.
    pub fn segments(&self) -> Vec<Segment<'_>> {
        details::segments(&self.inner)
    }

    /// How many metres of it are on ferries and shuttle trains.
    pub fn ferry_m(&self) -> f64 {
        details::ferry_m(&self.inner)
    }

    /// How many metres of it are on toll roads.
    pub fn toll_m(&self) -> f64 {
        details::toll_m(&self.inner)
    }

    /// The metres on each surface, the most first. A surface has its name in OpenStreetMap, such as
    /// `asphalt` or `gravel`, or else is `unknown`, `ferry` or `shuttle_train`.
    pub fn surfaces(&self) -> Vec<(&str, f64)> {
        makeup::surfaces(&self.inner)
    }

    /// The metres on each kind of road, such as `cycleway` or `ferry`, the most first.
    pub fn road_classes(&self) -> Vec<(&str, f64)> {
        makeup::road_classes(&self.inner)
    }

    /// The metres on the signed routes that its profile follows, unless the map was prepared by a
    /// release that did not read those.
    pub fn signed_m(&self) -> Option<f64> {
        makeup::signed_m(&self.inner)
    }

    /// The work that the search did.
    pub fn stats(&self) -> &Stats {
        self.inner.stats()
    }

    /// What the traveller should know: places that were moved to make the route possible, and
    /// roads on it that are restricted or sometimes closed.
    pub fn notices(&self) -> &[Notice] {
        &self.inner.notices
    }

    /// Names the rule that forbids the way with this OpenStreetMap id, or says how much longer
    /// the best route through it is.
    pub fn why_not(&self, way_id: i64) -> Result<String, Error> {
        self.map.boundary(|| Ok(route_analysis::reasons::why_not(&self.inner, way_id).to_string()))
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.route.fmt(f)
    }
}

impl Leg {
    /// Consecutive legs of a route as one, for directions that pass their via points in silence.
    /// There is one more for each via at which the route turns round in mid-road.
    pub fn merged(legs: &[Self]) -> Vec<Self> {
        route_engine::Leg::merged(Self::peel_slice(legs)).into_iter().map(Self).collect()
    }

    /// The leg's figures.
    pub fn totals(&self) -> Totals {
        self.0.totals()
    }

    /// Every shape point, from the snapped start to the snapped end. There are at least two.
    pub fn line(&self) -> Vec<LatLon> {
        self.0.line()
    }

    /// The points of [`Leg::line`], with their nodes and the figures between them.
    pub fn track(&self) -> Vec<TrackPoint> {
        self.0.track()
    }

    /// Its roads from junction to junction, each with its speed limit and its tags.
    pub fn roads(&self) -> Vec<crate::RoadPart<'_>> {
        route_analysis::road_parts::of(&self.0)
    }

    /// The directions, from a departure to an arrival.
    pub fn steps(&self) -> Vec<Step<'_>> {
        route_directions::steps(&self.0)
    }

    /// Every junction on the way at which three or more roads meet, or the kind of road changes.
    pub fn passages(&self) -> Vec<Passage> {
        route_directions::passages(&self.0)
    }

    /// The directions in a language, with the roads' names in it where they are mapped.
    pub fn steps_in(&self, language: Language) -> Vec<Step<'_>> {
        route_directions::steps_in(&self.0, language)
    }
}
