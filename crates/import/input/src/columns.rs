//! Tells columns by their names.

use crate::address_columns::{self, End, FROM, TO};
use crate::cells::excerpt;
use crate::heading::Heading;

const LAT: &[&str] = &["lat", "latitude", "latitud", "latitudine", "breite", "breitengrad"];
const LON: &[&str] =
    &["lon", "lng", "long", "longitude", "longitud", "longitudine", "länge", "längengrad"];
/// These have other meanings too, so in a longer name only [`QUALIFIERS`] may follow them.
const EVERYDAY_WORDS: &[&str] = &["long", "länge", "breite"];
const QUALIFIERS: &[&str] =
    &["deg", "degrees", "dd", "dec", "decimal", "grad", "wgs", "84", "4326", "coord", "n", "e"];

/// A column that a table is searched for.
#[derive(Clone, Copy)]
pub struct Column {
    /// As the documentation spells it.
    pub name: &'static str,
    /// Whether a table that lacks it is refused.
    pub is_required: bool,
    kind: Kind,
    /// A heading with one of these words is another column.
    shuns: &'static [&'static str],
}

#[derive(Clone, Copy)]
enum Kind {
    Id,
    Address(End),
    /// Has one of these names, once all but letters and digits is dropped.
    Named(&'static [&'static str]),
    /// Has a word for an axis, or else its letter, and a word for an end of a trip if there are any.
    Coordinate {
        words: &'static [&'static str],
        letter: &'static str,
        end: &'static [&'static str],
    },
}

impl Column {
    /// A place's latitude.
    pub const LAT: Self = Self::coordinate("lat", LAT, "y", &[]);
    /// A place's longitude.
    pub const LON: Self = Self::coordinate("lon", LON, "x", &[]);
    /// The latitude of a trip's start.
    pub const FROM_LAT: Self = Self::coordinate("from_lat", LAT, "y", FROM);
    /// The longitude of a trip's start.
    pub const FROM_LON: Self = Self::coordinate("from_lon", LON, "x", FROM);
    /// The latitude of a trip's goal.
    pub const TO_LAT: Self = Self::coordinate("to_lat", LAT, "y", TO);
    /// The longitude of a trip's goal.
    pub const TO_LON: Self = Self::coordinate("to_lon", LON, "x", TO);
    /// A place in words, or the main column of those that it is spread over.
    pub const ADDRESS: Self = Self::address("address", &[]);
    /// A trip's start in words.
    pub const FROM_ADDRESS: Self = Self::address("from_address", FROM);
    /// A trip's goal in words.
    pub const TO_ADDRESS: Self = Self::address("to_address", TO);
    /// The obvious column of ids, if there is one. Of several that are as obvious, the first.
    pub const ID: Self = Self { name: "id", is_required: false, kind: Kind::Id, shuns: &[] };
    /// When a fix was taken.
    pub const TIME: Self = Self::named(
        "time",
        false,
        &["time", "timestamp", "datetime", "ts", "t", "utc", "timeutc", "unixtime", "epoch"],
    );
    /// An OpenStreetMap way.
    pub const WAY_ID: Self = Self::named("way_id", true, &["wayid", "way", "osmid", "osmwayid"]);
    /// A speed in km/h.
    pub const SPEED: Self =
        Self::named("speed_kmh", true, &["speedkmh", "speedkph", "speed", "kmh", "kph"]);
    /// The direction in which a speed holds.
    pub const DIRECTION: Self = Self::named("direction", false, &["direction", "dir"]);

