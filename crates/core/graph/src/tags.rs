//! OpenStreetMap tags, each distinct set stored once.

use crate::groups::Groups;

/// Distinct sets of tags. Set 0 is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct TagSets {
    /// UTF-8 keys and values.
    pub strings: Groups<u8>,
    /// For each set, its `[key, value]` indexes into `strings`.
    pub sets: Groups<[u32; 2]>,
}

impl TagSets {
    /// One set.
    #[inline]
    pub fn get(&self, set: u32) -> Tags<'_> {
        Tags { strings: &self.strings, pairs: &self.sets[set] }
    }

    /// One key or value.
    pub fn text(&self, string: u32) -> &str {
        Tags { strings: &self.strings, pairs: &[] }.text(string)
    }
}

/// The tags of one way, node or relation.
#[derive(Clone, Copy)]
pub struct Tags<'a> {
    strings: &'a Groups<u8>,
    pairs: &'a [[u32; 2]],
}

impl<'a> Tags<'a> {
    /// The value of `key`.
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.pair(|found| found == key.as_bytes()).map(|[_, value]| self.text(value))
    }

    /// `key` with its value.
    pub fn tag(self, key: &str) -> Option<(&'a str, &'a str)> {
        self.find(|found| found == key.as_bytes())
    }

    /// The key `key:suffix` with its value.
    pub fn subtag(self, key: &str, suffix: &str) -> Option<(&'a str, &'a str)> {
        self.find(|found| {
            let rest = found.strip_prefix(key.as_bytes()).and_then(|rest| rest.strip_prefix(b":"));
            rest == Some(suffix.as_bytes())
        })
    }

    /// Whether `key` has one of `values`.
    pub fn is(self, key: &str, values: &[&str]) -> bool {
        let pair = self.pair(|found| found == key.as_bytes());
        pair.is_some_and(|[_, value]| values.iter().any(|v| v.as_bytes() == &self.strings[value]))
    }

    /// Every key with its value.
    pub fn iter(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.pairs.iter().map(move |&[key, value]| (self.text(key), self.text(value)))
    }

    /// The values of some keys.
    pub fn values_of(self, is_key: impl Fn(&[u8]) -> bool) -> impl Iterator<Item = &'a str> {
        self.lazily().filter(move |(key, _)| is_key(key)).map(|(_, value)| value())
    }

    /// Every key, with a function that decodes its value.
    #[inline]
    pub fn lazily(self) -> impl Iterator<Item = (&'a [u8], impl Fn() -> &'a str)> {
        self.pairs.iter().map(move |&[key, value]| (&self.strings[key], move || self.text(value)))
    }

    fn find(self, is_key: impl Fn(&[u8]) -> bool) -> Option<(&'a str, &'a str)> {
        self.pair(is_key).map(|[key, value]| (self.text(key), self.text(value)))
    }

    #[inline]
    fn pair(self, is_key: impl Fn(&[u8]) -> bool) -> Option<[u32; 2]> {
        self.pairs.iter().find(|pair| is_key(&self.strings[pair[0]])).copied()
    }

    fn text(self, string: u32) -> &'a str {
        str::from_utf8(&self.strings[string]).unwrap_or_default()
    }
}
