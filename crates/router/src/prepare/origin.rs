//! The OpenStreetMap files behind a map, which are read again for what was not wanted at first.

use std::path::{Path, PathBuf};

use route_graph::Network;
use route_graph::{Error, ErrorKind, Progress};
use route_loader::{Source, Wanted};
use route_store::{Stamp, StoreError};

pub(crate) enum Origin {
    /// Each with its state when it was first read.
    Files(Vec<(PathBuf, Option<Stamp>)>),
    /// Each with its name.
    Bytes(Vec<(String, Box<[u8]>)>),
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().filter(|found| found.is_file()).map(Stamp::from)
}

impl Origin {
    pub fn of_files(paths: Vec<PathBuf>) -> Self {
        Self::Files(paths.iter().map(|path| (path.clone(), stamp(path))).collect())
    }

    /// Copies of the files, unless one cannot be read. Loading it then says why.
    pub fn copies_of(paths: Vec<PathBuf>) -> Self {
        let copy = |path: &PathBuf| {
            let (before, bytes) = (stamp(path)?, std::fs::read(path).ok()?);
            (stamp(path)? == before).then(|| (path.to_string_lossy().into(), bytes.into()))
        };
        paths
            .iter()
            .map(copy)
            .collect::<Option<_>>()
            .map_or_else(|| Self::of_files(paths), Self::Bytes)
    }

    /// The files' names, for messages.
    pub fn name(&self) -> String {
        match self {
            Self::Files(paths) => {
                paths.iter().map(|(path, _)| path.to_string_lossy()).collect::<Vec<_>>().join(" + ")
            }
            Self::Bytes(files) => Vec::from_iter(files.iter().map(|(name, _)| &**name)).join(" + "),
        }
    }

    /// The same files, wherever the working folder is later.
    pub fn pinned(self) -> Self {
        let Self::Files(paths) = self else { return self };
        Self::Files(
            paths
                .into_iter()
                .map(|(path, first)| (std::path::absolute(&path).unwrap_or(path), first))
                .collect(),
        )
    }

    /// It fails if a file has changed, since parts of two maps would be mixed.
    pub fn load(&self, wanted: &Wanted, progress: Progress<'_>) -> Result<Network, Error> {
        let sources: Vec<_> = match self {
            Self::Files(paths) => paths.iter().map(|(path, _)| Source::File(path)).collect(),
            Self::Bytes(files) => {
                files.iter().map(|(name, bytes)| Source::Bytes { name, bytes }).collect()
            }
        };
        let network = route_loader::load(&sources, wanted, progress);
        if let Self::Files(paths) = self
            && let Some((path, _)) = paths
                .iter()
                .find(|(path, first)| stamp(path).is_some_and(|now| *first != Some(now)))
        {
            return Err(Error::file(path, StoreError::Overwritten));
        }
        network.map_err(|cause| Error::new(ErrorKind::File, cause))
    }
}
