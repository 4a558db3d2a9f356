//! The shapes that addresses depend on: boundaries, and lines along which house numbers run.

use route_graph::{Boundary, Interpolation, OsmType};

use crate::keys::Tag;
use crate::nodes::NodeTable;
use crate::objects::{RawWays, Relations, Role};
use crate::rings;
use crate::tag_pool::{NO_TAGS, Renumbering};

pub(crate) fn is_boundary(tags: &[Tag]) -> bool {
    let has = |key: &[u8]| tags.iter().any(|tag| tag.key == key);
    tags.iter().any(|tag| match (tag.key, tag.value) {
        (b"boundary", b"administrative") => has(b"name") && has(b"admin_level"),
        (b"boundary", b"postal_code") => has(b"postal_code"),
        _ => false,
    })
}

pub(crate) fn is_interpolation(tags: &[Tag]) -> bool {
    tags.iter().any(|tag| tag.key == b"addr:interpolation")
}

/// The shapes before their nodes are read, each with its id and its tags.
#[derive(Default)]
pub(crate) struct UnlocatedShapes {
    boundaries: Vec<(OsmType, i64, u32, Vec<Vec<i64>>)>,
    lines: Vec<(i64, u32, Vec<i64>)>,
}

impl UnlocatedShapes {
    pub fn collect(ways: &RawWays, relations: &Relations) -> Self {
        let mut found = Self::default();
        for (way, nodes) in ways.iter() {
            if way.tags.interpolation != NO_TAGS {
                found.lines.push((way.id, way.tags.interpolation, nodes.to_vec()));
            }
            // An open way is only a piece of some boundary.
            if way.tags.boundary != NO_TAGS && rings::is_ring(nodes) {
                let rings = vec![nodes.to_vec()];
                found.boundaries.push((OsmType::Way, way.id, way.tags.boundary, rings));
            }
        }
        for (relation, members) in relations.iter().filter(|(at, _)| at.tags.boundary != NO_TAGS) {
            let is_whole = members.iter().all(|member| ways.find(member.id).is_some());
            let roles = [Role::Main, Role::Inner].into_iter().filter(|_| is_whole);
            let rings = roles.flat_map(|role| rings::of_role(members, role, ways)).collect();
            found.boundaries.push((OsmType::Relation, relation.id, relation.tags.boundary, rings));
        }
        found
    }

    pub fn nodes(&self) -> impl Iterator<Item = i64> {
        let rings = self.boundaries.iter().flat_map(|(.., rings)| rings);
        rings.chain(self.lines.iter().map(|(.., nodes)| nodes)).flatten().copied()
    }

    pub fn finish(
        self,
        nodes: &NodeTable,
        tags: &mut Renumbering<'_>,
    ) -> (Vec<Boundary>, Vec<Interpolation>) {
        let ring = |ids: &Vec<i64>| {
            let ids = Some(ids).filter(|ids| rings::is_ring(ids))?;
            ids.iter().map(|&id| nodes.position(id)).collect::<Option<Vec<_>>>()
        };
        let boundaries = self.boundaries.into_iter().map(|(osm_type, osm_id, set, rings)| {
            let rings = rings.iter().map(ring).collect::<Option<_>>().unwrap_or_default();
            Boundary { osm_id, osm_type, tags: tags.number(set), rings }
        });
        let boundaries = boundaries.collect();
        let lines = self.lines.into_iter().map(|(osm_id, set, ids)| {
            let nodes = ids.into_iter().filter_map(|id| Some((id, nodes.position(id)?))).collect();
            Interpolation { osm_id, tags: tags.number(set), nodes }
        });
        (boundaries, lines.collect())
    }
}
