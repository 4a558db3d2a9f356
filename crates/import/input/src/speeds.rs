//! Speeds for a what-if, and a table of them.

use std::fmt::Display;

use crate::limits::{self, MAX_TABLE_SPEEDS};

use crate::cells::{excerpt, number};
use crate::columns::Column;
use crate::reader::TableInput;
use crate::sheet::{Row, Sheet};
use route_graph::Error;

/// The speed on one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Speed {
    /// The way's OpenStreetMap id.
    pub way_id: i64,
    /// The speed in km/h. Zero closes the way.
    pub kmh: f64,
    /// The direction in which it holds.
    pub direction: Direction,
}

impl Speed {
    /// `kmh` on the way `way_id`.
    pub fn new(way_id: i64, kmh: f64, direction: Direction) -> Self {
        Self { way_id, kmh, direction }
    }

    /// Fails if the speed is out of range.
    pub fn check(&self) -> Result<(), Error> {
        check_range(self.kmh, format_args!("on way {}", self.way_id)).map_err(Error::usage)
    }
}

/// A direction of travel, relative to the order of a way's nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// Either.
    #[default]
    Both,
    /// With the way.
    Forward,
    /// Against the way.
    Backward,
}

impl Speed {
    /// Reads a table with `way_id`, `speed_kmh` and perhaps `direction`. `name` is for messages.
    ///
    /// A direction is `forward`, `backward`, `both` or empty. Any bad row is an error.
    pub fn read_csv<'a>(name: &str, input: impl Into<TableInput<'a>>) -> Result<Vec<Self>, Error> {
        let mut sheet =
            Sheet::new(name, input, &[Column::WAY_ID, Column::SPEED, Column::DIRECTION])?;
        let mut speeds = Vec::new();
        while let Some(row) = sheet.next_row(true)? {
            if speeds.len() == MAX_TABLE_SPEEDS {
                let cause = format_args!("a table may have at most {MAX_TABLE_SPEEDS} speeds");
                return Err(sheet.error(row.line, cause));
            }
            speeds.push(speed(&sheet, &row).map_err(|cause| sheet.error(row.line, cause))?);
        }
        Ok(speeds)
    }
}

/// The row of a sheet whose first three columns are the way, the speed and the direction.
pub(crate) fn speed(sheet: &Sheet<'_>, row: &Row) -> Result<Speed, String> {
    sheet.check_width(row)?;
    let [way, speed, direction] = [0, 1, 2].map(|column| sheet.cell(row, column));
    let way_id = osm_id(way, "way")?;
    let direction = match &direction.to_ascii_lowercase()[..] {
        b"" | b"both" => Direction::Both,
        b"forward" => Direction::Forward,
        b"backward" => Direction::Backward,
        _ => return Err(format!("{} is not forward, backward or both", excerpt(direction))),
    };
    Ok(Speed::new(way_id, kmh(speed, format_args!("on way {way_id}"))?, direction))
}

/// The speed in a cell. A message says `where_` it was meant to hold.
pub(crate) fn kmh(cell: &[u8], where_: impl Display) -> Result<f64, String> {
    let kmh = number(cell).ok_or_else(|| format!("{} is not a number of km/h", excerpt(cell)))?;
    check_range(kmh, where_).map(|()| kmh)
}

fn check_range(kmh: f64, where_: impl Display) -> Result<(), String> {
    let range = limits::SPEED_RANGE_KMH;
    if kmh == 0.0 || range.contains(&kmh) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(format!("the speed {where_} must be 0, or from {least} to {most} km/h, not {kmh}"))
}

/// The id of a `kind` of object. Exports write `way/123`, and pandas `123.0` in a column that has gaps.
pub(crate) fn osm_id(cell: &[u8], kind: &str) -> Result<i64, String> {
    let id = str::from_utf8(cell).ok().and_then(|text| {
        let in_full = text.strip_prefix(kind).and_then(|rest| rest.strip_prefix('/'));
        let text = in_full.or(text.strip_prefix(&kind[..1])).unwrap_or(text);
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    });
    id.ok_or_else(|| {
        format!("{} is not a {kind}'s id, which is a whole number written in full", excerpt(cell))
    })
}
