//! What the user should know about the answer to a question on many places.

use std::fmt;

use route_graph::words::distance_text;
use route_input::ids::IdNotice;

use crate::beside::Beside;

/// What can be wrong with a place of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    Unreadable,
    NotFound,
    Ambiguous,
    /// Its address was found only in part.
    Rough,
    NoRoad {
        within_m: f64,
    },
    /// Its nearest road is closed or cut off.
    Moved,
}

#[derive(Clone, Debug)]
pub enum Notice {
    /// `first` says where in its file the first such place is, and perhaps why.
    Places {
        file: String,
        mishap: Mishap,
        count: u64,
        of: u64,
        first: String,
    },
    /// Most places are off the map, but on it with latitude and longitude swapped.
    Swapped {
        file: String,
        count: u64,
    },
    Ids {
        file: String,
        notice: IdNotice,
    },
    RepeatedId {
        file: String,
        id: String,
        at: String,
    },
    /// Trips that add to no load, with how many did so before the what-if.
    Unrouted {
        count: u64,
        of: u64,
        before: Option<u64>,
    },
    /// Text that is not UTF-8 has gone into JSON.
    Garbled {
        file: String,
    },
    Beside(Beside),
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable => "could not be read",
            Self::NotFound => "have an address that is not on the map",
            Self::Ambiguous => "have an address that fits several places",
            Self::Rough => "have an address that was found only in part",
            Self::NoRoad { within_m } => {
                return write!(f, "had no usable road within {}", distance_text(*within_m));
            }
            Self::Moved => {
                "are on a road that is cut off or closed, and are moved for routes beyond it"
            }
        })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Places { file, mishap, count, of, first } => {
                write!(f, "{file}: {count} of {of} points {mishap}; the first is at {first}")
            }
            Self::Swapped { file, count } => write!(
                f,
                "{file}: latitude and longitude look swapped: \
                 {count} of its points would be on the map the other way round"
            ),
            Self::Ids { file, notice } => write!(f, "{file}: {notice}"),
            Self::RepeatedId { file, id, at } => {
                write!(f, "{file}: ids are not unique; the first repeat is {id} at {at}")
            }
            Self::Unrouted { count, of, before } => {
                write!(f, "{count} of {of} trips have no route, and add to no load")?;
                before.map_or(Ok(()), |before| write!(f, " ({before} before the what-if)"))
            }
            Self::Garbled { file } => write!(
                f,
                "{file}: some of its text is not UTF-8, and shows as \u{fffd} in GeoJSON; \
                 save the file as UTF-8 to keep it"
            ),
            Self::Beside(beside) => beside.fmt(f),
        }
    }
}
