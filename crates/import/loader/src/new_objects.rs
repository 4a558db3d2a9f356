//! Objects that an editor has made and not uploaded.
//!
//! An editor numbers them -1, -2 and so on, so two layers that were drawn apart give the same ids to
//! different things. The later layer's ids are then shifted. Two saves of one layer keep theirs.

use route_graph::MemberRole;
use rustc_hash::FxHashMap;

use crate::objects::{Kind, Objects};

/// What each source adds to its negative ids if they clash, times its index.
pub(crate) const ID_SHIFT: i64 = -1_000_000_000_000;

/// For each new object, a node's position or the ids of its nodes or members.
#[derive(Default)]
pub(crate) struct NewObjects(FxHashMap<(Kind, i64), Vec<i64>>);

impl NewObjects {
    pub fn of(file: &Objects) -> Self {
        let nodes = file.nodes.iter().filter(|node| node.id < 0 && node.revision.is_edit);
        let nodes = nodes.filter_map(|node| {
            let point = node.point?;
            Some(((Kind::Node, node.id), vec![point.lat_e7.into(), point.lon_e7.into()]))
        });
        let ways = file.ways.records().filter(|(way, _)| way.id < 0 && way.rank.revision.is_edit);
        let ways = ways.map(|(way, nodes)| ((Kind::Way, way.id), nodes.to_vec()));
        let restrictions = (file.restrictions.records())
            .filter(|(relation, _)| relation.id < 0 && relation.rank.revision.is_edit)
            .map(|(relation, members)| {
                ((Kind::Relation, relation.id), members.iter().filter_map(|m| m.1).collect())
            });
        Self(nodes.chain(ways).chain(restrictions).collect())
    }

    pub fn extend(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Whether `file` is a layer of its own that uses some of these ids for other things.
    pub fn clash_with(&self, file: &Objects) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let own = Self::of(file).0;
        let mut shared =
            own.iter().filter_map(|(key, shape)| Some((key.0, shape, self.0.get(key)?)));
        let has_shared = shared.clone().next().is_some();
        // Equal lists of negative ids say nothing, since both layers count from -1.
        let is_same_layer = shared.any(|(kind, shape, earlier)| {
            shape == earlier && (kind == Kind::Node || shape.iter().all(|&id| id > 0))
        });
        let nodes = file.ways.records().flat_map(|way| way.1).map(|&id| (Kind::Node, id));
        let members = file.restrictions.records().flat_map(|relation| relation.1);
        let members = members.filter_map(|&(role, id)| {
            Some((if role == MemberRole::VIA_NODE { Kind::Node } else { Kind::Way }, id?))
        });
        // A file of nodes alone, or one that names a new object that it lacks, amends an earlier one.
        let mut parts = nodes.chain(members).peekable();
        let stands_alone =
            parts.peek().is_some() && parts.all(|part| part.1 >= 0 || own.contains_key(&part));
        has_shared && stands_alone && !is_same_layer
    }
}
