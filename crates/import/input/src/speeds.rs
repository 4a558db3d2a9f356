//! Speeds for a what-if, and a table of them.

use std::io::Read;

use crate::limits::{self, MAX_TABLE_SPEEDS};

use crate::cells::{excerpt, number};
use crate::columns::Column;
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
        let (&Self { way_id, kmh, .. }, range) = (self, limits::SPEED_RANGE_KMH);
        if kmh == 0.0 || range.contains(&kmh) {
            return Ok(());
        }
        Err(Error::usage(format_args!(
            "the speed on way {way_id} must be 0, or from {} to {} km/h, not {kmh}",
            range.start(),
            range.end(),
        )))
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
    /// Reads CSV with `way_id`, `speed_kmh` and perhaps `direction`. `name` is for messages.
    ///
    /// A direction is `forward`, `backward`, `both` or empty. Any bad row is an error.
    pub fn read_csv(name: &str, input: impl Read) -> Result<Vec<Self>, Error> {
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

fn speed(sheet: &Sheet<'_>, row: &Row) -> Result<Speed, String> {
    sheet.check_width(row)?;
    let [way, kmh, direction] = [0, 1, 2].map(|column| sheet.cell(row, column));
    let way_id = way_id(way).ok_or_else(|| {
        format!("{} is not a way's id, which is a whole number written in full", excerpt(way))
    })?;
    let kmh = number(kmh).ok_or_else(|| format!("{} is not a number of km/h", excerpt(kmh)))?;
    let direction = match &direction.to_ascii_lowercase()[..] {
        b"" | b"both" => Direction::Both,
        b"forward" => Direction::Forward,
        b"backward" => Direction::Backward,
        _ => return Err(format!("{} is not forward, backward or both", excerpt(direction))),
    };
    let speed = Speed::new(way_id, kmh, direction);
    speed.check().map(|()| speed).map_err(|cause| cause.to_string())
}

/// Exports write `way/123`, and pandas `123.0` in a column that has gaps.
fn way_id(cell: &[u8]) -> Option<i64> {
    let text = str::from_utf8(cell).ok()?;
    let text = text.strip_prefix("way/").or(text.strip_prefix('w')).unwrap_or(text);
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
