//! Squares: areas that people walk across, not only round.
//!
//! This file finds them and their *entries*, the nodes where other roads meet them. `polygon` says
//! which corners see each other, `spanner` picks a few of those lines, and `intersections` joins
//! the lines where they cross. The resulting roads are the square's *crossings*.

mod intersections;
mod polygon;
mod spanner;

use rayon::prelude::*;
use route_graph::Point;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::ReadError;
use crate::keys::ON_WAY;
use crate::nodes::{NodeTable, Ways};
use crate::objects::{MemberRef, RawWays, Relations, Role, WayTags};
use crate::rings;
use crate::tag_pool::TagPool;
use intersections::End;
use polygon::{Polygon, Vertex};

/// A square, by the OpenStreetMap ids of its ways and nodes.
pub(crate) struct Square {
    /// The way that its crossings become part of.
    host: i64,
    /// The ways that make its rings.
    members: Vec<i64>,
    /// Each with whether it is a hole.
    rings: Vec<(Vec<i64>, bool)>,
}

/// ListArena the squares, and makes roads of those multipolygons' outer ways that are none.
///
/// If all of them are, the square gets a way of its own, whose id is the relation's, negated.
pub(crate) fn collect(
    ways: &mut RawWays,
    relations: &Relations,
    pool: &TagPool,
) -> Result<Vec<Square>, ReadError> {
    let closed = ways.iter().filter(|(way, nodes)| way.tags.is_square && rings::is_ring(nodes));
    let closed = closed.map(|(way, nodes)| {
        (way.id, Square { host: way.id, members: vec![way.id], rings: vec![(nodes.into(), false)] })
    });
    let mut closed: FxHashMap<_, _> = closed.collect();
    let (mut squares, mut synthetic) = (Vec::new(), Vec::new());
    for (relation, members) in relations.iter().filter(|(relation, _)| relation.tags.is_square) {
        let mut tags = pool.read(relation.tags.routing);
        tags.insert("area".into(), "yes".into());
        let (routing, labels) = (pool.write(&tags, ON_WAY)?, relation.tags.labels);
        let mut host = None;
        for member in members {
            let Some(at) = ways.position(member.id) else { continue };
            let tags = &mut ways.objects[at].tags;
            tags.bounds_square = true;
            if member.role == Role::Main && !tags.is_road() {
                (tags.routing, tags.labels) = (routing, labels);
                host = host.or(Some(member.id));
            } else if member.role == Role::Main && closed.remove(&member.id).is_some() {
                // The ring repeats the relation's tags, and must not be crossed without its holes.
                host = host.or(Some(member.id));
            }
        }
        let Some(rings) = whole_rings(members, ways) else { continue };
        let own_id = relation.id.wrapping_neg();
        if host.is_none() && ways.position(own_id).is_none() {
            let tags = WayTags { routing, labels, ..WayTags::default() };
            synthetic.push(ways.add_synthetic(own_id, tags, rings[0].0.iter().copied()));
            host = Some(own_id);
        }
        let members = members.iter().map(|member| member.id).chain(host).collect();
        squares.extend(host.map(|host| Square { host, members, rings }));
    }
    if !synthetic.is_empty() {
        ways.objects.append(&mut synthetic);
        ways.objects.sort_by_key(|way| way.id);
    }
    squares.extend(closed.into_values());
    squares.sort_by_key(|square| square.host);
    Ok(squares)
}

/// The outer rings and then the holes. `None` if any is incomplete: the gap may be a building.
fn whole_rings(members: &[MemberRef], ways: &RawWays) -> Option<Vec<(Vec<i64>, bool)>> {
    let of_role = |role| rings::of_role(members, role, ways).into_iter();
    let outer = of_role(Role::Main).map(|ring| (ring, false));
    let rings: Vec<_> = outer.chain(of_role(Role::Inner).map(|ring| (ring, true))).collect();
    let is_whole = members.iter().all(|member| ways.position(member.id).is_some())
        && rings.first().is_some_and(|first| !first.1)
        && rings.iter().all(|ring| rings::is_ring(&ring.0));
    is_whole.then_some(rings)
}

/// The straight roads across the squares, each as its way's id and its two nodes. Where they meet
/// in the open, nodes are added.
pub(crate) fn cross(
    squares: &[Square],
    ways: &Ways,
    nodes: &mut NodeTable,
) -> Vec<(i64, [u32; 2])> {
    let mut visits = vec![0u8; nodes.count()];
    for (_, parts) in ways.iter().filter(|(way, _)| way.tags.is_road() && !squares.is_empty()) {
        parts.iter().for_each(|&at| visits[at as usize] = visits[at as usize].saturating_add(1));
    }
    let plans: Vec<_> = (squares.par_iter().with_max_len(1))
        .map(|square| Some(intersections::split_lines(&square.polygon(ways, nodes, &visits)?)))
        .collect();
    let mut roads = Vec::new();
    for (square, plan) in squares.iter().zip(plans) {
        let (added, lines): (Vec<Point>, _) = plan.unwrap_or_default();
        let added: Vec<_> = added.into_iter().map(|point| nodes.add_synthetic(point)).collect();
        let node = |end| match end {
            End::Mapped(node) => node,
            End::Added(index) => added[index],
        };
        roads.extend(lines.into_iter().map(|ends| (square.host, ends.map(node))));
    }
    roads
}

impl Square {
    /// `visits` says how often roads pass each node. `None` if a node is missing.
    fn polygon(&self, ways: &Ways, nodes: &NodeTable, visits: &[u8]) -> Option<Polygon> {
        let mut own_visits = FxHashMap::<u32, u8>::default();
        let mut on_roads = FxHashSet::<u32>::default();
        let members = self.members.iter().collect::<FxHashSet<_>>().into_iter();
        for (_, parts) in members.filter_map(|&id| ways.find(id)).filter(|w| w.0.tags.is_road()) {
            for &node in parts {
                let count = own_visits.entry(node).or_default();
                *count = count.saturating_add(1);
            }
            on_roads.extend(parts.first());
        }
        let vertex = |id: i64, is_hole: bool| {
            let node = nodes.find(id).filter(|&node| !nodes.is_missing(node))?;
            // A hole may be a square or a path itself.
            let is_entry = visits[node as usize] > own_visits.get(&node).copied().unwrap_or(0)
                || is_hole && on_roads.contains(&node);
            Some(Vertex { node, point: nodes.point(node), is_entry })
        };
        let rings = self.rings.iter().map(|(ring, is_hole)| {
            let vertices = ring[1..].iter().map(|&id| vertex(id, *is_hole));
            Some((vertices.collect::<Option<_>>()?, *is_hole))
        });
        Polygon::new(rings.collect::<Option<_>>()?)
    }
}
