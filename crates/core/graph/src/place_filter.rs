//! Which of a map's objects to list, by their tags.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::error::Error;

const ADDRESS_KEYS: [&str; 2] = ["addr:housename", "addr:housenumber"];

/// Tags, of which an object must have any one. It parses from `amenity=school,college`, `shop=*`,
/// `addresses`, or several of those with commas between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlaceFilter(Vec<Condition>);

/// A key, and its value unless any will do.
type Condition = (String, Option<String>);

impl PlaceFilter {
    /// Whether a tag is among these. A value may be a list, as in `amenity=cafe;bar`.
    #[inline]
    pub fn matches(&self, key: &[u8], value: &[u8]) -> bool {
        let has = |wanted: &String| {
            let mut parts = value.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
            value == wanted.as_bytes() || parts.any(|part| part == wanted.as_bytes())
        };
        self.0.iter().any(|(own, wanted)| own.as_bytes() == key && wanted.as_ref().is_none_or(has))
    }

    /// The keys that it names. They may repeat.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    /// Whether it asks for every address.
    pub fn has_addresses(&self) -> bool {
        ADDRESS_KEYS.iter().all(|&key| self.0.contains(&(key.into(), None)))
    }

    /// What either of the two matches.
    pub fn or(&self, other: &Self) -> Self {
        Self::of(self.0.iter().chain(&other.0).cloned())
    }

    /// The part of it that may match an object which `other` does not, if there is any.
    pub fn beyond(&self, other: &Self) -> Option<Self> {
        let is_new = |own: &&Condition| {
            !other.0.iter().any(|known| known == *own || known.0 == own.0 && known.1.is_none())
        };
        Some(Self::of(self.0.iter().filter(is_new).cloned())).filter(|rest| !rest.0.is_empty())
    }

    fn of(conditions: impl IntoIterator<Item = Condition>) -> Self {
        let all = BTreeSet::from_iter(conditions);
        let is_needed = |own: &&Condition| own.1.is_none() || !all.contains(&(own.0.clone(), None));
        Self(all.iter().filter(is_needed).cloned().collect())
    }
}

impl FromStr for PlaceFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Other programs' negations and patterns would match nothing, and so pass for an empty map.
        let is_plain = |word: &str, signs: &str| {
            !word.is_empty() && !word.contains(|c: char| c.is_control() || signs.contains(c))
        };
        let (mut conditions, mut key) = (Vec::new(), "");
        for part in text.split(',').map(str::trim) {
            if part == "addresses" {
                conditions.extend(ADDRESS_KEYS.map(|key| (key.into(), None)));
                key = "";
                continue;
            }
            let value;
            (key, value) = part.split_once('=').map_or((key, part), |(k, v)| (k.trim(), v.trim()));
            if !is_plain(key, "*!~/|[\"' ") || !(value == "*" || is_plain(value, "*=|\"")) {
                return Err(Error::usage(format_args!(
                    "{text:?} is no filter of places; write it as amenity=pharmacy, \
                     amenity=school,college, shop=* or addresses"
                )));
            }
            conditions.push((key.into(), (value != "*").then(|| value.into())));
        }
        Ok(Self::of(conditions))
    }
}

impl fmt::Display for PlaceFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled =
            |(key, value): &Condition| format!("{key}={}", value.as_deref().unwrap_or("*"));
        f.write_str(&self.0.iter().map(spelled).collect::<Vec<_>>().join(", "))
    }
}
