//! Which columns of a table hold its places, for a program that has the table in memory.

use route_formats::tables::cells::push_text;
use route_formats::traces::names;
use route_graph::Error;
use route_input::places::{ADDRESS_COLUMNS, POINT_COLUMNS};
use route_input::sheet::Sheet;

use crate::journey::Trips;

/// The columns that would be read from a CSV file with some headings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// Whether they hold addresses, and not coordinates.
    pub has_addresses: bool,
    /// Their indexes among the headings.
    pub indexes: Vec<usize>,
}

impl Columns {
    /// The latitude and the longitude; or the address, and then any house number and town.
    /// `name` is for messages.
    pub fn of_places(name: &str, headings: &[impl AsRef<str>]) -> Result<Self, Error> {
        let header = header(headings);
        Sheet::with_layouts(name, &header[..], &[&POINT_COLUMNS, &ADDRESS_COLUMNS]).map(Self::of)
    }

    /// The latitude and the longitude of the start and then of the goal, or their two addresses.
    pub fn of_trips(name: &str, headings: &[impl AsRef<str>]) -> Result<Self, Error> {
        Trips::read(name, &header(headings)[..]).map(|trips| Self::of(trips.0.sheet))
    }

    /// The index of the obvious column of places' ids, if there is one.
    pub fn id(headings: &[impl AsRef<str>]) -> Option<usize> {
        let headings = Vec::from_iter(headings.iter().map(AsRef::as_ref));
        route_input::ids::candidates(&headings, &[]).first().copied()
    }

    /// The index of the obvious column that tells GPS traces apart, if there is one.
    pub fn trace_id(headings: &[impl AsRef<str>]) -> Option<usize> {
        names::id(headings.iter().map(AsRef::as_ref), None)
    }

    /// The index of the obvious column of their fixes' times, if there is one.
    pub fn trace_time(headings: &[impl AsRef<str>]) -> Option<usize> {
        let [date, time] = names::date_and_time(headings.iter().map(AsRef::as_ref));
        time.or(date)
    }

    fn of(sheet: Sheet<'_>) -> Self {
        Self {
            has_addresses: sheet.layout == 1,
            indexes: sheet.indexes.into_iter().flatten().collect(),
        }
    }
}

fn header(headings: &[impl AsRef<str>]) -> Vec<u8> {
    let mut line = Vec::new();
    for heading in headings {
        push_text(&mut line, heading.as_ref().as_bytes());
        line.push(b',');
    }
    line
}
