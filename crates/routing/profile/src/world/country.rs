//! What differs from country to country: the table in `countries.txt`.

use std::fmt;
use std::sync::LazyLock;

/// The table's text, for fingerprints of what is derived from it.
pub const COUNTRY_TABLE: &str = include_str!("../../countries.txt");
const KM_PER_MILE: f64 = 1.609_344;

/// A row of the table. The default stands for the sea and for countries that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Country(pub u16);

/// A kind of road that has a speed limit of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedZone {
    /// In a town.
    Urban,
    /// Outside one.
    Rural,
    /// An expressway.
    Trunk,
    /// A motorway.
    Motorway,
}

/// Whether the law admits someone to a kind of way that has no sign for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// It does.
    Yes,
    /// Only where they have no other way.
    EndsOnly,
    /// It does not.
    No,
}

#[derive(Default)]
struct Row {
    code: &'static str,
    name: &'static str,
    drives_on_left: bool,
    limits_kmh: [Option<f64>; 4],
    /// Trunk roads, cycleways, footways and bridleways.
    access: [&'static str; 4],
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let lines = COUNTRY_TABLE.lines().filter(|line| !line.starts_with('#'));
    [Row::default()].into_iter().chain(lines.map(row)).collect()
});

fn row(mut line: &'static str) -> Row {
    let mut cell = || {
        let (cell, rest) = line.split_once(' ').unwrap_or_default();
        line = rest.trim_start();
        cell
    };
    let limit = |text: &str| match text.strip_suffix("mph") {
        Some(miles) => miles.parse().ok().map(|miles: f64| miles * KM_PER_MILE),
        None if text == "none" => Some(f64::INFINITY),
        None => text.parse().ok(),
    };
    let (code, drives_on_left) = (cell(), cell() == "left");
    let (limits_kmh, access) = ([(); 4].map(|()| limit(cell())), [(); 4].map(|()| cell()));
    Row { code, name: line, drives_on_left, limits_kmh, access }
}

impl Country {
    /// The row for an ISO 3166 code in capitals, such as `DE` or `BE-VLG`.
    pub fn coded(code: &str) -> Option<Self> {
        ROWS.binary_search_by_key(&code, |row| row.code).ok().map(|row| Self(row as u16))
    }

    fn row(self) -> &'static Row {
        ROWS.get(usize::from(self.0)).unwrap_or(&ROWS[0])
    }

    /// Its two-letter code, which is empty for the default.
    pub fn code(self) -> &'static str {
        self.row().code.get(..2).unwrap_or_default()
    }

    /// Whether traffic keeps left.
    pub fn drives_on_left(self) -> bool {
        self.row().drives_on_left
    }

    /// A car's speed limit where no sign gives one. It is infinite if there is none.
    pub fn limit_kmh(self, zone: SpeedZone) -> Option<f64> {
        self.row().limits_kmh[zone as usize]
    }

    /// What it says of someone who is `walking`, or else cycling, on a `highway` of this value.
    pub fn admission(self, highway: &str, walking: bool) -> Option<Admission> {
        let column = match (highway, walking) {
            ("trunk" | "trunk_link", _) => 0,
            ("cycleway", true) => 1,
            ("footway", false) => 2,
            ("bridleway", _) => 3,
            _ => return None,
        };
        match self.row().access[column] {
            "yes" => Some(Admission::Yes),
            "foot" if walking => Some(Admission::Yes),
            "ends" => Some(Admission::EndsOnly),
            "no" => Some(Admission::No),
            _ => None,
        }
    }
}

impl fmt::Display for Country {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_whole_and_in_order() {
        assert!(ROWS.is_sorted_by(|a, b| a.code < b.code));
        for line in COUNTRY_TABLE.lines().filter(|line| !line.starts_with('#')) {
            let (cells, row): (Vec<_>, _) = (line.split_whitespace().collect(), row(line));
            assert!(["left", "right"].contains(&cells[1]) && row.name.len() > 3, "{line}");
            for (cell, limit) in cells[2..].iter().zip(row.limits_kmh) {
                assert_eq!(*cell == "-", limit.is_none(), "{line}");
            }
            let words = ["-", "yes", "no", "ends", "foot"];
            assert!(row.access.iter().all(|cell| words.contains(cell)), "{line}");
        }
    }
}
