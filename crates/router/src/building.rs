//! Opening a map, and preparing it.

use std::path::Path;
use std::sync::Arc;

use route_graph::{Cancel, Error};

use crate::map::Map;
use crate::prepare::{self, Contents, Estimate};
use crate::work::Reporter;
use crate::{Notice, NoticeKind};

/// Opens several files as one map, or one with more control than [`Map::open`] gives.
#[derive(Clone, Default)]
pub struct OpenOptions {
    contents: Option<Contents>,
    in_memory: bool,
    progress: Reporter,
}

impl OpenOptions {
    /// Reads in one go all that [`Map::build`] will need for these contents.
    pub fn with_contents(self, contents: Contents) -> Self {
        Self { contents: Some(contents), ..self }
    }

    /// Copies the files into memory, where a prepared one would be mapped and an extract read again.
    /// That takes time and memory, but the map then stays whole whatever is done to them.
    pub fn in_memory(self, in_memory: bool) -> Self {
        Self { in_memory, ..self }
    }

    /// Reports the progress of opening, as [`Map::with_progress`] describes.
    pub fn with_progress(self, report: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Reporter(Arc::new(report)), ..self }
    }

    /// Opens one file, or merges OpenStreetMap files.
    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Map, Error> {
        Cancel::catch(|| {
            prepare::open(paths, self.contents.as_ref(), self.in_memory, &*self.progress.0)
        })?
    }
}

impl Map {
    /// Opens a `.osm.pbf`, `.osm`, `.osm.gz`, `.osm.bz2` or prepared `.route` file.
    ///
    /// A prepared file is mapped, not read. Each block of it is checked when it is first used, so
    /// damage may show only later, as the error of a call. [`Map::verify`] rules that out.
    ///
    /// Replace such a file by renaming another over it, as [`Map::build`] does. Once it is written
    /// in place, as `cp` does, calls fail; see [`Map::check_unchanged`].
    ///
    /// OpenStreetMap files are read again when names, water or a profile's own tags are first needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        OpenOptions::default().open(&[path])
    }

    /// Reads an OpenStreetMap file from memory. The extension of `name` gives its format.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        prepare::from_bytes(name, bytes)
    }

    /// Writes a `.route` file. If the map has no clones, its memory is freed on the way.
    ///
    /// The same map always gives the same bytes. An earlier file at `path` stays whole until the
    /// new one is, and processes that have it open are not disturbed.
    pub fn build(self, path: impl AsRef<Path>, contents: &Contents) -> Result<(), Error> {
        self.check_unchanged()?;
        let progress = self.progress.clone();
        Cancel::catch(|| prepare::build(self, path.as_ref(), contents, &*progress.0))?
    }

    /// The memory and the disk that [`Map::build`] is expected to take.
    pub fn estimate(&self, contents: &Contents) -> Estimate {
        contents.estimate(self)
    }

    /// What a build from this prepared map will lack, because the map does.
    pub fn omissions(&self, contents: &Contents) -> Option<Notice> {
        contents.omissions(self).map(|text| Notice::new(NoticeKind::IncompleteMap, text))
    }

    /// What the user should know: that the map's file may be incomplete.
    pub fn notices(&self) -> Vec<Notice> {
        let warnings = prepare::warnings(&self.inner).into_iter();
        warnings.map(|text| Notice::new(NoticeKind::IncompleteMap, text)).collect()
    }
}
