//! The map viewer of the HTML format, in parts, for a program that serves a page of its own.
//!
//! Such a page loads [`STYLE`] and [`script`], draws a [`Map::backdrop`] for each [`Tile`] in sight,
//! and shows a [`View`] over them. The JSON of tiles and views is for the script of the same
//! release alone.

use std::io::{self, Write};

use route_graph::{Cancel, Error, LatLon, Waypoint};
use route_profile::Rules;
use route_viewer::Page;
pub use route_viewer::{STYLE, Tile, script};
use serde_json::Value;

use crate::{Choice, Extras, Fix, Isochrone, Map, Match, Router, Trip, html, prepare};

/// A result as the viewer shows it.
pub struct View(Page);

impl View {
    /// A route and its alternatives, the best first.
    pub fn of_routes(choices: &[Choice], extras: &Extras) -> Result<Self, Error> {
        let routes = choices.iter().map(|choice| (choice.name.as_deref(), &choice.route.0));
        Cancel::catch(|| Self(Page::of_routes(&Vec::from_iter(routes), extras)))
    }

    /// The trip through `stops`, which are named by their numbers from 1.
    pub fn of_trip(trip: &Trip, stops: &[Waypoint], extras: &Extras) -> Result<Self, Error> {
        let id = |index: usize| (index + 1).to_string();
        let ids: Vec<_> = trip.order.iter().copied().map(id).collect();
        let left_out: Vec<_> =
            trip.left_out.iter().map(|&(at, _)| (id(at), stops[at].place)).collect();
        Cancel::catch(|| Self(Page::of_trip(&trip.route.0, &ids, &left_out, extras)))
    }

    /// The areas of an isochrone.
    pub fn of_isochrone(isochrone: &Isochrone) -> Result<Self, Error> {
        Cancel::catch(|| Self(Page::of_isochrone(&isochrone.0)))
    }

    /// Traces, each with its id, its fixes and what `router` matched them to.
    pub fn of_matches(router: &Router, traces: &[(&str, &[Fix], &Match)]) -> Result<Self, Error> {
        let traces: Vec<_> =
            traces.iter().map(|&(id, fixes, found)| (id, fixes, &found.0)).collect();
        Cancel::catch(|| Self(Page::of_matches(&router.0, &traces)))
    }

    /// Adds to the notices that the result has itself.
    pub fn add_notice(&mut self, notice: impl ToString) {
        self.0.notice(notice);
    }

    /// What the viewer's script reads.
    pub fn to_json(&self) -> Vec<u8> {
        self.0.to_json()
    }

    /// Writes it as a web page that is complete in itself.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        html::write_page(&self.0, out)
    }
}

impl Map {
    /// The roads and the water in a tile, as the JSON that the viewer draws.
    pub fn backdrop(&self, tile: Tile) -> Result<String, Error> {
        // If the extract that has the water has gone, the roads are still worth drawing.
        Cancel::catch(|| tile.draw(&self.0, prepare::water(&self.0).ok().flatten()))
    }

    /// The west, south, east and north of the bulk of its roads, without a far-flung ferry or
    /// motorway. East is over 180 where they span the antimeridian.
    pub fn home(&self) -> Result<Option<[f64; 4]>, Error> {
        Cancel::catch(|| route_viewer::home(&self.0))
    }

    /// An OpenStreetMap way as a GeoJSON Feature with its `name`, if it is a road of the map.
    pub fn way(&self, way_id: i64) -> Result<Option<Value>, Error> {
        Cancel::catch(|| route_viewer::way(&self.0, way_id))
    }

    /// The ways to close so that a road is closed where the way `way_id` passes `place`: that way
    /// first, then its other carriageway and whatever else the profile could get past on.
    pub fn whole_road(
        &self,
        way_id: i64,
        place: LatLon,
        rules: &Rules,
    ) -> Result<Option<Vec<i64>>, Error> {
        Cancel::catch(|| route_viewer::whole_road(&self.0, way_id, place, rules.travel()))
    }
}
