//! The library's one error type.

use std::fmt::Display;
use std::io;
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

impl ErrorKind {
    /// The `status` of a row that has no figures for this reason, such as `no_route`.
    pub fn status(self) -> &'static str {
        match self {
            Self::NoRoute => "no_route",
            Self::NoRoadNearby => "no_road_nearby",
            Self::TooLong => "too_long",
            Self::NoMatch => "not_found",
            Self::Ambiguous => "ambiguous",
            Self::File | Self::Usage | Self::Cancelled => "bad_input",
        }
    }
}

/// A failure, with a message for a person. A message names an option as "the option `depart`".
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<usize>,
    looks_swapped: bool,
    needs_rebuild: bool,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// A failure of any kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self {
            kind,
            message,
            place: None,
            looks_swapped: false,
            needs_rebuild: false,
            io_kind: None,
        }
    }

    /// A wrong argument.
    pub fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// A failure in a file, whose message starts with its name.
    pub fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::new(ErrorKind::File, format_args!("{}: {cause}", path.as_ref().display()))
    }

    /// A prepared map `lacks` what only a new build from its extract can add.
    pub fn rebuild(lacks: impl Display) -> Self {
        let message = format!("{lacks}; build it from its extract again");
        Self { needs_rebuild: true, ..Self::usage(message) }
    }

    /// Sets [`Error::place`].
    pub fn at_place(self, index: usize) -> Self {
        Self { place: Some(index), ..self }
    }

    /// Sets [`Error::looks_swapped`].
    pub fn with_swapped_axes(self) -> Self {
        Self { looks_swapped: true, ..self }
    }

    /// Whether the remedy is to build the prepared map from its extract again.
    pub fn needs_rebuild(&self) -> bool {
        self.needs_rebuild
    }

    /// How the caller's writer failed, if that is the cause.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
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

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let of_writer = |error: io::Error| Self {
            io_kind: Some(error.kind()),
            ..Self::new(ErrorKind::File, error)
        };
        error.downcast().unwrap_or_else(of_writer)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(error.io_kind.unwrap_or(io::ErrorKind::Other), error)
    }
}
