//! The houses of one street: how they are packed, and which numbers each answers to.

use integer_encoding::VarInt;
use route_graph::Point;

use crate::words::{Word, words};

/// A mapped house number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct House {
    /// The least and greatest number in it, so that most houses are passed over unread.
    pub low: u32,
    pub high: u32,
    /// The index of its text among the gazetteer's notes, or 0 if it is just `low`.
    pub note: u32,
    pub osm_id: i64,
    pub osm_type: u8,
    pub point: Point,
}

impl House {
    fn fields(&self) -> [i64; 6] {
        [
            self.low.into(),
            i64::from(self.high - self.low),
            i64::from(self.note) * 4 + i64::from(self.osm_type),
            self.osm_id,
            self.point.lat_e7.into(),
            self.point.lon_e7.into(),
        ]
    }
}

/// Each field as its difference from the house before, which takes about ten bytes a house.
pub fn encode(houses: &[House]) -> Vec<u8> {
    let (mut bytes, mut before) = (Vec::with_capacity(12 * houses.len()), [0; 6]);
    for fields in houses.iter().map(House::fields) {
        let (mut buffer, mut length) = ([0; 6 * 10], 0);
        for (field, earlier) in fields.into_iter().zip(before) {
            length += field.wrapping_sub(earlier).encode_var(&mut buffer[length..]);
        }
        bytes.extend_from_slice(&buffer[..length]);
        before = fields;
    }
    bytes
}

pub fn decode(mut bytes: &[u8]) -> impl Iterator<Item = House> {
    let mut fields = [0i64; 6];
    std::iter::from_fn(move || {
        for field in &mut fields {
            let (change, length) = i64::decode_var(bytes)?;
            *field = field.wrapping_add(change);
            bytes = &bytes[length..];
        }
        let [low, span, note_and_type, osm_id, lat_e7, lon_e7] = fields;
        Some(House {
            low: low as u32,
            high: low.wrapping_add(span) as u32,
            note: (note_and_type / 4) as u32,
            osm_id,
            osm_type: (note_and_type % 4) as u8,
            point: Point { lat_e7: lat_e7 as i32, lon_e7: lon_e7 as i32 },
        })
    })
}

pub fn value(word: &Word) -> Option<u32> {
    word.folded.parse().ok()
}

/// The least and greatest number in a house number; zeros if it has none.
pub fn bounds(number: &str) -> (u32, u32) {
    let words = words(number);
    let values = words.iter().filter_map(value);
    (values.clone().min().unwrap_or(0), values.max().unwrap_or(0))
}

/// How a typed number fits a mapped one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Fit {
    Same,
    /// `5` in `3;5`, `3-7` or `Unit 5`.
    Among,
}

pub fn fit(typed: &[Word], mapped: &str) -> Option<Fit> {
    let is_same = |mapped: &[Word]| {
        mapped.iter().map(|word| &word.folded).eq(typed.iter().map(|word| &word.folded))
    };
    if is_same(&words(mapped)) {
        return Some(Fit::Same);
    }
    let is_in = |part: &str| {
        let words = words(part);
        let from_number = &words[words.iter().take_while(|word| !word.is_number).count()..];
        is_same(from_number)
            || match (typed, from_number) {
                ([one], [first, last]) if part.contains(['-', '–']) => {
                    is_between(one, first, last)
                }
                // Czech and Slovak houses have two numbers, and either will do.
                ([one], [first, last]) if last.is_number => {
                    one.folded == first.folded || one.folded == last.folded
                }
                _ => false,
            }
    };
    mapped.split([';', ',', '&']).any(is_in).then_some(Fit::Among)
}

/// `2-8` is one side of a street, and `2-5` is every number.
fn is_between(number: &Word, first: &Word, last: &Word) -> bool {
    let (Some(number), Some(first), Some(last)) = (value(number), value(first), value(last)) else {
        return false;
    };
    (first.min(last)..=first.max(last)).contains(&number)
        && (first % 2 != last % 2 || number % 2 == first % 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_hold_their_numbers() {
        for (typed, mapped, expected) in [
            ("12 a", "12A", Some(Fit::Same)),
            ("12", "12A", None),
            ("12", "1-2", None),
            ("114-136", "114 - 136", Some(Fit::Same)),
            ("120", "114 - 136", Some(Fit::Among)),
            ("121", "114 - 136", None),
            ("32", "31-34", Some(Fit::Among)),
            ("70", "72 - 70", Some(Fit::Among)),
            ("39b", "39A; 39B", Some(Fit::Among)),
            ("4", "Unit 4", Some(Fit::Among)),
            ("7", "1024/7", Some(Fit::Among)),
            ("8", "1024/7", None),
        ] {
            assert_eq!(fit(&words(typed), mapped), expected, "{typed} in {mapped}");
        }
    }

    #[test]
    fn extreme_houses_survive_packing() {
        let point = Point::from_degrees(-90.0, 180.0);
        let houses = [
            House { low: 0, high: u32::MAX, note: u32::MAX, osm_id: i64::MIN, osm_type: 2, point },
            House { osm_id: i64::MAX, ..House::default() },
        ];
        assert_eq!(decode(&encode(&houses)).collect::<Vec<_>>(), houses);
    }
}
