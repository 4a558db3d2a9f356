//! A road network, opened from OpenStreetMap files or a prepared file.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use route_graph::Network;
use route_loader::Source;
use route_snap::RoadIndex;
use route_store::SectionFile;

use crate::layer::Layer;
use crate::{Error, ErrorKind, Optimize, Options, Profile, Router};

/// Told the name of a stage of long work, how much of it is done, and how much there is.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

/// A road network. Clones share it, and it may be used from many threads.
#[derive(Clone)]
pub struct Map(pub(crate) Arc<MapData>);

pub(crate) struct MapData {
    /// The files' names, for messages.
    pub name: String,
    pub network: Network,
    pub file: Option<SectionFile>,
    /// The rest is derived from the network, when first needed unless the file has it.
    pub index: OnceLock<RoadIndex>,
    pub layers: [OnceLock<Arc<Layer>>; Profile::ALL.len()],
}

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
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let is_prepared =
            |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("route"));
        match paths.iter().find(|path| is_prepared(path)) {
            Some(path) if paths.len() == 1 => Self::open_prepared(path),
            Some(path) => Err(Error::usage(format_args!(
                "{} is a prepared map, and only OpenStreetMap files can be merged",
                path.display()
            ))),
            None => {
                let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
                let sources: Vec<_> = paths.into_iter().map(Source::File).collect();
                Self::import(names.join(" + "), &sources, progress)
            }
        }
    }

    /// Reads an OpenStreetMap file from memory. The extension of `name` gives its format.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::import(name.into(), &[Source::Bytes { name, bytes }], &|_, _, _| {})
    }

    fn import(name: String, sources: &[Source<'_>], progress: Progress<'_>) -> Result<Self, Error> {
        let network =
            route_loader::load(sources, progress).map_err(|e| Error::new(ErrorKind::File, e))?;
        Ok(Self(Arc::new(MapData::new(name, network))))
    }

    /// A router on this map. Making one is cheap, apart from the first for each unprepared profile.
    pub fn router(&self, options: Options) -> Result<Router, Error> {
        Router::new(self, options)
    }

    /// Whether the hierarchy for fast queries is at hand, from the file or [`Router::prepare`].
    pub fn is_prepared(&self, profile: Profile, optimize: Optimize) -> bool {
        let layer = self.0.layers[profile as usize].get();
        layer.is_some_and(|layer| layer.hierarchies[optimize as usize].get().is_some())
    }

    /// Whether the map comes from a `.route` file.
    pub fn is_route_file(&self) -> bool {
        self.0.file.is_some()
    }

    pub(crate) fn network(&self) -> &Network {
        &self.0.network
    }

    pub(crate) fn index(&self) -> &RoadIndex {
        init_in_parallel(&self.0.index, || RoadIndex::build(self.network()))
    }

    pub(crate) fn layer(&self, profile: Profile) -> &Arc<Layer> {
        let cell = &self.0.layers[profile as usize];
        init_in_parallel(cell, || Arc::new(Layer::build(self.network(), profile)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Map").field(&self.0.name).finish()
    }
}

impl MapData {
    pub fn new(name: String, network: Network) -> Self {
        Self { name, network, file: None, index: OnceLock::new(), layers: Default::default() }
    }
}

/// `get_or_init` for work that uses rayon. A thread that waits inside the work may pick up a job
/// that wants the same cell, so the work runs outside the lock, and at worst is done twice.
pub(crate) fn init_in_parallel<T>(cell: &OnceLock<T>, work: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work();
        cell.get_or_init(|| value)
    })
}
