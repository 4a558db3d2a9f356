//! Tables of trips and places in, and tables of figures out.

use std::io::{self, Write};

use route_formats::tables;
pub use route_formats::tables::{BatchFormat, MatrixLayout, Trips};
pub use route_input::places::Places;
use route_values::{Cancel, Progress};

use crate::router::Router;

impl Router {
    /// Routes each trip on all cores, and writes the results in order, in bounded memory.
    ///
    /// It calls [`Router::prepare`] as the rows mount up. `progress` is told the bytes of input
    /// that are done, out of 0. It returns what the user should know about the rows. A failure to
    /// read the trips or the map is an I/O error that wraps an [`Error`](crate::Error).
    pub fn write_batch(
        &self,
        trips: Trips<'_>,
        format: BatchFormat,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        Cancel::catch(|| tables::write_batch(&self.0, trips, format, out, progress))
            .map_err(io::Error::other)?
    }

    /// Writes the figures from each source to each destination, source by source, using all cores.
    ///
    /// It calls [`Router::prepare`] first, and returns what the user should know about the places.
    /// Damage to the map is an I/O error that wraps an [`Error`](crate::Error).
    pub fn write_matrix(
        &self,
        sources: &Places,
        destinations: &Places,
        layout: MatrixLayout,
        out: impl Write,
        progress: Progress<'_>,
    ) -> io::Result<Vec<String>> {
        Cancel::catch(|| {
            tables::write_matrix(&self.0, sources, destinations, layout, out, progress)
        })
        .map_err(io::Error::other)?
    }
}
