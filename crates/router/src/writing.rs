//! A route with its alternatives, in any format.

use std::io::{self, Write};
use std::iter::once;

use route_formats::Extras;
use route_formats::route::{self as formats, Alternative};
use route_graph::{Cancel, Error};
use route_viewer::Page;

use crate::route::Route;
use crate::tours::Choice;

/// A format of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteFormat {
    /// As [`Route::write_geojson`], with a LineString for each alternative after the Points.
    #[default]
    Geojson,
    /// As [`Route::write_text`].
    Text,
    /// As [`Route::write_gpx`], with a track for each alternative.
    Gpx,
    /// As [`Route::write_html`].
    Html,
    /// As [`Route::write_csv`]. It holds no alternatives.
    Csv,
    /// As [`Route::write_svg`]. It holds no alternatives.
    Svg,
}

impl Route {
    /// Writes the route and its alternatives. Damage to the map, or alternatives in a format that
    /// cannot hold them, is an I/O error that wraps an [`Error`].
    pub fn write(
        &self,
        format: RouteFormat,
        alternatives: &[Choice],
        out: impl Write,
        extras: &Extras,
    ) -> io::Result<()> {
        let others =
            alternatives.iter().map(|c| Alternative { route: &c.route.0, name: c.name.as_deref() });
        let (route, others) = (&self.0, Vec::from_iter(others));
        let write = || match format {
            RouteFormat::Geojson => formats::write_geojson(route, &others, out, extras),
            RouteFormat::Text => formats::write_text(route, &others, out, extras),
            RouteFormat::Gpx => formats::write_gpx(route, &others, out, extras),
            RouteFormat::Html => {
                let others = others.iter().map(|other| (other.name, other.route));
                crate::html::write_page(
                    &Page::of_routes(&Vec::from_iter(once((None, route)).chain(others)), extras),
                    out,
                )
            }
            RouteFormat::Csv | RouteFormat::Svg if !others.is_empty() => {
                Err(io::Error::other(Error::usage("CSV and SVG have no place for alternatives")))
            }
            RouteFormat::Csv => self.write_csv(out),
            RouteFormat::Svg => self.write_svg(out),
        };
        Cancel::catch(write).map_err(io::Error::other)?
    }
}
