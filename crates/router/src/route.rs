//! A route that was found.

use std::fmt;
use std::io::{self, Write};

use bytemuck::TransparentWrapper;
use route_analysis::details::{self, Segment};
use route_analysis::reasons::Notice;
use route_directions::Language;
use route_directions::{Passage, Step};
use route_engine::leg::TrackPoint;
use route_engine::request::Traffic;
use route_engine::search::Stats;
use route_engine::{Stop, Totals};
use route_formats::Extras;
use route_formats::route as formats;
use route_graph::{Cancel, LatLon};
use route_profile::Profile;
use serde_json::Value;

/// The best legal route through some places.
pub struct Route(#[doc(hidden)] pub route_engine::Route);

/// The part of a route between two consecutive places.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Leg(#[doc(hidden)] pub route_engine::Leg);

impl Route {
    /// The figures of the whole route.
    pub fn totals(&self) -> Totals {
        self.0.totals()
    }

    /// The built-in profile that it was found for, or that its profile starts from.
    pub fn profile(&self) -> Profile {
        self.0.profile()
    }

    /// The travel times that it holds.
    pub fn traffic(&self) -> Traffic {
        self.0.engine.traffic()
    }

    /// When it leaves and when it arrives, if it was given a time to depart. Each is local to its
    /// place, in RFC 3339: `2026-07-01T08:30:00+02:00`.
    pub fn times(&self) -> Option<[String; 2]> {
        formats::times(&self.0)
    }

    /// The parts between consecutive places.
    pub fn legs(&self) -> &[Leg] {
        Leg::wrap_slice(self.0.legs())
    }

    /// The places, as snapped, from the start to the goal.
    pub fn stops(&self) -> Vec<Stop> {
        self.0.stops()
    }

    /// Every shape point from the start to the goal: two equal ones if those coincide.
    pub fn line(&self) -> Vec<LatLon> {
        self.0.line()
    }

    /// The OpenStreetMap ids of the ways travelled, in order.
    pub fn ways(&self) -> Vec<i64> {
        self.0.ways()
    }

    /// The part of it on each way, in order.
    pub fn segments(&self) -> Vec<Segment<'_>> {
        details::segments(&self.0)
    }

    /// How many metres of it are on ferries and shuttle trains.
    pub fn ferry_m(&self) -> f64 {
        details::ferry_m(&self.0)
    }

    /// How many metres of it are on toll roads.
    pub fn toll_m(&self) -> f64 {
        details::toll_m(&self.0)
    }

    /// The work that the search did.
    pub fn stats(&self) -> &Stats {
        self.0.stats()
    }

    /// What the traveller should know: places that were moved to make the route possible, and
    /// roads on it that are restricted or sometimes closed.
    pub fn notices(&self) -> Vec<String> {
        Cancel::catch(|| formats::notices(&self.0)).unwrap_or_else(|e| vec![e.to_string()])
    }

    /// Names the rule that forbids the way with this OpenStreetMap id, or says how much longer
    /// the best route through it is.
    pub fn why_not(&self, way_id: i64) -> String {
        Cancel::catch(|| route_analysis::reasons::why_not(&self.0, way_id).to_string())
            .unwrap_or_else(|e| e.to_string())
    }

    /// Writes a FeatureCollection: the LineString, then a Point for each place.
    pub fn write_geojson(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        formats::write_geojson(&self.0, &[], out, extras)
    }

    /// What [`Route::write_geojson`] writes.
    pub fn to_geojson(&self, extras: &Extras) -> Value {
        formats::to_geojson(&self.0, &[], extras)
    }

    /// Writes GPX 1.1: a waypoint for each place, the directions as a route if `extras` asks for
    /// steps, and the line as a track.
    pub fn write_gpx(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        formats::write_gpx(&self.0, &[], out, extras)
    }

    /// Writes the figures, the places, and the directions or else the roads, as plain text.
    pub fn write_text(&self, out: impl Write, extras: &Extras) -> io::Result<()> {
        formats::write_text(&self.0, &[], out, extras)
    }

    /// Writes an SVG picture of the roads around the route, those that the search settled, shaded
    /// by order, and the route. A search of the hierarchy has no roads to shade.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        crate::picture::write_svg(&self.0, out)
    }

    /// Writes the start, the goal and the figures as a batch of one row.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        route_formats::tables::write_csv(&self.0, out)
    }

    /// Writes a web page that shows the route and its directions over the map's own roads.
    ///
    /// The page is complete in itself and makes no request.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        crate::html::write_page(
            &route_viewer::Page::of_routes(&[(None, &self.0)], &Extras::default()),
            out,
        )
    }
}

pub(crate) fn words(notices: &[Notice]) -> Vec<String> {
    notices.iter().map(Notice::to_string).collect()
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Leg {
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
