//! The faults of a map that harm routing.

use std::io::{self, Write};

pub use route_analysis::check::{Fault, FaultKind};
use route_formats::analysis::check;
use route_graph::{Cancel, Error};

use super::pages;
use crate::router::Router;

/// The faults that a profile meets in a map.
pub struct Faults(Vec<Fault>, Router);

impl Router {
    /// Finds islands, one-way traps, near misses, broken restrictions and unreadable values.
    pub fn check(&self) -> Result<Faults, Error> {
        Cancel::catch(|| Faults(route_analysis::check::faults(&self.0), self.clone()))
    }
}

impl Faults {
    /// Kind by kind: the worst first, and those at the map's edge last.
    pub fn all(&self) -> &[Fault] {
        &self.0
    }

    /// Writes a heading for each kind, and a line for each fault.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        check::write_text(&self.0, out)
    }

    /// Writes `kind,osm_type,osm_id,lat,lon,at_edge,message`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        check::write_csv(&self.0, out)
    }

    /// Writes a FeatureCollection of Points with `kind`, `osm_type`, `osm_id` and `message`.
    pub fn write_geojson(&self, out: impl Write) -> io::Result<()> {
        check::write_geojson(&self.0, out)
    }

    /// Writes a web page that shows the faults over the map's own roads, and needs no network.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        crate::html::write_page(&pages::of_faults(&self.1.0, &self.0), out)
    }
}
