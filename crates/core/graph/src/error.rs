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
    /// A text names no place of the map.
    NoMatch,
    /// A text fits several distant places equally well.
    Ambiguous,
    /// The work was stopped through its [`Cancel`](crate::Cancel).
    Cancelled,
    /// The route is longer than its figures can hold: 42,949 km or 49 days.
    TooLong,
}

/// A failure, with a message for a person.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<usize>,
    looks_swapped: bool,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), place: None, looks_swapped: false }
    }

    #[doc(hidden)]
    pub fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    #[doc(hidden)]
    pub fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::new(ErrorKind::File, format_args!("{}: {cause}", path.as_ref().display()))
    }

    #[doc(hidden)]
    pub fn at_place(self, index: usize) -> Self {
        Self { place: Some(index), ..self }
    }

    #[doc(hidden)]
    pub fn with_swapped_axes(self) -> Self {
        Self { looks_swapped: true, ..self }
    }

    /// Whether the place would be on the map with its latitude and longitude swapped.
    pub fn looks_swapped(&self) -> bool {
        self.looks_swapped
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
