//! A route, alone or with its alternatives, in any format.

use std::io::Write;
use std::iter::once;

use route_formats::route::{self as formats, Alternative};
use route_formats::{Extras, Format};
use route_graph::Error;
use route_viewer::Page;
use serde_json::Value;

use crate::alternatives::{Choice, Choices};
use crate::route::Route;

impl Route {
    /// The formats of [`Route::write`], the usual one first.
    pub const FORMATS: &[Format] = &[
        Format::Geojson,
        Format::Text,
        Format::Gpx,
        Format::Svg,
        Format::Html,
        Format::Csv,
        Format::Fit,
        Format::Tcx,
    ];

    /// Writes the route.
    ///
    /// | Format | Holds |
    /// |---|---|
    /// | GeoJSON | the LineString, and then a Point for each place |
    /// | text | the figures, the places, and the directions or else the roads |
    /// | GPX | a waypoint for each place, any directions as a route, and the line as a track |
    /// | SVG | the roads around it, and those that A* or Dijkstra settled, shaded by order |
    /// | HTML | the route and its directions |
    /// | CSV | the start, the goal and the figures, as a batch of one row |
    /// | FIT, TCX | a course: the line with its times and heights, and a cue for each step |
    pub fn write(&self, format: Format, out: impl Write, extras: &Extras) -> Result<(), Error> {
        write(self, &[], format, out, extras)
    }

    /// Its GeoJSON as a value.
    pub fn to_geojson(&self, extras: &Extras) -> Result<Value, Error> {
        self.map.boundary(|| Ok(formats::to_geojson(&self.inner, &[], extras)))
    }
}

impl Choices {
    /// As [`Route::write`], with the other routes after the best. Only GeoJSON, text, GPX and HTML have a
    /// place for them.
    pub fn write(&self, format: Format, out: impl Write, extras: &Extras) -> Result<(), Error> {
        write(&self[0].route, &self[1..], format, out, extras)
    }

    /// Their GeoJSON as a value.
    pub fn to_geojson(&self, extras: &Extras) -> Result<Value, Error> {
        self[0].route.map.boundary(|| {
            Ok(formats::to_geojson(&self[0].route.inner, &alternatives(&self[1..]), extras))
        })
    }
}

fn alternatives(choices: &[Choice]) -> Vec<Alternative<'_>> {
    choices
        .iter()
        .map(|other| Alternative { route: &other.route.inner, name: other.name.as_deref() })
        .collect()
}

fn write(
    best: &Route,
    others: &[Choice],
    format: Format,
    mut out: impl Write,
    extras: &Extras,
) -> Result<(), Error> {
    format.check_among(Route::FORMATS)?;
    let (route, others) = (&best.inner, &alternatives(others));
    best.map.boundary(|| {
        Ok(match format {
            Format::Text => formats::write_text(route, others, out, extras),
            Format::Gpx => formats::write_gpx(route, others, out, extras),
            Format::Html => {
                let others = others.iter().map(|other| (other.name, other.route));
                let all = Vec::from_iter(once((None, route)).chain(others));
                return best.map.write_page(&Page::of_routes(&all, extras), out);
            }
            Format::Csv | Format::Svg | Format::Fit | Format::Tcx if !others.is_empty() => {
                return Err(Error::usage("CSV, SVG, FIT and TCX have no place for alternatives"));
            }
            Format::Fit => formats::write_fit(route, out, extras),
            Format::Tcx => formats::write_tcx(route, out, extras),
            Format::Csv => {
                let is_rough = route.places.iter().any(|place| place.location.is_rough());
                route_formats::tables::write_csv(route, is_rough, out)
            }
            Format::Svg => crate::picture::write_svg(route, out),
            _ => writeln!(out, "{}", formats::to_geojson(route, others, extras)),
        }?)
    })
}
