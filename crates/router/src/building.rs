//! Opening a map, and preparing it.

use std::path::Path;

pub use crate::prepare::{Contents, Estimate};
use route_engine::request::Optimize;
use route_graph::{Cancel, Error, Progress};
use route_profile::{Profile, Rules};

use crate::map::Map;

impl Map {
    /// Opens a `.osm.pbf`, `.osm`, `.osm.gz`, `.osm.bz2` or prepared `.route` file.
    ///
    /// A prepared file is mapped, not read. Each block of it is checked when it is first used, so
    /// damage may show only later, as the error of a call. [`Map::verify`] rules that out.
    ///
    /// OpenStreetMap files are read again when names, water or a profile's own tags are first needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_all(&[path], &|_, _, _| {})
    }

    /// Opens one file, or merges OpenStreetMap files. Of two objects with one id, the later wins.
    pub fn open_all(paths: &[impl AsRef<Path>], progress: Progress<'_>) -> Result<Self, Error> {
        Cancel::catch(|| crate::prepare::open_all(paths, progress))?.map(Self)
    }

    /// Reads an OpenStreetMap file from memory. The extension of `name` gives its format.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        crate::prepare::from_bytes(name, bytes).map(Self)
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
        let mut contents = Contents::default();
        contents.profiles = profiles.iter().map(|&profile| profile.into()).collect();
        contents.metrics = metrics.into();
        self.clone().build_with(path, &contents, progress)
    }

    /// [`Map::open_all`], reading in one go all that [`Map::build_with`] will need.
    pub fn open_for(
        paths: &[impl AsRef<Path>],
        contents: &Contents,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        Cancel::catch(|| crate::prepare::open_for(paths, contents, progress))?.map(Self)
    }

    /// [`Map::build`], for any profiles. If the map has no clones, its memory is freed on the way.
    pub fn build_with(
        self,
        path: impl AsRef<Path>,
        contents: &Contents,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        Cancel::catch(|| crate::prepare::build(self.0, path.as_ref(), contents, progress))?
    }

    /// The memory and the disk that [`Map::build_with`] is expected to take.
    pub fn estimate(&self, contents: &Contents) -> Estimate {
        contents.estimate(&self.0)
    }

    /// What a build from this prepared map will lack, because the map does.
    pub fn omissions(&self, contents: &Contents) -> Option<String> {
        contents.omissions(&self.0)
    }

    /// The profile files that a prepared map was built with.
    pub fn own_profiles(&self) -> &[Rules] {
        crate::prepare::own_profiles(&self.0)
    }

    /// Reads the whole of a prepared file and compares it with its checksums.
    pub fn verify(&self) -> Result<(), Error> {
        self.0.verify()
    }

    /// A warning if the map lacks so many of its roads' nodes that its file may be incomplete.
    pub fn warning(&self) -> Option<String> {
        crate::prepare::warning(&self.0)
    }
}
