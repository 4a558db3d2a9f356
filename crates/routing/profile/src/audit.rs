//! Finds the tags that routes cannot follow, for reports on a map.

use crate::world::Hours;
use route_graph::Tags;

use crate::conditions::Conditions;
use crate::grammar;
use crate::readable::is_readable;
use crate::tag_list::{Tag, TagList};

/// What mappers write where there is nothing to give.
const NO_FIGURE: &[&str] = &["unknown", "default", "no_sign", "no_indications", "unsigned"];

/// How many of the conditions on a way, node or relation can be evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conditional {
    /// It has none.
    No,
    /// All.
    Readable,
    /// Not all.
    Unreadable,
}

impl Conditional {
    /// Looks at `*:conditional`, opening hours, seasons and the older hour tags.
    pub fn of(tags: Tags<'_>) -> Self {
        let tags = TagList::from(tags);
        let has_times = || !Conditions::of(&tags, &[]).times.is_empty();
        if !tags.iter().any(|tag| tag.0.ends_with(":conditional")) && !has_times() {
            return Self::No;
        }
        if unreadable_conditions(&tags).is_empty() { Self::Readable } else { Self::Unreadable }
    }
}

/// The routing tags whose value or condition means nothing to the evaluator.
pub fn unreadable_tags(tags: Tags<'_>) -> Vec<Tag<'_>> {
    let tags = TagList::from(tags);
    let is_wrong = |&(key, value): &Tag<'_>| {
        !key.ends_with(":conditional") && !NO_FIGURE.contains(&value) && !is_readable(key, value)
    };
    tags.iter().filter(is_wrong).chain(unreadable_conditions(&tags)).collect()
}

fn unreadable_conditions<'a>(tags: &TagList<'a>) -> Vec<Tag<'a>> {
    let times = Conditions::of(tags, &[]).times;
    let is_unreadable = |&tag @ (key, value): &Tag<'a>| {
        let is_malformed = key.strip_suffix(":conditional").is_some_and(|plain| {
            let clauses = grammar::clauses(value);
            clauses.is_none_or(|clauses| clauses.iter().any(|clause| !is_readable(plain, clause.0)))
        });
        is_malformed || times.iter().any(|t| t.origin == tag && Hours::parse(&t.text).is_none())
    };
    tags.iter().filter(is_unreadable).collect()
}
