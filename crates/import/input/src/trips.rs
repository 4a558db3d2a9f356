//! A table of trips, read as it comes.

use route_graph::Error;

use crate::address_columns::{AddressColumns, FROM, TO};
use crate::cells;
use crate::columns::Column;
use crate::location::Location;
use crate::reader::TableInput;
use crate::sheet::{Row, Sheet};
use crate::time::Time;

/// The columns of a trip that is given by coordinates.
pub const TRIP_COLUMNS: [Column; 4] =
    [Column::FROM_LAT, Column::FROM_LON, Column::TO_LAT, Column::TO_LON];

/// A table of trips, of which only the header has been read.
pub struct Trips<'a> {
    pub sheet: Sheet<'a>,
    /// Of the start and of the goal, if it has addresses.
    pub addresses: [AddressColumns; 2],
    /// Each row's own time: to leave, or with `arrives` to be there.
    pub time_column: Option<usize>,
    pub arrives: bool,
    pub weight_column: Option<usize>,
}

/// A start and a goal.
#[derive(Clone, Debug)]
pub struct Journey {
    /// When it starts, if not at the router's time.
    pub depart: Option<Time>,
    /// When it has to have ended, instead.
    pub arrive: Option<Time>,
    /// How much it counts towards the load of a way. The default is 1.
    pub weight: f64,
    /// If a row's time cannot be read, its start has that flaw.
    pub ends: [Location; 2],
    /// Its row in a file, with as many cells as the header.
    pub row: Option<Row>,
}

impl Journey {
    /// Whether one of its addresses was found only in part.
    pub fn is_rough(&self) -> bool {
        self.ends.iter().any(Location::is_rough)
    }
}

impl<'a> Trips<'a> {
    pub fn read(name: &str, input: impl Into<TableInput<'a>>) -> Result<Self, Error> {
        let layouts: [&[Column]; 2] = [&TRIP_COLUMNS, &[Column::FROM_ADDRESS, Column::TO_ADDRESS]];
        let sheet = Sheet::with_layouts(name, input, &layouts)?;
        let addresses = [sheet.address(0, FROM), sheet.address(1, TO)];
        Ok(Self { sheet, addresses, time_column: None, arrives: false, weight_column: None })
    }

    /// Whether the trips' ends are given in words.
    pub fn has_addresses(&self) -> bool {
        self.sheet.layout == 1
    }

    /// Waits for one row, and adds those that have arrived with it. None are left at the end.
    pub fn next_chunk(&mut self, most: usize) -> Result<Vec<Journey>, Error> {
        let mut chunk = Vec::new();
        while chunk.len() < most
            && let Some(row) = self.sheet.next_row(chunk.is_empty())?
        {
            chunk.push(self.trip(row)?);
        }
        Ok(chunk)
    }

    /// A weight that cannot be read is an error: a sum has no status to show what it lacks.
    fn trip(&mut self, mut row: Row) -> Result<Journey, Error> {
        let time = self.time_column.map(|at| cells::time(&self.sheet.in_iso(row.cell(at), at)?));
        let sheet = &self.sheet;
        let cell = |column| sheet.cell(&row, column);
        let mut ends = [0, 1].map(|end| match sheet.check_width(&row) {
            Err(cause) => Location::flawed(cause),
            Ok(()) if self.has_addresses() => self.addresses[end].location(|at| row.cell(at)),
            Ok(()) => cells::place(cell(2 * end), cell(2 * end + 1)).into(),
        });
        let time = time.transpose().unwrap_or_else(|cause| {
            ends[0] = Location::flawed(cause);
            None
        });
        let weight = self
            .weight_column
            .filter(|_| !ends.iter().any(|end| matches!(end, Location::Flawed(_))));
        let weight =
            weight.map_or(Ok(1.0), |at| cells::quantity(row.cell(at), sheet.decimal_mark()));
        let weight = weight.map_err(|cause| sheet.error(row.line, cause))?;
        row.cells.resize(sheet.header.len(), Vec::new());
        // The output's coordinates have decimal points and no padding, whatever the input had.
        for &index in sheet.indexes.iter().flatten() {
            let cell = &mut row.cells[index];
            if !self.has_addresses() && cells::number(cell).is_some() {
                cell.retain(|byte| !byte.is_ascii_whitespace());
                cell.iter_mut().filter(|byte| **byte == b',').for_each(|byte| *byte = b'.');
            }
        }
        let (depart, arrive) = if self.arrives { (None, time) } else { (time, None) };
        Ok(Journey { depart, arrive, weight, ends, row: Some(row) })
    }
}
