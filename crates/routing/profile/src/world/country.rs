//! What differs from country to country: the tables in `countries.txt` and `lorries.txt`.

use std::fmt;
use std::sync::LazyLock;

use route_graph::imperial::KM_PER_MILE;

const COUNTRY_TABLE: &str = include_str!("../../countries.txt");
const LORRY_TABLE: &str = include_str!("../../lorries.txt");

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
    /// Trunk roads, cycleways, footways, pedestrian streets and bridleways.
    access: [&'static str; 5],
    lorries: Vec<LorryRow>,
}

struct LorryRow {
    over_t: f64,
    only_long: bool,
    /// On ordinary roads, expressways and motorways.
    limits_kmh: [Option<f64>; 3],
}

fn lines(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.starts_with('#'))
}

/// What the tables say, without their comments and layout, for fingerprints.
pub fn table_cells() -> impl Iterator<Item = &'static str> {
    lines(COUNTRY_TABLE).chain(lines(LORRY_TABLE)).flat_map(str::split_whitespace)
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let rows = [Row::default()].into_iter().chain(lines(COUNTRY_TABLE).map(row));
    let mut rows: Vec<_> = rows.collect();
    let lorries: Vec<Vec<_>> = lines(LORRY_TABLE).map(|l| l.split_whitespace().collect()).collect();
    for own in lorries.chunk_by(|a, b| a[0] == b[0]) {
        // A region's rows follow its country's, and replace them.
        for row in rows.iter_mut().filter(|row| row.code.starts_with(own[0][0])) {
            row.lorries = own.iter().filter_map(|cells| lorry_row(cells)).collect();
        }
    }
    rows
});

fn limit(text: &str) -> Option<f64> {
    match text.strip_suffix("mph") {
        Some(miles) => miles.parse().ok().map(|miles: f64| miles * KM_PER_MILE),
        None if text == "none" => Some(f64::INFINITY),
        None => text.parse().ok(),
    }
}

fn lorry_row(cells: &[&str]) -> Option<LorryRow> {
    let [_, over_t, long, road, expressway, motorway] = *cells else { return None };
    let limits_kmh = [road, expressway, motorway].map(limit);
    Some(LorryRow { over_t: over_t.parse().ok()?, only_long: long == "yes", limits_kmh })
}

fn row(mut line: &'static str) -> Row {
    let mut cell = || {
        let (cell, rest) = line.split_once(' ').unwrap_or_default();
        line = rest.trim_start();
        cell
    };
    let (code, drives_on_left) = (cell(), cell() == "left");
    let (limits_kmh, access) = ([(); 4].map(|()| limit(cell())), [(); 5].map(|()| cell()));
    Row { code, name: line, drives_on_left, limits_kmh, access, lorries: Vec::new() }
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

    /// The national limit for a lorry of this weight, which `is_long` if it is articulated.
    pub fn lorry_limit_kmh(self, zone: SpeedZone, weight_t: f64, is_long: bool) -> Option<f64> {
        let fits = |row: &&LorryRow| weight_t > row.over_t && (is_long || !row.only_long);
        self.row().lorries.iter().rfind(fits)?.limits_kmh[(zone as usize).saturating_sub(1)]
    }

    /// What it says of someone who is `walking`, or else cycling, on a `highway` of this value.
    pub fn admission(self, highway: &str, walking: bool) -> Option<Admission> {
        let column = match (highway, walking) {
            ("trunk" | "trunk_link", _) => 0,
            ("cycleway", true) => 1,
            ("footway", false) => 2,
            ("pedestrian", false) => 3,
            ("bridleway", _) => 4,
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
        for line in lines(COUNTRY_TABLE) {
            let (cells, row): (Vec<_>, _) = (line.split_whitespace().collect(), row(line));
            assert!(["left", "right"].contains(&cells[1]) && row.name.len() > 3, "{line}");
            for (cell, limit) in cells[2..].iter().zip(row.limits_kmh) {
                assert_eq!(*cell == "-", limit.is_none(), "{line}");
            }
            let words = ["-", "yes", "no", "ends", "foot"];
            assert!(row.access.iter().all(|cell| words.contains(cell)), "{line}");
        }
        assert!(lines(LORRY_TABLE).is_sorted_by_key(|line| line.split(' ').next()));
        for line in lines(LORRY_TABLE) {
            let cells: Vec<_> = line.split_whitespace().collect();
            assert!(Country::coded(cells[0]).is_some(), "{line}");
            assert!(lorry_row(&cells).is_some_and(|row| row.limits_kmh[0].is_some()), "{line}");
        }
    }
}
