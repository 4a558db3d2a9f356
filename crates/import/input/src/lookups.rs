//! Addresses or positions to geocode, from a table that is read as it comes, or from GeoJSON.

use indexmap::IndexSet;
use route_graph::Error;

use crate::address_columns::AddressColumns;
use crate::cells;
use crate::columns::{Column, read_header};
use crate::geojson;
use crate::limits::MAX_CSV_COLUMNS;
use crate::location::Location;
use crate::place::Entry;
use crate::places::{ADDRESS_COLUMNS, POINT_COLUMNS, Places, Role};
use crate::reader::TableInput;
use crate::rows::Cells;
use crate::sheet::{Row, Sheet};

/// The cells that are looked up at a time, so that wide rows take no more memory than narrow ones.
const CHUNK_CELLS: usize = 1 << 20;
/// The columns in which a feature's point is written.
const AXES: [&[u8]; 2] = [b"lat", b"lon"];

/// A table of which only the header has been read.
pub struct Lookups<'a> {
    /// The file's name, for messages.
    pub name: String,
    pub header: Cells,
    /// `None` if its coordinates are to be looked up.
    address: Option<AddressColumns>,
    source: Source<'a>,
}

enum Source<'a> {
    Table(Box<Sheet<'a>>),
    /// With the names of the header, which are the features' properties and perhaps `id`.
    Features(std::vec::IntoIter<Entry>, IndexSet<Vec<u8>>),
}

impl<'a> Lookups<'a> {
    /// Of a table that has both, the addresses are taken, unless it `is_reverse`.
    pub fn read(name: &str, input: TableInput<'a>, is_reverse: bool) -> Result<Self, Error> {
        let (is_geojson, input) =
            geojson::sniff(input).map_err(|cause| Error::file(name, cause))?;
        if is_geojson {
            return Self::of_features(Places::read(name, input, &[], Role::Any)?, is_reverse);
        }
        let layouts: [&[Column]; 2] = [&POINT_COLUMNS, &ADDRESS_COLUMNS];
        let sheet = Sheet::with_layouts(name, input, &layouts[..if is_reverse { 1 } else { 2 }])?;
        let main = match sheet.layout {
            0 => AddressColumns::street_in(&sheet.header).filter(|_| !is_reverse),
            _ => sheet.indexes[0],
        };
        Ok(Self {
            name: sheet.name.clone(),
            header: sheet.header.clone(),
            address: main.map(|main| AddressColumns::of(&sheet.header, main, &[])),
            source: Source::Table(Box::new(sheet)),
        })
    }

    fn of_features(list: Places, is_reverse: bool) -> Result<Self, Error> {
        let id =
            list.entries.iter().any(|entry| entry.has_own_id).then_some(list.id_name.as_bytes());
        let fields = list.entries.iter().flat_map(|entry| &entry.fields);
        let names = IndexSet::<_>::from_iter(id.into_iter().chain(fields.map(|it| &*it.name)));
        if names.len() > MAX_CSV_COLUMNS {
            let cause = format_args!("its features may have at most {MAX_CSV_COLUMNS} properties");
            return Err(Error::file(&list.name, cause));
        }
        let mut header = Cells::from_iter(names.into_iter().map(Vec::from));
        let main = match list.entries.iter().any(|entry| entry.location.waypoint().is_ok()) {
            true => AddressColumns::street_in(&header),
            false => read_header(&ADDRESS_COLUMNS, &header).indexes[0],
        };
        let address = main.filter(|_| !is_reverse).map(|at| AddressColumns::of(&header, at, &[]));
        header.extend(AXES.into_iter().filter(|_| address.is_none()).map(Vec::from));
        let names = IndexSet::from_iter(header);
        let header = names.iter().cloned().collect();
        let source = Source::Features(list.entries.into_iter(), names);
        Ok(Self { name: list.name, header, address, source })
    }

    pub fn is_reverse(&self) -> bool {
        self.address.is_none()
    }

    /// What the numbers of its rows count.
    pub fn unit(&self) -> &'static str {
        if matches!(self.source, Source::Table(_)) { "line" } else { "feature" }
    }

    /// How much of a table is done with.
    pub fn bytes_used(&self) -> u64 {
        if let Source::Table(sheet) = &self.source { sheet.bytes_used } else { 0 }
    }

    /// Waits for one row, and adds those that have arrived with it. None are left at the end.
    pub fn next_chunk(&mut self, most: usize) -> Result<Vec<(Row, Location)>, Error> {
        let (mut chunk, width) = (Vec::new(), self.header.len());
        while chunk.len() < most.min(CHUNK_CELLS / width.max(1))
            && let Some((mut row, position)) = self.source.next(chunk.is_empty())?
        {
            let location = match (position, &self.address) {
                (Err(cause), _) => Location::flawed(cause),
                (_, Some(address)) => address.location(|at| row.cell(at)),
                (Ok(position), None) => position,
            };
            row.cells.resize(width, Vec::new());
            chunk.push((row, location));
        }
        Ok(chunk)
    }
}

/// A row with its coordinates, or with why none of its cells can be trusted.
type Positioned = (Row, Result<Location, String>);

impl Source<'_> {
    fn next(&mut self, wait: bool) -> Result<Option<Positioned>, Error> {
        Ok(match self {
            Self::Table(sheet) => sheet.next_row(wait)?.map(|row| {
                let position = sheet.check_width(&row).map(|()| match sheet.layout {
                    0 => cells::place(sheet.cell(&row, 0), sheet.cell(&row, 1)).into(),
                    _ => Location::flawed("it has no coordinates".to_string()),
                });
                (row, position)
            }),
            Self::Features(entries, names) => entries.next().map(|entry| {
                let mut cells = vec![Vec::new(); names.len()];
                if entry.has_own_id {
                    cells[0] = entry.id;
                }
                if let Location::At(place) = entry.location {
                    for (axis, degrees) in AXES.into_iter().zip([place.lat(), place.lon()]) {
                        if let Some(at) = names.get_index_of(axis) {
                            cells[at] = degrees.to_string().into();
                        }
                    }
                }
                for field in entry.fields {
                    let at = names.get_index_of(&*field.name).expect("the header has every name");
                    cells[at] = field.cell.into();
                }
                (Row { line: entry.position, cells }, Ok(entry.location))
            }),
        })
    }
}
