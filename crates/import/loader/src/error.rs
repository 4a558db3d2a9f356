//! Why a file is refused, and what to do about it.

use std::fmt::Display;
use std::io;

use route_graph::limits::MAX_INFLATION_RATIO;

/// A map that cannot be read. It displays as `FILE: place: cause; remedy`.
#[derive(Debug, thiserror::Error)]
#[error("{files}: {}{}; {}", .fault.0.place, .fault.0.cause, .fault.0.remedy)]
#[non_exhaustive]
pub struct LoadError {
    files: String,
    fault: Fault,
}

const DISORDER: &str = "an object is out of place";
pub(crate) const FETCH_AGAIN: &str = "download or export it again";

/// A [`LoadError`] that does not know its file yet. The box keeps the parsers' results small.
#[derive(Debug)]
pub(crate) struct Fault(Box<Message>);

#[derive(Debug)]
struct Message {
    /// Empty, or ending in a colon and a space.
    place: String,
    cause: String,
    remedy: String,
}

impl Fault {
    #[cold]
    pub fn new(cause: impl Display, remedy: impl Display) -> Self {
        let (cause, remedy) = (cause.to_string(), remedy.to_string());
        Self(Box::new(Message { place: String::new(), cause, remedy }))
    }

    pub fn damaged(cause: impl Display) -> Self {
        Self::new(cause, format_args!("the file is damaged: {FETCH_AGAIN}"))
    }

    /// A PBF file turns out not to be sorted by type. The import starts again, so nobody sees it.
    pub fn disorder() -> Self {
        Self::damaged(DISORDER)
    }

    pub fn is_disorder(&self) -> bool {
        self.0.cause == DISORDER
    }

    pub fn cut_short() -> Self {
        Self::new("the file is truncated: it ends in the middle of its data", FETCH_AGAIN)
    }

    pub fn over_limit(what: &str, limit: usize) -> Self {
        Self::new(
            format_args!("more {what} than the limit of {limit}"),
            format_args!("no real map comes near it, so {FETCH_AGAIN}"),
        )
    }

    pub fn inflates_too_much() -> Self {
        Self::over_limit("inflated bytes for each compressed byte", MAX_INFLATION_RATIO as usize)
    }

    pub fn map_too_large(what: &str, limit: usize) -> Self {
        Self::new(
            format_args!("more {what} than the limit of {limit}"),
            "cut out a smaller area with `osmium extract`",
        )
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

    /// Adds a place, in front of any narrower one.
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.place = format!("{place}: {}", self.0.place);
        self
    }

    pub fn in_files(self, files: String) -> LoadError {
        LoadError { files, fault: self }
    }
}

impl From<&io::Error> for Fault {
    fn from(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::cut_short(),
            io::ErrorKind::FileTooLarge => Self::inflates_too_much(),
            io::ErrorKind::NotFound => Self::new("no such file", "check the path"),
            _ if error.raw_os_error().is_some() => {
                Self::new(format_args!("cannot be read: {error}"), "check the path and permissions")
            }
            _ => Self::damaged(format_args!("cannot be decompressed: {error}")),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

/// Text from a file, made short and safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 160;
    let shown = text.chars().take(SHOWN_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(SHOWN_CHARS).map(|_| '…')).collect()
}
