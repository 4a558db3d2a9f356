//! Why a prepared file cannot be used.

use std::io;
use std::path::PathBuf;

use crate::layout::FORMAT_VERSION;

/// Why a prepared file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("not a prepared map; make one with `route build`")]
    Foreign,
    /// The file ends early.
    #[error("truncated: it ends after {0} bytes; copy or build it again")]
    Truncated(u64),
    /// The file has changed since it was opened.
    #[error("it was overwritten while in use; open it again")]
    Overwritten,
    /// A later release wrote the file.
    #[error(
        "written by a newer release (format version {0}, this one reads up to {FORMAT_VERSION}); \
         upgrade route, or build the file again"
    )]
    Newer(u32),
    /// The named part is missing, malformed or fails its checksum.
    #[error("damaged in {0}; copy or build it again")]
    Damaged(String),
}

impl StoreError {
    /// The error for a section that is missing or makes no sense.
    pub fn in_section(name: &str) -> Self {
        Self::Damaged(format!("section `{name}`"))
    }
}

/// What the stack unwinds with when an array's item lies in a block that fails its checksum.
///
/// No panic hook runs. Catch it with [`std::panic::catch_unwind`].
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct Damage {
    /// The file.
    pub path: PathBuf,
    /// Where in it.
    pub cause: StoreError,
}

/// What [`index_u32`] unwinds with: the name of the things that are too many.
#[derive(Debug, thiserror::Error)]
#[error(
    "the map has more {0} than the limit of {limit}; cut out a smaller area with `osmium extract`",
    limit = u32::MAX - 1
)]
pub struct TooMany(pub &'static str);

/// A count of `things` as a 32-bit index, short of `u32::MAX`, which stands for none.
///
/// A larger count unwinds with [`TooMany`]. Like [`Damage`], that becomes an error at the edge of
/// the library.
#[inline]
pub fn index_u32(count: usize, things: &'static str) -> u32 {
    if count >= u32::MAX as usize {
        std::panic::resume_unwind(Box::new(TooMany(things)));
    }
    count as u32
}
