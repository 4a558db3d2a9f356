//! JSON that is written directly. A route's steps have thousands of values, and through serde they
//! would take longer than the search.

use axum::response::Response;
use route_graph::digits::{push_short, push_tenths, short_whole};
use serde::Serialize;

use crate::reply::{JSON, reply};

#[derive(Default)]
pub struct Json(Vec<u8>);

impl Json {
    /// The start of a reply, with room for a bare route.
    pub fn ok() -> Self {
        let mut json = Self(Vec::with_capacity(1000));
        json.raw(r#"{"code":"Ok""#);
        json
    }

    /// Adds a reply's notices, if it has any.
    pub fn notices(&mut self, notices: Vec<String>) {
        self.member(r#","notices":"#, Some(notices).filter(|notices| !notices.is_empty()));
    }

    /// Ends a reply.
    pub fn finish(mut self, notices: Vec<String>) -> Response {
        self.notices(notices);
        self.raw("}");
        reply(JSON, self.0)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    /// Makes room for about this many more bytes, which would otherwise be copied as they grow.
    pub fn reserve(&mut self, bytes: usize) {
        self.0.reserve(bytes);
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
        push_short(&mut self.0, if on { (*b"true    ", 4) } else { (*b"false   ", 5) });
    }

    #[inline(always)]
    pub fn whole(&mut self, number: u16) {
        match short_whole(number) {
            Some(text) => push_short(&mut self.0, text),
            None => self.raw(itoa::Buffer::new().format(number)),
        }
    }

    pub fn tenths(&mut self, figure: f64) {
        push_tenths(&mut self.0, figure);
    }

    #[inline]
    pub fn degrees(&mut self, degrees_e7: i32) {
        const ONE: u32 = 10_000_000;
        push_short(&mut self.0, (*b"-       ", usize::from(degrees_e7 < 0)));
        self.whole((degrees_e7.unsigned_abs() / ONE) as u16);
        let mut fraction = eight_digits(degrees_e7.unsigned_abs() % ONE);
        fraction[0] = b'.';
        self.0.extend_from_slice(&fraction);
    }
}

/// A number under 10⁸ in ASCII, with zeros before it.
#[inline]
fn eight_digits(number: u32) -> [u8; 8] {
    // They are halved three times. The products divide each part by 100, and by 10.
    let fours = u64::from(number / 10_000) | (u64::from(number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0xF_000F_000F_000F;
    (tens | ((twos - 10 * tens) << 8) | u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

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
