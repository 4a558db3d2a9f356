//! Tags as the evaluator reads them: decoded once, since each is looked for many times.

use route_graph::Tags;

/// A key and its value.
pub type Tag<'a> = (&'a str, &'a str);

#[derive(Clone, Debug, Default)]
pub(crate) struct TagList<'a>(Vec<Tag<'a>>);

impl<'a> From<Tags<'a>> for TagList<'a> {
    fn from(tags: Tags<'a>) -> Self {
        Self(tags.iter().collect())
    }
}

impl<'a> TagList<'a> {
    pub fn iter(&self) -> impl Iterator<Item = Tag<'a>> {
        self.0.iter().copied()
    }

    pub fn tag(&self, key: &str) -> Option<Tag<'a>> {
        self.iter().find(|tag| tag.0 == key)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.tag(key).map(|tag| tag.1)
    }

    /// The tag `key:suffix`.
    pub fn subtag(&self, key: &str, suffix: &str) -> Option<Tag<'a>> {
        let length = key.len() + 1 + suffix.len();
        self.iter().find(|(found, _)| {
            found.len() == length
                && found.strip_prefix(key).and_then(|rest| rest.strip_prefix(':')) == Some(suffix)
        })
    }

    /// The tag `key:forward` or `key:backward`, or else `key`.
    pub fn directed(&self, key: &str, backward: bool) -> Option<Tag<'a>> {
        self.subtag(key, if backward { "backward" } else { "forward" }).or_else(|| self.tag(key))
    }

    pub fn is(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value))
    }
}
