//! How many trips use each way.

use std::io::{self, Write};

pub use route_analysis::loads::Load;
use route_graph::{Cancel, Error, Progress};
use route_input::trips::{Journey, Trips};

use super::pages;
use crate::router::Router;
use crate::tables::has_words;

/// The trips on each way, and under a what-if those before it too.
pub struct Loads(route_analysis::loads::Loads);

impl Router {
    /// Routes the journeys on all cores, and adds up their weights on each way that they use.
    pub fn loads(&self, journeys: &[Journey], progress: Progress<'_>) -> Result<Loads, Error> {
        self.sum_loads("trips", has_words(journeys), |done, most| {
            progress("Routing", done as u64, journeys.len() as u64);
            Ok(journeys[done..].iter().take(most).cloned().collect())
        })
    }

    /// [`Router::loads`] for a table of any length. `progress` is told the bytes that are done.
    pub fn loads_of_table(
        &self,
        mut trips: Trips<'_>,
        progress: Progress<'_>,
    ) -> Result<Loads, Error> {
        self.sum_loads(&trips.sheet.name.clone(), trips.has_addresses(), |done, most| {
            progress(&format!("Routing ({done} rows done)"), trips.sheet.bytes_used, 0);
            trips.next_chunk(most)
        })
    }

    fn sum_loads(
        &self,
        name: &str,
        has_addresses: bool,
        next_chunk: impl FnMut(usize, usize) -> Result<Vec<Journey>, Error>,
    ) -> Result<Loads, Error> {
        Cancel::catch(|| {
            let locate = self.locator(has_addresses)?;
            route_analysis::loads::Loads::new(&self.0, &locate, name, next_chunk).map(Loads)
        })?
    }
}

impl Loads {
    /// By ascending id, the ways that a trip uses, or used before the what-if.
    pub fn ways(&self) -> &[Load] {
        &self.0.ways
    }

    /// Whether there is a what-if, and so each load has a `before`.
    pub fn has_before(&self) -> bool {
        self.0.has_before
    }

    /// What the user should know, such as how many trips have no route.
    pub fn notices(&self) -> Vec<String> {
        self.0.notices.iter().map(ToString::to_string).collect()
    }

    /// Writes `way_id,length_m,forward,backward`, and under a what-if
    /// `forward_before,backward_before` too.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        route_formats::analysis::loads::write_csv(&self.0, out)
    }

    /// Writes a FeatureCollection with each way's line, the same properties, and its `name`.
    pub fn write_geojson(&self, out: impl Write) -> io::Result<()> {
        route_formats::analysis::loads::write_geojson(&self.0, out)
    }

    /// Writes a web page that shows the loads, or their change, and needs no network.
    pub fn write_html(&self, out: impl Write) -> io::Result<()> {
        crate::html::write_page(&pages::of_loads(&self.0), out)
    }
}
