//! Tags as the evaluator reads them: decoded once, with the values for one direction or one moment
//! replacing the plain ones, so that no rule has to know of `:forward` or `:conditional`.

use std::borrow::Cow;

use route_graph::Tags;

/// A key and its value.
pub type Tag<'a> = (&'a str, &'a str);

/// The key of a made-up tag that stands for being outside opening hours or the season.
pub const SHUT: &str = "_shut";

/// Each tag in force, with the tag on the map that it comes from.
#[derive(Clone, Debug, Default)]
pub struct TagList<'a>(Vec<(Tag<'a>, Tag<'a>)>);

impl<'a> From<Tags<'a>> for TagList<'a> {
    fn from(tags: Tags<'a>) -> Self {
        Self(tags.iter().map(|tag| (tag, tag)).collect())
    }
}

impl<'a> TagList<'a> {
    pub fn iter(&self) -> impl Iterator<Item = Tag<'a>> {
        self.0.iter().map(|entry| entry.0)
    }

    #[inline]
    pub fn tag(&self, key: &str) -> Option<Tag<'a>> {
        self.iter().find(|tag| tag.0 == key)
    }

    #[inline]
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

    #[inline]
    pub fn is(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value))
    }

    /// The tag on the map behind one that is in force.
    pub fn origin(&self, tag: Tag<'a>) -> Tag<'a> {
        self.0.iter().find(|entry| entry.0 == tag).map_or(tag, |entry| entry.1)
    }

    /// Replaces or adds a tag. An empty value removes it.
    pub fn set(&mut self, tag: Tag<'a>, origin: Tag<'a>) {
        self.0.retain(|entry| entry.0.0 != tag.0);
        self.0.extend((!tag.1.is_empty()).then_some((tag, origin)));
    }

    /// With each `key:forward`, or each `key:backward`, in the place of `key`.
    pub fn facing(&self, backward: bool) -> Cow<'_, Self> {
        let mut tags = Cow::Borrowed(self);
        for &((key, value), origin) in &self.0 {
            let plain = key.strip_suffix(if backward { ":backward" } else { ":forward" });
            // `lanes:forward` is a part of `lanes`, not its replacement.
            if let Some(plain) = plain.filter(|&plain| plain != "lanes") {
                tags.to_mut().set((plain, value), origin);
            }
        }
        tags
    }
}
