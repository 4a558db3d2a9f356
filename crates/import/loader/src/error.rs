//! Why a file is refused, and what to do about it.

use std::fmt::Display;
use std::io;

use route_graph::limits::MAX_INFLATION_RATIO;

/// A map that cannot be read. It displays as `FILE: place: cause; remedy`.
#[derive(Debug, thiserror::Error)]
#[error("{files}: {}{}; {}", .error.0.place, .error.0.cause, .error.0.remedy)]
#[non_exhaustive]
pub struct LoadError {
    files: String,
    error: ReadError,
}

const UNSORTED: &str = "an object is out of place";
pub(crate) const FETCH_AGAIN: &str = "download or export it again";

/// A [`LoadError`] that does not know its file yet. The box keeps the parsers' results small.
#[derive(Debug)]
pub(crate) struct ReadError(Box<Message>);

#[derive(Debug)]
struct Message {
    /// Empty, or ending in a colon and a space.
    place: String,
    cause: String,
    remedy: String,
}

impl ReadError {
    #[cold]
    pub fn new(cause: impl Display, remedy: impl Display) -> Self {
        let (cause, remedy) = (cause.to_string(), remedy.to_string());
        Self(Box::new(Message { place: String::new(), cause, remedy }))
    }

    pub fn damaged(cause: impl Display) -> Self {
        Self::new(cause, format_args!("the file is damaged: {FETCH_AGAIN}"))
    }

    /// A PBF file turns out not to be sorted by type. The import starts again, so nobody sees it.
    pub fn unsorted() -> Self {
        Self::damaged(UNSORTED)
    }

    pub fn is_unsorted(&self) -> bool {
        self.0.cause == UNSORTED
    }

    pub fn truncated() -> Self {
        Self::new("the file is truncated: it ends in the middle of its data", FETCH_AGAIN)
    }

    pub fn over_limit(what: &str, limit: usize) -> Self {
        Self::new(
            more_than(what, limit),
            format_args!("no real map comes near it, so {FETCH_AGAIN}"),
        )
    }

    pub fn inflates_too_much() -> Self {
        Self::over_limit("inflated bytes for each compressed byte", MAX_INFLATION_RATIO as usize)
    }

    pub fn map_too_large(what: &str, limit: usize) -> Self {
        Self::new(more_than(what, limit), "cut out a smaller area with `osmium extract`")
    }

    pub fn history() -> Self {
        Self::new(
            "this is a history file, with old and deleted versions of its objects",
            "make a snapshot with `osmium time-filter FILE -o map.osm.pbf`",
        )
    }

    pub fn changes() -> Self {
        Self::new(
            "this is a change file, not a map",
            "apply it to a map with `osmium apply-changes MAP FILE -o new.osm.pbf`",
        )
    }

    /// Says where in the file it is, in front of any narrower location: `line 4: way 2`.
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.place = format!("{place}: {}", self.0.place);
        self
    }

    pub fn in_files(self, files: String) -> LoadError {
        LoadError { files, error: self }
    }
}

impl From<&io::Error> for ReadError {
    fn from(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::truncated(),
            io::ErrorKind::FileTooLarge => Self::inflates_too_much(),
            io::ErrorKind::NotFound => Self::new("no such file", "check the path"),
            _ if error.raw_os_error().is_some() => {
                Self::new(format_args!("cannot be read: {error}"), "check the path and permissions")
            }
            _ => Self::damaged(format_args!("cannot be decompressed: {error}")),
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

fn more_than(what: &str, limit: usize) -> String {
    format!("more {what} than the limit of {limit}")
}

/// Text from a file, made short and safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 160;
    let shown = text.chars().take(SHOWN_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(SHOWN_CHARS).map(|_| '…')).collect()
}
