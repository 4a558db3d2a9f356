//! Traffic, learnt speeds and heights.

use std::path::Path;

pub use route_engine::climb::Climb;
use route_graph::Network;
use route_values::{Cancel, Error, Progress};

use crate::map::Map;
use crate::route::Route;

impl Map {
    /// This map with heights from `.hgt`, `.hgt.zip`, `.hgt.gz` and GeoTIFF files, or folders of
    /// them, in place of any that it has.
    ///
    /// Profiles that feel hills are no longer prepared on it, until [`Map::build`] stores them with
    /// the heights. It fails if the files cover none of the roads.
    pub fn with_elevation(
        &self,
        paths: &[impl AsRef<Path>],
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let network = self.0.network();
        let heights = Some(Cancel::catch(|| route_terrain::heights(network, paths, progress))??);
        Ok(Self(self.0.with_network(Network { heights, ..network.clone() }, |_| false)))
    }

    /// The share of the roads' length that has heights, from 0 to 1, if the map has any.
    pub fn elevation_cover(&self) -> Option<f64> {
        route_terrain::cover(self.0.network())
    }
}

impl Route {
    /// Its ascent, descent and heights, if the map has heights on it.
    pub fn climb(&self) -> Option<Climb> {
        self.0.climb()
    }

    /// The metres above sea level of each point of [`Route::line`], if the map has heights.
    pub fn heights(&self) -> Option<Vec<Option<f64>>> {
        self.0.heights()
    }
}
