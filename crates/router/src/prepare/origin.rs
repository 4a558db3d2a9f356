//! The OpenStreetMap files behind a map, which are read again for what was not wanted at first.

use std::path::PathBuf;

use route_graph::Network;
use route_graph::{Error, ErrorKind, Progress};
use route_loader::{Source, Wanted};

pub(crate) enum Origin {
    Files(Vec<PathBuf>),
    Bytes { name: String, bytes: Box<[u8]> },
}

impl Origin {
    /// The files' names, for messages.
    pub fn name(&self) -> String {
        match self {
            Self::Files(paths) => {
                paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(" + ")
            }
            Self::Bytes { name, .. } => name.clone(),
        }
    }

    /// The same files, wherever the working folder is later.
    pub fn pinned(self) -> Self {
        let Self::Files(paths) = self else { return self };
        Self::Files(paths.into_iter().map(|p| std::path::absolute(&p).unwrap_or(p)).collect())
    }

    pub fn load(&self, wanted: &Wanted, progress: Progress<'_>) -> Result<Network, Error> {
        let sources = match self {
            Self::Files(paths) => paths.iter().map(|path| Source::File(path)).collect(),
            Self::Bytes { name, bytes } => vec![Source::Bytes { name, bytes }],
        };
        route_loader::load(&sources, wanted, progress)
            .map_err(|cause| Error::new(ErrorKind::File, cause))
    }
}
