//! Heights of roads, from SRTM and GeoTIFF files.
//!
//! Each road is sampled every 20 m from the finest raster that has a value there. `structures`
//! drops the samples that are not of the road, as under a bridge, and `smooth` fits one surface to
//! the rest.
//!
//! Internal to `route`: the supported library is `route-router`.

mod files;
mod geotiff;
mod hgt;
mod label;
pub mod limits;
mod raster;
mod samples;
mod smooth;
mod strokes;
mod structures;
mod voids;

use std::collections::HashMap;
use std::path::Path;

use route_graph::{Error, ErrorKind, Progress};
use route_graph::{Heights, Network};

use crate::label::Label;
use crate::raster::{Raster, Source};
use crate::samples::Samples;

/// A model of the ground and one with its trees and roofs differ by less, on most roads.
const SAME_TERRAIN_M: f32 = 40.0;
const COMPARED_POINTS: usize = 100;

/// The heights of a network's roads, from files and folders of files.
///
/// To cancel, `progress` unwinds: see `Cancel::check`.
pub fn heights(
    network: &Network,
    paths: &[impl AsRef<Path>],
    progress: Progress<'_>,
) -> Result<Heights, Error> {
    let sources = files::find(paths)?;
    let mut samples = Samples::along(network)?;
    let mut first_on_grid = HashMap::<_, &Source>::new();
    for (done, source) in sources.iter().enumerate() {
        progress("reading heights", done as u64, sources.len() as u64);
        // What is derived from a model lies on its grid.
        if let Some(&first) = first_on_grid.get(&source.grid.key()) {
            if source.label == Label::Other {
                continue;
            }
            if !agree([first, source], &samples)? {
                if first.label < source.label {
                    continue;
                }
                let cause = format_args!(
                    "it covers the same ground as {} with quite other values, so only one of them \
                     can be heights; name that file alone",
                    first.path.display()
                );
                return Err(Error::file(&source.path, cause));
            }
        }
        first_on_grid.entry(source.grid.key()).or_insert(source);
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
    let branches = structures::resolve(network, &mut samples);
    Ok(smooth::smooth(network, &samples, branches, progress))
}

/// Whether two rasters on one grid give about the same heights on most roads.
fn agree(pair: [&Source; 2], samples: &Samples) -> Result<bool, Error> {
    let positions = || samples.positions_in(pair[0].grid);
    let step = positions().count().div_ceil(COMPARED_POINTS).max(1);
    let (mut rasters, mut votes) = (pair.map(Raster::new), 0);
    for position in positions().step_by(step) {
        let mut at = |n: usize| rasters[n].at(position).map_err(|e| Error::file(&pair[n].path, e));
        if let Some((a, b)) = at(0)?.zip(at(1)?) {
            votes += if (a - b).abs() <= SAME_TERRAIN_M { 1 } else { -1 };
        }
    }
    Ok(votes >= 0)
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
