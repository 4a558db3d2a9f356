//! JSON that is written directly. A route's steps have thousands of values, and through serde they
//! would take longer than the search.

use route_values::words::{eight_digits, push_tenths};
use serde::{Serialize, Serializer};

#[derive(Default)]
pub struct Json(Vec<u8>);

impl Json {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    pub fn empty_array() -> Self {
        Self("[]".into())
    }

    /// Text that is JSON already.
    #[inline(always)]
    pub fn raw(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline(always)]
    pub fn bytes(&mut self, text: &[u8]) {
        self.0.extend_from_slice(text);
    }

    /// `key` is as `,"name":`. Text from the map goes through here, to be escaped.
    #[inline]
    pub fn member(&mut self, key: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.raw(key);
            serde_json::to_writer(&mut self.0, &value).expect("replies have only string keys");
        }
    }

    /// `start` ends with the opening bracket.
    #[inline(always)]
    pub fn array<T>(
        &mut self,
        start: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.raw(start);
        for item in items {
            write(self, item);
            self.raw(",");
        }
        self.0.pop_if(|last| *last == b',');
        self.raw("]");
    }

    /// One of our own words, which need no escapes.
    #[inline]
    pub fn word(&mut self, word: &'static str) {
        self.raw("\"");
        self.raw(word);
        self.raw("\"");
    }

    #[inline]
    pub fn switch(&mut self, on: bool) {
        self.first_of(if on { *b"true    " } else { *b"false   " }, 5 - usize::from(on));
    }

    #[inline(always)]
    pub fn whole(&mut self, number: u16) {
        if number >= 1000 {
            return self.raw(itoa::Buffer::new().format(number));
        }
        let zeros = usize::from(number < 100) + usize::from(number < 10);
        let digits = [number / 100, number / 10 % 10, number % 10].map(|digit| b'0' + digit as u8);
        let digits = u64::from(u32::from_le_bytes([digits[0], digits[1], digits[2], 0]));
        self.first_of((digits >> (8 * zeros)).to_le_bytes(), 3 - zeros);
    }

    pub fn tenths(&mut self, figure: f64) {
        push_tenths(&mut self.0, figure);
    }

    #[inline]
    pub fn degrees(&mut self, degrees_e7: i32) {
        const ONE: u32 = 10_000_000;
        self.first_of(*b"-       ", usize::from(degrees_e7 < 0));
        self.whole((degrees_e7.unsigned_abs() / ONE) as u16);
        let mut fraction = eight_digits(degrees_e7.unsigned_abs() % ONE);
        fraction[0] = b'.';
        self.0.extend_from_slice(&fraction);
    }

    /// The length is hard to predict, so all eight bytes are copied, with no branch.
    #[inline(always)]
    fn first_of(&mut self, bytes: [u8; 8], count: usize) {
        let length = self.0.len() + count;
        self.0.extend_from_slice(&bytes);
        self.0.truncate(length);
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Json;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let wholes = (0..1200).chain([u16::MAX]);
        let degrees = (-1_800_000_000..=1_800_000_000).step_by(999_983).chain([-1, 0, 1]);
        let (mut json, mut expected) = (Json::default(), String::new());
        for number in wholes {
            json.whole(number);
            json.switch(number % 3 == 0);
            expected += &format!("{number}{}", number % 3 == 0);
        }
        for degrees_e7 in degrees {
            json.degrees(degrees_e7);
            expected += &format!("{:.7}", f64::from(degrees_e7) / 1e7);
        }
        assert_eq!(String::from_utf8(json.0).unwrap(), expected);
    }
}
