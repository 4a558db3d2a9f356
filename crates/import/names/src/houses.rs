//! The houses of one street: how they are packed, and which numbers each answers to.

use integer_encoding::VarInt;
use route_graph::Point;

use crate::vocabulary::{Sense, building_part, has_sense};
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
    /// The names of its postcode and its postal town, or `NONE`.
    pub postcode: u32,
    pub city: u32,
}

impl House {
    /// The `osm_type` of one that an interpolation line stands for.
    pub const INTERPOLATED: u8 = 3;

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

/// The houses, and apart from them their postcodes and towns, which older files lack.
pub fn encode(houses: &[House]) -> [Vec<u8>; 2] {
    // `NONE` becomes 0, and a street that has nothing else takes no room.
    let areas =
        |house: &House| [house.postcode, house.city].map(|name| name.wrapping_add(1).into());
    let known = houses.iter().rposition(|house| areas(house) != [0, 0]).map_or(0, |last| last + 1);
    [pack(houses.iter().map(House::fields)), pack(houses[..known].iter().map(areas))]
}

pub fn decode<'a>(houses: &'a [u8], areas: &'a [u8]) -> impl Iterator<Item = House> + 'a {
    let areas = unpack::<2>(areas).chain(std::iter::repeat([0, 0]));
    unpack(houses).zip(areas).map(|([low, span, note_and_type, osm_id, lat_e7, lon_e7], areas)| {
        let [postcode, city] = areas.map(|name| (name as u32).wrapping_sub(1));
        House {
            low: low as u32,
            high: low.wrapping_add(span) as u32,
            note: (note_and_type / 4) as u32,
            osm_id,
            osm_type: (note_and_type % 4) as u8,
            point: Point { lat_e7: lat_e7 as i32, lon_e7: lon_e7 as i32 },
            postcode,
            city,
        }
    })
}

/// Each field as its difference from the row before, which takes about twelve bytes a house.
fn pack<const N: usize>(rows: impl ExactSizeIterator<Item = [i64; N]>) -> Vec<u8> {
    let (mut bytes, mut before) = (Vec::with_capacity(2 * N * rows.len()), [0; N]);
    for fields in rows {
        let (mut buffer, mut length) = ([0; 6 * 10], 0);
        for (field, earlier) in fields.into_iter().zip(before) {
            length += field.wrapping_sub(earlier).encode_var(&mut buffer[length..]);
        }
        bytes.extend_from_slice(&buffer[..length]);
        before = fields;
    }
    bytes
}

fn unpack<const N: usize>(mut bytes: &[u8]) -> impl Iterator<Item = [i64; N]> {
    let mut fields = [0i64; N];
    std::iter::from_fn(move || {
        for field in &mut fields {
            let (change, length) = i64::decode_var(bytes)?;
            *field = field.wrapping_add(change);
            bytes = &bytes[length..];
        }
        Some(fields)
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

/// One spelling for `12 к2` and `д. 12, корп. 2`, and for `4-6` and `4番6号`.
fn spelling(number: &[Word]) -> String {
    let mut text = String::new();
    for word in number {
        if word.is_number && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push('-');
        }
        // A lone Latin or Cyrillic letter is the house's own.
        if word.folded.len() < 3 || !has_sense(&word.folded, Sense::NumberMark) {
            text += building_part(&word.folded).unwrap_or(&word.folded);
        }
    }
    text
}

/// Whether the words are just that number.
pub fn is_just(typed: &[Word], number: u32) -> bool {
    value(&typed[0]) == Some(number) && (typed.len() == 1 || spelling(typed) == typed[0].folded)
}

pub fn fit(typed: &[Word], mapped: &str) -> Option<Fit> {
    let wanted = spelling(typed);
    let is_same = |mapped: &[Word]| spelling(mapped) == wanted;
    if is_same(&words(mapped)) {
        return Some(Fit::Same);
    }
    let is_in = |part: &str| {
        let words = words(part);
        let from_number = &words[words.iter().take_while(|word| !word.is_number).count()..];
        is_same(from_number)
            || match (typed, from_number) {
                ([one], [first, last]) if part.contains(['-', '–']) => {
                    // In Queens, `37-11` is one number, and is often typed as `3711`.
                    let is_joined = last.folded.len() == 2
                        && one.folded.strip_prefix(&*first.folded) == Some(&last.folded);
                    is_joined || is_between(one, first, last)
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
            ("3711", "37-11", Some(Fit::Among)),
            ("12, корпус 2", "12к2", Some(Fit::Same)),
            ("5 литера Б", "5 литБ", Some(Fit::Same)),
            ("12 стр. 2", "12 к2", None),
            ("4番6号", "4-6", Some(Fit::Same)),
        ] {
            assert_eq!(fit(&words(typed), mapped), expected, "{typed} in {mapped}");
        }
    }

    #[test]
    fn extreme_houses_survive_packing() {
        let point = Point::from_degrees(-90.0, 180.0);
        let (high, note, osm_id) = (u32::MAX, u32::MAX, i64::MIN);
        let houses = [
            House { low: 0, high, note, osm_id, osm_type: 3, point, postcode: 7, city: u32::MAX },
            House { osm_id: i64::MAX, postcode: u32::MAX, city: u32::MAX, ..House::default() },
        ];
        let [bytes, areas] = encode(&houses);
        assert_eq!(decode(&bytes, &areas).collect::<Vec<_>>(), houses);
    }
}
