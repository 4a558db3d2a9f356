//! Heights of roads, from SRTM and GeoTIFF files.
//!
//! Each road is sampled every 20 m from the finest raster that has a value there, and then all
//! samples are smoothed together along the roads.
//!
//! Internal to `route`: the supported library is `route-router`.

mod files;
mod geotiff;
mod hgt;
pub mod limits;
mod raster;
mod samples;
mod smooth;

use std::path::Path;

use route_graph::{Error, ErrorKind, Progress};
use route_graph::{Heights, Network};

use crate::samples::Samples;

/// The heights of a network's roads, from files and folders of files.
///
/// To cancel, `progress` unwinds: see `Cancel::check`.
pub fn heights(
    network: &Network,
    paths: &[impl AsRef<Path>],
    progress: Progress<'_>,
) -> Result<Heights, Error> {
    let mut sources = files::find(paths)?;
    sources.sort_by(|a, b| a.grid.cell_m().total_cmp(&b.grid.cell_m()));
    let mut samples = Samples::along(network)?;
    for (done, source) in sources.iter().enumerate() {
        progress("reading heights", done as u64, sources.len() as u64);
        samples.read(source).map_err(|cause| Error::file(&source.path, cause))?;
    }
    if let Some(point) = samples.first_if_none_known() {
        let paths: Vec<_> = paths.iter().map(|path| path.as_ref().display().to_string()).collect();
        let message = format_args!(
            "{}: no heights for any road of the map, which lies at {:.3},{:.3} in the tile {}",
            paths.join(", "),
            point.lat(),
            point.lon(),
            hgt::tile_name(point)
        );
        return Err(Error::new(ErrorKind::File, message));
    }
    Ok(smooth::smooth(network, &samples, progress))
}

/// The share of a network's length that has heights, if it has any.
pub fn cover(network: &Network) -> Option<f64> {
    let heights = network.heights.as_ref()?;
    let (mut known, mut whole) = (0.0, 0.0);
    for road in 0..network.roads.len() as u32 {
        let length = f64::from(network.road(road).length_cm);
        let count = heights.roads[road].len().max(1);
        known += length * heights.along(road).flatten().count() as f64 / count as f64;
        whole += length;
    }
    Some(if whole > 0.0 { known / whole } else { 1.0 })
}
