//! The map viewer of the HTML format, in parts, for a program that serves a page of its own.
//!
//! Such a page loads [`STYLE`] and [`script`], draws a [`Map::backdrop`] for each [`Tile`] in sight,
//! and shows a [`View`] over them. The JSON of tiles and views is for the script of the same
//! release alone.

use std::io::Write;

use route_graph::{Error, LatLon};
use route_profile::Profile;
use route_viewer::Page;
pub use route_viewer::{STYLE, Tile, script};
use serde_json::Value;

use crate::{Choices, Extras, Format, Isochrone, Map, MatchOptions, Plan, Router, Traces, Trip};

/// A result as the viewer shows it.
pub struct View(Page, Map);

impl View {
    fn new(map: &Map, page: impl FnOnce() -> Page) -> Result<Self, Error> {
        map.boundary(|| Ok(Self(page(), map.clone())))
    }

    /// A route and its alternatives, the best first.
    pub fn of_routes(choices: &Choices, extras: &Extras) -> Result<Self, Error> {
        let routes = choices.iter().map(|choice| (choice.name.as_deref(), &choice.route.inner));
        Self::new(&choices[0].route.map, || Page::of_routes(&Vec::from_iter(routes), extras))
    }

    /// A trip, with each stop under its id.
    pub fn of_trip(trip: &Trip, extras: &Extras) -> Result<Self, Error> {
        Self::new(&trip.route.map, || Page::of_trip(&trip.sheet(), extras))
    }

    /// A plan on a map, with a colour for each vehicle.
    pub fn of_plan(plan: &Plan, extras: &Extras) -> Result<Self, Error> {
        Format::Html.check_among(plan.formats())?;
        let router = plan.router.as_ref().expect("a plan that has a page has a map");
        Self::new(&router.map, || Page::of_plan(&router.engine, &plan.timetable(), extras))
    }

    /// The areas of an isochrone.
    pub fn of_isochrone(isochrone: &Isochrone) -> Result<Self, Error> {
        Self::new(&isochrone.map, || Page::of_isochrone(&isochrone.inner))
    }

    /// Traces, and what `router` matches them to.
    pub fn of_traces(
        router: &Router,
        traces: Traces,
        options: &MatchOptions,
    ) -> Result<Self, Error> {
        router.call(|| Ok(Self(router.match_page(traces, options)?.0, router.map.clone())))
    }

    /// What the viewer's script reads.
    pub fn to_json(&self) -> Vec<u8> {
        self.0.to_json()
    }

    /// Writes it as a web page that is complete in itself.
    pub fn write_html(&self, out: impl Write) -> Result<(), Error> {
        self.1.boundary(|| self.1.write_page(&self.0, out))
    }
}

impl Map {
    /// Writes a page over this map's roads and water.
    pub(crate) fn write_page(&self, page: &Page, out: impl Write) -> Result<(), Error> {
        Ok(page.write_html(self.water(), out)?)
    }

    /// The roads and the water in a tile, as the JSON that the viewer draws.
    pub fn backdrop(&self, tile: Tile) -> Result<String, Error> {
        self.boundary(|| Ok(tile.draw(&self.inner, self.water())))
    }

    /// The west, south, east and north of the bulk of its roads, without a far-flung ferry or
    /// motorway. East is over 180 where they span the antimeridian.
    pub fn home(&self) -> Result<Option<[f64; 4]>, Error> {
        self.boundary(|| Ok(route_viewer::home(&self.inner)))
    }

    /// An OpenStreetMap way as a GeoJSON Feature with its `name`, if it is a road of the map.
    pub fn way(&self, way_id: i64) -> Result<Option<Value>, Error> {
        self.boundary(|| Ok(route_viewer::way(&self.inner, way_id)))
    }

    /// The ways to close so that a road is closed where the way `way_id` passes `place`: that way
    /// first, then its other carriageway and whatever else the profile could get past on.
    pub fn whole_road(
        &self,
        way_id: i64,
        place: LatLon,
        profile: Profile,
    ) -> Result<Option<Vec<i64>>, Error> {
        self.boundary(|| Ok(route_viewer::whole_road(&self.inner, way_id, place, profile.travel())))
    }
}
