//! A table of addresses or of positions to geocode, read as it comes.

use route_graph::Error;

use crate::address_columns::AddressColumns;
use crate::cells;
use crate::columns::Column;
use crate::location::Location;
use crate::places::POINT_COLUMNS;
use crate::reader::TableInput;
use crate::sheet::{Row, Sheet};

/// A table of which only the header has been read.
pub struct Lookups<'a> {
    pub sheet: Sheet<'a>,
    /// `None` if its coordinates are to be looked up.
    address: Option<AddressColumns>,
}

impl<'a> Lookups<'a> {
    /// Of a table that has both, the addresses are taken, unless it `is_reverse`.
    pub fn read(
        name: &str,
        input: impl Into<TableInput<'a>>,
        is_reverse: bool,
    ) -> Result<Self, Error> {
        let layouts: [&[Column]; 2] = [&POINT_COLUMNS, &[Column::ADDRESS]];
        let sheet = Sheet::with_layouts(name, input, &layouts[..if is_reverse { 1 } else { 2 }])?;
        let main = match sheet.layout {
            0 => AddressColumns::street_in(&sheet.header).filter(|_| !is_reverse),
            _ => sheet.indexes[0],
        };
        Ok(Self { address: main.map(|main| AddressColumns::of(&sheet.header, main, &[])), sheet })
    }

    pub fn is_reverse(&self) -> bool {
        self.address.is_none()
    }

    /// Waits for one row, and adds those that have arrived with it. None are left at the end.
    pub fn next_chunk(&mut self, most: usize) -> Result<Vec<(Row, Location)>, Error> {
        let mut chunk = Vec::new();
        while chunk.len() < most
            && let Some(mut row) = self.sheet.next_row(chunk.is_empty())?
        {
            let location = match (self.sheet.check_width(&row), &self.address) {
                (Err(cause), _) => Location::flawed(cause),
                (_, Some(address)) => address.location(|at| row.cell(at)),
                (_, None) => {
                    cells::place(self.sheet.cell(&row, 0), self.sheet.cell(&row, 1)).into()
                }
            };
            row.cells.resize(self.sheet.header.len(), Vec::new());
            chunk.push((row, location));
        }
        Ok(chunk)
    }
}
