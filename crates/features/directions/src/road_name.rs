//! What a road is called.

use crate::language::Language;
use route_graph::Tags;

/// A road's name and numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RoadName<'a> {
    pub name: Option<&'a str>,
    pub reference: Option<&'a str>,
}

/// The facts of a road's labels that every junction needs, in a form that can be cached.
pub(crate) struct CachedName {
    name: Option<Box<str>>,
    reference: Option<Box<str>>,
    pub has_destinations: bool,
}

impl CachedName {
    pub fn of(labels: Tags<'_>) -> Self {
        let RoadName { name, reference } = RoadName::of(labels);
        let has_destinations = labels.iter().any(|tag| tag.0.starts_with("destination"));
        Self { name: name.map(Box::from), reference: reference.map(Box::from), has_destinations }
    }

    pub fn title(&self) -> RoadName<'_> {
        RoadName { name: self.name.as_deref(), reference: self.reference.as_deref() }
    }
}

impl<'a> RoadName<'a> {
    pub fn of(labels: Tags<'a>) -> Self {
        Self::in_language(labels, Language::default())
    }

    pub fn in_language(labels: Tags<'a>, language: Language) -> Self {
        let street =
            || label(labels, "street:name").or_else(|| label(labels, "is_sidepath:of:name"));
        let name = translated(labels, "name", language).or_else(street);
        Self { name, reference: label(labels, "ref") }
    }

    pub fn is_blank(self) -> bool {
        self.name.is_none() && self.reference.is_none()
    }

    /// Whether the two have one name, or else match where one has no name.
    pub fn is(self, other: Self) -> bool {
        self.name.zip(other.name).map_or_else(|| self.matches(other), |(a, b)| a == b)
    }

    /// Whether the two share their name or a number.
    pub fn matches(self, other: Self) -> bool {
        let names = self.name.zip(other.name);
        let references = self.reference.zip(other.reference);
        names.is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            || references.is_some_and(|(a, b)| items(a).any(|a| items(b).any(|b| a == b)))
    }

    /// Whether one name is the other with more words: Main Street and North Main Street.
    pub fn resembles(self, other: Self) -> bool {
        let is_within = |short: &str, long: &str| {
            let is_space = |&byte: &u8| byte == b' ';
            let (short, mut words) = (short.as_bytes(), long.as_bytes().split(is_space));
            short.len() <= long.len()
                && short.split(is_space).all(|a| words.any(|b| a == b))
                && short.contains(&b' ')
        };
        self.name.zip(other.name).is_some_and(|(a, b)| is_within(a, b) || is_within(b, a))
    }
}

pub(crate) fn label<'a>(labels: Tags<'a>, key: &str) -> Option<&'a str> {
    labels.get(key).filter(|value| !value.trim_ascii().is_empty())
}

/// The value of `key:de` or the like, or else that of `key`.
pub(crate) fn translated<'a>(labels: Tags<'a>, key: &str, language: Language) -> Option<&'a str> {
    let mut values = language.name_suffixes().filter_map(|suffix| labels.subtag(key, suffix));
    let value = values.find(|tag| !tag.1.trim_ascii().is_empty()).map(|tag| tag.1);
    value.or_else(|| label(labels, key))
}

/// The items of a tag's value.
pub(crate) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split(';').map(str::trim).filter(|item| !item.is_empty())
}

/// The kind of a way, as the message `way` knows it, where that helps to pick out a nameless one.
pub(crate) fn noun(tags: Tags<'_>) -> Option<&'static str> {
    let highway = tags.get("highway")?;
    Some(match (highway, tags.get(highway)) {
        ("footway" | "cycleway" | "path", Some("crossing")) => "crossing",
        ("footway", Some("sidewalk")) => "pavement",
        ("footway" | "path" | "bridleway", _) => "path",
        ("cycleway", _) => "cycleway",
        ("steps", _) => "steps",
        ("track", _) => "track",
        ("service", _) => "service",
        _ => return None,
    })
}
