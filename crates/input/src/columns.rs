//! Tells columns by their names.

use crate::cells::excerpt;

const LAT: &[&str] = &["lat", "latitude", "latitud", "latitudine", "breite", "breitengrad"];
const LON: &[&str] =
    &["lon", "lng", "long", "longitude", "longitud", "longitudine", "länge", "längengrad"];
const FROM: &[&str] = &["from", "start", "origin", "orig", "source", "src", "pickup", "o", "1"];
const TO: &[&str] =
    &["to", "end", "destination", "dest", "dst", "target", "goal", "dropoff", "d", "2"];

/// A column that a table is searched for.
#[derive(Clone, Copy)]
pub struct Column {
    /// As the documentation spells it.
    pub name: &'static str,
    pub is_required: bool,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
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
    pub const LAT: Self = Self::coordinate("lat", LAT, "y", &[]);
    pub const LON: Self = Self::coordinate("lon", LON, "x", &[]);
    pub const FROM_LAT: Self = Self::coordinate("from_lat", LAT, "y", FROM);
    pub const FROM_LON: Self = Self::coordinate("from_lon", LON, "x", FROM);
    pub const TO_LAT: Self = Self::coordinate("to_lat", LAT, "y", TO);
    pub const TO_LON: Self = Self::coordinate("to_lon", LON, "x", TO);
    pub const ID: Self = Self::named("id", false, &["id"]);
    pub const WAY_ID: Self = Self::named("way_id", true, &["wayid", "way", "osmid", "osmwayid"]);
    pub const SPEED: Self =
        Self::named("speed_kmh", true, &["speedkmh", "speedkph", "speed", "kmh", "kph"]);
    pub const DIRECTION: Self = Self::named("direction", false, &["direction", "dir"]);

    const fn named(name: &'static str, is_required: bool, names: &'static [&'static str]) -> Self {
        Self { name, is_required, kind: Kind::Named(names) }
    }

    const fn coordinate(
        name: &'static str,
        words: &'static [&'static str],
        letter: &'static str,
        end: &'static [&'static str],
    ) -> Self {
        Self { name, is_required: true, kind: Kind::Coordinate { words, letter, end } }
    }

    /// How far a heading is from this column's plain name, if it may mean this column at all.
    fn looseness(self, heading: &Heading) -> Option<u32> {
        let (words, letter, end) = match self.kind {
            Kind::Named(names) => return names.contains(&heading.joined.as_str()).then_some(0),
            Kind::Coordinate { words, letter, end } => (words, letter, end),
        };
        let is_pair =
            |first: &str, second: &str| heading.joined.strip_prefix(first) == Some(second);
        let is_just = |axes: &[&str], ends: &[&str]| {
            let ends = if end.is_empty() { &[""] } else { ends };
            axes.iter().any(|axis| ends.iter().any(|end| is_pair(end, axis) || is_pair(axis, end)))
        };
        let has =
            |wanted: &[&str]| heading.words.iter().any(|word| wanted.contains(&word.as_str()));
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

struct Heading {
    /// In lower case: `pickupLat1 (deg)` has `pickup`, `lat`, `1` and `deg`.
    words: Vec<String>,
    joined: String,
}

impl Heading {
    fn new(cell: &[u8]) -> Self {
        const LONGEST: usize = 100;
        let (mut spaced, mut previous) = (String::new(), ' ');
        for c in String::from_utf8_lossy(if cell.len() > LONGEST { b"" } else { cell }).chars() {
            if previous.is_lowercase() && c.is_uppercase()
                || previous.is_numeric() != c.is_numeric()
            {
                spaced.push(' ');
            }
            spaced.extend(if c.is_alphanumeric() { c } else { ' ' }.to_lowercase());
            previous = c;
        }
        let words: Vec<_> = spaced.split_whitespace().map(String::from).collect();
        Self { joined: words.concat(), words }
    }
}

/// A row, read as the header of a table.
pub struct Reading {
    /// For each column, its place in the row.
    pub indexes: Vec<Option<usize>>,
    /// The lower, the likelier that the row is the header: the required columns that it lacks,
    /// and how loosely it names the others.
    pub doubt: (usize, u32),
    /// Why the row will not do.
    pub fault: Option<String>,
}

pub fn read_header(columns: &[Column], cells: &[Vec<u8>]) -> Reading {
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
            [(best, first), (next, second), ..] if best == next => {
                let [first, second] = [first, second].map(|at| excerpt(&cells[at]));
                let name = column.name;
                fault = Some(format!("both {first} and {second} could be {name}; rename one"));
            }
            _ => {}
        }
        looseness += fits.first().map_or(0, |fit| fit.0);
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
