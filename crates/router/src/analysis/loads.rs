//! How many trips use each way.

use std::io::Write;

use route_analysis::loads::{self, Load};
use route_engine::request::Options;
use route_formats::Format;
use route_formats::analysis::loads as formats;
use route_graph::Error;
use route_input::trips;

use super::pages;
use crate::Notice;
use crate::journey::{Journey, Trips};
use crate::map::Map;
use crate::router::Router;

/// The trips on each way, and under a what-if those before it too.
pub struct Loads {
    inner: loads::Loads,
    map: Map,
}

impl Router {
    /// Routes the journeys on all cores, and adds up their weights on each way that they use.
    pub fn loads(&self, journeys: &[Journey]) -> Result<Loads, Error> {
        self.sum_loads("trips", journeys.iter().any(Journey::has_addresses), |done, most| {
            self.map.progress()("Routing", done as u64, journeys.len() as u64);
            Ok(journeys[done..].iter().take(most).map(Journey::as_row).collect())
        })
    }

    /// [`Router::loads`] for a table of any length. Progress counts the bytes of input.
    pub fn loads_of_table(&self, Trips(mut trips): Trips<'_>) -> Result<Loads, Error> {
        self.sum_loads(&trips.sheet.name.clone(), trips.has_addresses(), |done, most| {
            self.map.progress()(&format!("Routing ({done} rows done)"), trips.sheet.bytes_used, 0);
            trips.next_chunk(most)
        })
    }

    fn sum_loads(
        &self,
        name: &str,
        has_addresses: bool,
        next_chunk: impl FnMut(usize, usize) -> Result<Vec<trips::Journey>, Error>,
    ) -> Result<Loads, Error> {
        self.call(|| {
            let inner =
                loads::Loads::new(&self.engine, &self.locator(has_addresses)?, name, next_chunk)?;
            Ok(Loads { inner, map: self.map.clone() })
        })
    }
}

impl Loads {
    /// The formats of [`Loads::write`], the usual one first.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::Geojson, Format::Html];

    /// By ascending id, the ways that a trip uses, or used before the what-if.
    pub fn ways(&self) -> &[Load] {
        &self.inner.ways
    }

    /// Whether there is a what-if, and so each load has a `before`.
    pub fn has_before(&self) -> bool {
        self.inner.has_before
    }

    /// The options of the router that found them.
    pub fn options(&self) -> &Options {
        &self.inner.engine.options
    }

    /// What the user should know, such as how many trips have no route.
    pub fn notices(&self) -> &[Notice] {
        &self.inner.notices
    }

    /// Writes `way_id,length_m,forward,backward`, and under a what-if
    /// `forward_before,backward_before` too. GeoJSON adds each way's line and `name`.
    pub fn write(&self, format: Format, out: impl Write) -> Result<(), Error> {
        format.check_among(Self::FORMATS)?;
        self.map.boundary(|| match format {
            Format::Html => self.map.write_page(&pages::of_loads(&self.inner), out),
            Format::Geojson => Ok(formats::write_geojson(&self.inner, out)?),
            _ => Ok(formats::write_csv(&self.inner, out)?),
        })
    }
}