    /// A column with one of `names`, which are in lower case and have only letters and digits.
    pub const fn named(
        name: &'static str,
        is_required: bool,
        names: &'static [&'static str],
    ) -> Self {
        Self { name, is_required, kind: Kind::Named(names), shuns: &[] }
    }

    const fn address(name: &'static str, end: End) -> Self {
        Self { name, is_required: true, kind: Kind::Address(end), shuns: &[] }
    }

    /// This column, but for headings with one of these words.
    pub const fn without(self, shuns: &'static [&'static str]) -> Self {
        Self { shuns, ..self }
    }

    const fn coordinate(
        name: &'static str,
        words: &'static [&'static str],
        letter: &'static str,
        end: &'static [&'static str],
    ) -> Self {
        Self { name, is_required: true, kind: Kind::Coordinate { words, letter, end }, shuns: &[] }
    }

    /// A table may well have several kinds of id, but not two columns that are both just `id`.
    fn may_not_tie(self, looseness: u32) -> bool {
        !matches!(self.kind, Kind::Id) || looseness == 0
    }

    /// How far a heading is from this column's plain name, if it may mean this column at all.
    fn looseness(self, heading: &Heading) -> Option<u32> {
        let (words, letter, end) = match self.kind {
            _ if heading.words.iter().any(|word| self.shuns.contains(&word.as_str())) => {
                return None;
            }
            Kind::Id => return heading.looseness_as_id(),
            Kind::Address(end) => return address_columns::looseness(heading, end),
            Kind::Named(names) => return names.contains(&heading.joined.as_str()).then_some(0),
            Kind::Coordinate { words, letter, end } => (words, letter, end),
        };
        let is_pair =
            |first: &str, second: &str| heading.joined.strip_prefix(first) == Some(second);
        let is_just = |axes: &[&str], ends: &[&str]| {
            let ends = if end.is_empty() { &[""] } else { ends };
            axes.iter().any(|axis| ends.iter().any(|end| is_pair(end, axis) || is_pair(axis, end)))
        };
        let is_meant = |at: usize| {
            let qualifies = |word: &String| [QUALIFIERS, end].concat().contains(&word.as_str());
            !EVERYDAY_WORDS.contains(&heading.words[at].as_str())
                || heading.words[at + 1..].iter().all(qualifies)
        };
        let has = |wanted: &[&str]| {
            let mut words = heading.words.iter().enumerate();
            words.any(|(at, word)| wanted.contains(&word.as_str()) && is_meant(at))
        };
        let mentions = |axes: &[&str]| has(axes) && (end.is_empty() || has(end));
        let readings = [
            is_just(words, &end[..end.len().min(1)]),
            is_just(words, end),
            mentions(words),
            is_just(&[letter], end),
            mentions(&[letter]),
        ];
        readings.iter().position(|&holds| holds).map(|index| index as u32)
    }
}

/// A row, read as the header of a table.
pub(crate) struct Reading {
    /// For each column, its place in the row.
    pub indexes: Vec<Option<usize>>,
    /// The lower, the likelier that the row is the header: the required columns that it lacks,
    /// and how loosely it names the others.
    pub doubt: (usize, u32),
    /// Why the row will not do.
    pub fault: Option<String>,
}

pub(crate) fn read_header(columns: &[Column], cells: &[Vec<u8>]) -> Reading {
    let headings: Vec<_> = cells.iter().map(|cell| Heading::new(cell)).collect();
    let (mut indexes, mut missing, mut looseness, mut fault) = (Vec::new(), Vec::new(), 0, None);
    for column in columns {
        let fits = headings.iter().zip(0..).filter_map(|(h, at)| Some((column.looseness(h)?, at)));
        let mut fits: Vec<(u32, usize)> = fits.collect();
        // One cell that names two columns is a title, or a row that has another separator.
        fits.retain(|fit| !indexes.contains(&Some(fit.1)));
        fits.sort_unstable();
        match fits[..] {
            [] if column.is_required => missing.push(column.name),
            [(best, first), (next, second), ..] if best == next && column.may_not_tie(best) => {
                let [first, second] = [first, second].map(|at| excerpt(&cells[at]));
                let name = column.name;
                fault = Some(format!("both {first} and {second} could be {name}; rename one"));
            }
            _ => {}
        }
        looseness += fits.first().filter(|_| column.is_required).map_or(0, |fit| fit.0);
        indexes.push(fits.first().map(|fit| fit.1));
    }
    if !missing.is_empty() {
        let required = columns.iter().filter(|column| column.is_required).map(|column| column.name);
        fault = Some(format!(
            "no column is named {}; the table needs a header with {}, and this line is {}",
            missing.join(" or "),
            required.collect::<Vec<_>>().join(","),
            excerpt(&cells.join(&b',')),
        ));
    }
    Reading { indexes, doubt: (missing.len(), looseness), fault }
}
