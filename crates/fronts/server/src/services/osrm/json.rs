//! JSON that is written directly. A route's steps have thousands of values, and through serde they
//! would take longer than the search.

use axum::response::Response;
use route_graph::digits::{push_degrees, push_integer, push_tenths};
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
        self.raw(if on { "true" } else { "false" });
    }

    #[inline]
    pub fn whole(&mut self, number: u16) {
        push_integer(&mut self.0, number);
    }

    #[inline]
    pub fn tenths(&mut self, figure: f64) {
        push_tenths(&mut self.0, figure);
    }

    pub fn degrees(&mut self, degrees_e7: i32) {
        push_degrees(&mut self.0, degrees_e7);
    }
}
