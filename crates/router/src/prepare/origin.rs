//! The OpenStreetMap files behind a map, which are read again for what was not wanted at first.

use std::path::{Path, PathBuf};

use route_graph::Network;
use route_graph::{Error, ErrorKind, Progress};
use route_loader::{Source, Wanted};
use route_store::{Stamp, StoreError};

pub(crate) enum Origin {
    /// Each with its state when it was first read.
    Files(Vec<(PathBuf, Option<Stamp>)>),
    Bytes {
        name: String,
        bytes: Box<[u8]>,
    },
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().filter(|found| found.is_file()).map(Stamp::from)
}

impl Origin {
    pub fn of_files(paths: Vec<PathBuf>) -> Self {
        Self::Files(paths.iter().map(|path| (path.clone(), stamp(path))).collect())
    }

    /// The files' names, for messages.
    pub fn name(&self) -> String {
        match self {
            Self::Files(paths) => {
                paths.iter().map(|(path, _)| path.to_string_lossy()).collect::<Vec<_>>().join(" + ")
            }
            Self::Bytes { name, .. } => name.clone(),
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
        let sources = match self {
            Self::Files(paths) => paths.iter().map(|(path, _)| Source::File(path)).collect(),
            Self::Bytes { name, bytes } => vec![Source::Bytes { name, bytes }],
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
