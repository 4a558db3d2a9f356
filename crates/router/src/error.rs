//! The library's one error type.

use std::fmt::Display;
use std::path::Path;

/// The sort of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written, or its contents make no sense.
    File,
    /// An argument is wrong.
    Usage,
    /// A place is too far from any usable road.
    NoRoadNearby,
    /// No legal route joins the places.
    NoRoute,
}

/// A failure, with a message for a person.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<usize>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), place: None }
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::new(ErrorKind::File, format_args!("{}: {cause}", path.as_ref().display()))
    }

    pub(crate) fn at_place(self, index: usize) -> Self {
        Self { place: Some(index), ..self }
    }

    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The index of the place that has no road nearby, or that cannot be reached.
    pub fn place(&self) -> Option<usize> {
        self.place
    }
}
