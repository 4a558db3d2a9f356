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
    // Mappers leave the second for a name that they have yet to find out.
    let is_blank = |value: &str| value.is_empty() || value.eq_ignore_ascii_case("fixme");
    labels.get(key).filter(|value| !is_blank(value.trim_ascii()))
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
    let highway = tags.get("highway").unwrap_or_default();
    Some(match (highway, tags.get(highway)) {
        ("steps", _) if !matches!(tags.get("conveying"), None | Some("no")) => "escalator",
        ("steps", _) => "steps",
        _ if is_platform(tags) => "platform",
        _ if is_mountain_path(tags) => "mountain",
        ("footway" | "cycleway" | "path", Some("crossing")) => "crossing",
        ("footway", Some("sidewalk")) => "pavement",
        ("footway" | "path" | "bridleway", _) => "path",
        ("cycleway", _) => "cycleway",
        ("track", _) => "track",
        ("service", _) => "service",
        _ => return None,
    })
}

pub(crate) fn is_platform(tags: Tags<'_>) -> bool {
    ["highway", "railway", "public_transport"].iter().any(|key| tags.is(key, &["platform"]))
}

/// Whether a path is graded above the easiest, so that it needs sure feet.
pub(crate) fn is_mountain_path(tags: Tags<'_>) -> bool {
    let is_hard = |scale: &str| scale.contains("mountain") || scale.contains("alpine");
    tags.get("sac_scale").is_some_and(is_hard)
        && tags.is("highway", &["path", "footway", "bridleway"])
}
