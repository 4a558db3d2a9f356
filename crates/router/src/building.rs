//! Opening a map, and preparing it.

use std::path::Path;

use route_profile::Profile;
use route_request::Optimize;
use route_values::{Cancel, Error, Progress};

use crate::map::Map;

impl Map {
    /// Opens a `.osm.pbf`, `.osm`, `.osm.gz`, `.osm.bz2` or prepared `.route` file.
    ///
    /// A prepared file is mapped, not read, so damage to it may show only later, as a panic or a
    /// wrong route. [`Map::verify`] rules that out.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_all(&[path], &|_, _, _| {})
    }

    /// Opens one file, or merges OpenStreetMap files. Of two objects with one id, the later wins.
    pub fn open_all(paths: &[impl AsRef<Path>], progress: Progress<'_>) -> Result<Self, Error> {
        Cancel::catch(|| route_prepare::open_all(paths, progress))?.map(Self)
    }

    /// Reads an OpenStreetMap file from memory. The extension of `name` gives its format.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        route_prepare::from_bytes(name, bytes).map(Self)
    }

    /// Writes a `.route` file with a hierarchy for each of `profiles` and `metrics`.
    ///
    /// The same map always gives the same bytes. An earlier file at `path` stays whole until the
    /// new one is, and processes that have it open are not disturbed.
    pub fn build(
        &self,
        path: impl AsRef<Path>,
        profiles: &[Profile],
        metrics: &[Optimize],
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        Cancel::catch(|| route_prepare::build(&self.0, path, profiles, metrics, progress))?
    }

    /// Reads the whole of a prepared file and compares it with its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        self.0.verify()
    }

    /// A warning if the map lacks so many of its roads' nodes that its file may be incomplete.
    pub fn warning(&self) -> Option<String> {
        route_prepare::warning(&self.0)
    }
}
