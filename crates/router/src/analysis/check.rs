//! The faults of a map that harm routing.

use std::io::Write;

use route_analysis::check::Fault;
use route_formats::Format;
use route_formats::analysis::check;
use route_graph::Error;

use super::pages;
use crate::router::Router;

/// The faults that a profile meets in a map.
pub struct Faults {
    all: Vec<Fault>,
    router: Router,
}

impl Router {
    /// Finds islands, one-way traps, near misses, broken restrictions and unreadable values.
    pub fn check(&self) -> Result<Faults, Error> {
        self.call(|| {
            Ok(Faults { all: route_analysis::check::faults(&self.engine), router: self.clone() })
        })
    }
}

impl Faults {
    /// The formats of [`Faults::write`], the usual one first.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Geojson, Format::Csv, Format::Html];

    /// Kind by kind: the worst first, and those at the map's edge last.
    pub fn all(&self) -> &[Fault] {
        &self.all
    }

    /// Writes a line, a Point or a row for each: `kind,osm_type,osm_id,lat,lon,at_edge,message`.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        let Router { engine, map, .. } = &self.router;
        Ok(match format {
            Format::Html => {
                return map.boundary(|| map.write_page(&pages::of_faults(engine, &self.all), out));
            }
            Format::Geojson => check::write_geojson(engine, &self.all, out),
            Format::Csv => check::write_csv(&self.all, out),
            _ => check::write_text(&self.all, out),
        }?)
    }
}
