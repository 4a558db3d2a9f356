//! Which columns of a table hold its places, for a program that has the table in memory.

use route_formats::tables::cells::push_text;
use route_formats::traces::names;
use route_graph::Error;
use route_input::address_columns::AddressColumns;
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
    /// For each address, the indexes of all the columns that it is spread over.
    pub addresses: Vec<Vec<usize>>,
}

impl Columns {
    /// The latitude and the longitude; or the columns of the address.
    /// `name` is for messages.
    pub fn of_places(name: &str, headings: &[impl AsRef<str>]) -> Result<Self, Error> {
        let header = header(headings);
        let sheet = Sheet::with_layouts(name, &header[..], &[&POINT_COLUMNS, &ADDRESS_COLUMNS])?;
        let mut columns = Self::of(&sheet, &[sheet.address(0, &[])]);
        columns.indexes = columns.addresses.first().cloned().unwrap_or(columns.indexes);
        Ok(columns)
    }

    /// The latitude and the longitude of the start and then of the goal, or their two addresses.
    pub fn of_trips(name: &str, headings: &[impl AsRef<str>]) -> Result<Self, Error> {
        Trips::read(name, &header(headings)[..])
            .map(|Trips(trips)| Self::of(&trips.sheet, &trips.addresses))
    }

    /// Each row's address on one line. `headings` and each row are cut down to the columns of one
    /// of [`Columns::addresses`].
    pub fn join_addresses(headings: &[String], rows: &[Vec<String>]) -> Vec<String> {
        let columns = AddressColumns::of_all(headings);
        let texts = rows
            .iter()
            .map(|row| columns.text(|at| row.get(at).map_or(&[], |cell| cell.as_bytes())));
        texts.map(|text| String::from_utf8_lossy(&text).into_owned()).collect()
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

    fn of(sheet: &Sheet<'_>, addresses: &[AddressColumns]) -> Self {
        let addresses = addresses.iter().filter(|_| sheet.layout == 1);
        Self {
            has_addresses: sheet.layout == 1,
            indexes: sheet.indexes.iter().flatten().copied().collect(),
            addresses: addresses.map(|columns| columns.indexes().collect()).collect(),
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
