//! The signed routes that a way is on. The import hands them down from their relations as tags.

use route_graph::Tags;
use serde::{Deserialize, Serialize};

use crate::rules::Rules;
use crate::tag_list::TagList;

/// The values of a kind's key: its network, from international to local, or else `yes`.
pub(crate) const NETWORKS: &str = "icn ncn rcn lcn iwn nwn rwn lwn yes";

/// Whom a signed route is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SignedKind {
    Bicycle,
    Mtb,
    Hiking,
}

impl SignedKind {
    pub(crate) const ALL: [Self; 3] = [Self::Bicycle, Self::Mtb, Self::Hiking];

    pub(crate) fn key(self) -> &'static str {
        ["route:bicycle", "route:mtb", "route:hiking"][self as usize]
    }

    fn name_key(self) -> &'static str {
        ["route:bicycle:name", "route:mtb:name", "route:hiking:name"][self as usize]
    }
}

/// Whether the tags that are in force put a way on a route of one of these `kinds`.
pub(crate) fn is_on(kinds: &[SignedKind], tags: &TagList<'_>) -> bool {
    kinds.iter().any(|kind| tags.get(kind.key()).is_some_and(|network| network != "no"))
}

impl Rules {
    /// Whether there is any kind of signed route that it follows.
    pub fn follows_signs(&self) -> bool {
        !self.definition().signed_routes().is_empty()
    }

    /// Whether a way is on a signed route of the profile's, in this direction.
    pub fn is_signed(&self, tags: Tags<'_>, backward: bool) -> bool {
        is_on(self.definition().signed_routes(), &TagList::from(tags).facing(backward))
    }

    /// The names of those routes, the widest of each kind first.
    pub fn signed_names<'a>(&self, tags: Tags<'a>, backward: bool) -> Vec<&'a str> {
        let side = if backward { "backward" } else { "forward" };
        let lists = self.definition().signed_routes().iter().filter_map(|kind| {
            tags.tag(kind.name_key()).or_else(|| tags.subtag(kind.name_key(), side))
        });
        lists.flat_map(|(_, list)| list.split(';')).collect()
    }
}
