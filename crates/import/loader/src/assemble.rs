//! Builds the network's arrays from the ways and nodes that were read.
//!
//! An import's memory peaks here, so each input is freed as soon as it has been used.

use rayon::prelude::*;
use route_graph::limits::{MAX_MAP_ITEMS, MAX_ROAD_KM};
use route_graph::{
    DirectedRoad, Groups, Ids, Junction, Member, MemberRole, NONE, Network, OsmIds, Point,
    Restriction, Road, Way,
};

use crate::error::ReadError;
use crate::nodes::{NodeTable, Ways};
use crate::objects::{Kind, Restrictions, WayTags};
use crate::roads::{self, NodeSpan};
use crate::squares::{self, Square};
use crate::tag_pool::{Renumbering, TagPool};
use crate::versions::Kept;

pub(crate) fn network(
    mut nodes: NodeTable,
    mut ways: Ways,
    restrictions: &Restrictions,
    squares: &[Square],
    pool: &TagPool,
) -> Result<Network, ReadError> {
    nodes.join_across_antimeridian(&mut ways);
    roads::tag_cuts(&ways, &mut nodes, pool)?;
    let crossings = squares::cross(squares, &ways, &mut nodes);
    let (mut runs, import) = roads::unbroken_runs(&mut ways, &nodes);
    let mapped_parts = ways.parts.len();
    for (host, ends) in crossings {
        runs.extend(ways.position(host).map(|way| NodeSpan::add(way as u32, ends, &mut ways)));
    }
    if ways.parts.len().max(nodes.count()) > MAX_MAP_ITEMS {
        return Err(ReadError::map_too_large("nodes on roads", MAX_MAP_ITEMS));
    }
    let members = restrictions.iter().flat_map(|(_, members)| members);
    for via in members.filter(|member| member.0 == MemberRole::VIA_NODE) {
        if let Some(node) = via.1.and_then(|id| nodes.find(id)) {
            nodes.is_junction[node as usize] = true;
        }
    }
    roads::mark_junctions(&runs, &ways, &mut nodes.is_junction);

    let manifest = pool.keys.manifest();
    let mut tags = pool.renumbering();
    let (way_ids, way_records) = way_records(std::mem::take(&mut ways.objects), &mut tags);
    let ((junctions, junction_of), spans) = rayon::join(
        || junctions(&nodes, &mut tags),
        || roads::split_at_junctions(runs, &ways, &nodes.is_junction),
    );
    nodes.keep_only_ids_and_points();
    let junction_ids = junction_ids(junctions.len(), &junction_of, &nodes)?;
    let members = restrictions.iter().map(|(_, members)| {
        members.iter().map(|&member| resolve(member, &way_ids, &nodes, &junction_of))
    });
    let members = members.collect();
    let restrictions = (restrictions.objects.iter())
        .map(|restriction| Restriction {
            osm_id: restriction.id,
            tags: tags.number(restriction.tags),
        })
        .collect();

    let ends = |span: &NodeSpan| {
        let nodes = span.nodes(&ways);
        [nodes[0], nodes[nodes.len() - 1]].map(|node| junction_of[node as usize])
    };
    // Roads are sorted by the earlier of their two junctions on the Hilbert curve.
    let first_ends: Vec<_> = spans.par_iter().map(ends).map(|[from, to]| from.min(to)).collect();
    let order = Groups::from_pairs(junctions.len(), first_ends.iter().copied().zip(0u32..)).items;
    drop(first_ends);
    let roads: Vec<Road> = (order.par_iter().map(|&span| &spans[span as usize]))
        .map(|span| {
            let [from, to] = ends(span);
            Road { from, to, way: span.way, length_cm: length_cm(span.nodes(&ways), &nodes) }
        })
        .collect();
    drop(junction_of);
    let is_crossing = |&road: &u32| spans[order[road as usize] as usize].start() >= mapped_parts;
    let crossings = (0..roads.len() as u32).filter(is_crossing).collect();
    check_lengths(&roads, &way_ids)?;

    let ((way_ids, way_roads), inner_nodes) = rayon::join(
        || (packed(way_ids), way_roads(way_records.len(), &spans, &order)),
        || {
            let lines = order.iter().map(|&span| spans[span as usize].nodes(&ways));
            Groups::from_iter(lines.map(|line| line[1..line.len() - 1].iter().copied()))
        },
    );
    drop((ways, spans, order));
    let (shapes, shape_ids) = shapes(inner_nodes, nodes)?;
    let (exits, tags) = rayon::join(|| exits(junctions.len(), &roads), || tags.finish());
    check_turn_count(&exits)?;
    Ok(Network {
        exits,
        junctions: junctions.into(),
        roads: roads.into(),
        shapes,
        ways: way_records.into(),
        way_roads,
        ids: OsmIds { junctions: junction_ids, shapes: shape_ids, ways: way_ids? },
        restrictions,
        members,
        tags: tags?,
        import,
        manifest,
        crossings,
        heights: None,
        scenery: None,
        places: None,
        warnings: Vec::new(),
    })
}

fn way_records(ways: Vec<Kept<WayTags>>, tags: &mut Renumbering) -> (Vec<i64>, Vec<Way>) {
    let mut record =
        |way: WayTags| Way { tags: tags.number(way.routing), labels: tags.number(way.labels) };
    ways.iter().map(|way| (way.id, record(way.tags))).unzip()
}

/// The junctions along the Hilbert curve, and each node's index among them.
fn junctions(nodes: &NodeTable, tags: &mut Renumbering) -> (Vec<Junction>, Vec<u32>) {
    let marked = (0..nodes.count() as u32).filter(|&node| nodes.is_junction[node as usize]);
    let mut order: Vec<(u64, u32)> = marked.map(|node| (0, node)).collect();
    order.par_iter_mut().for_each(|(key, node)| *key = hilbert_key(nodes.point(*node)));
    order.par_sort_unstable_by_key(|&(key, node)| u128::from(key) << 32 | u128::from(node));
    let mut junction_of = vec![NONE; nodes.count()];
    let junctions = order.iter().zip(0..).map(|(&(_, node), junction)| {
        junction_of[node as usize] = junction;
        Junction { point: nodes.point(node), tags: tags.number(nodes.tags[node as usize]) }
    });
    (junctions.collect(), junction_of)
}

fn hilbert_key(point: Point) -> u64 {
    let [x, y] = [point.lon_e7, point.lat_e7].map(|degrees_e7| degrees_e7.abs_diff(i32::MIN));
    fast_hilbert::xy2h(x, y, 32)
}

fn resolve(
    (role, id): (MemberRole, Option<i64>),
    way_ids: &[i64],
    nodes: &NodeTable,
    junction_of: &[u32],
) -> Member {
    let index = id.and_then(|id| match role {
        MemberRole::VIA_NODE => nodes.find(id).map(|node| junction_of[node as usize]),
        _ => way_ids.binary_search(&id).ok().map(|way| way as u32),
    });
    Member { role, index: index.unwrap_or(NONE) }
}

/// Saturates, far above [`MAX_ROAD_KM`].
fn length_cm(road: &[u32], nodes: &NodeTable) -> u32 {
    (nodes.length_m(road) * 100.0).ceil() as u32
}

fn check_lengths(roads: &[Road], way_ids: &[i64]) -> Result<(), ReadError> {
    match roads.iter().find(|road| road.length_cm > MAX_ROAD_KM * 100_000) {
        Some(road) => {
            Err(ReadError::over_limit("kilometres without a junction", MAX_ROAD_KM as usize)
                .at(Kind::Way.place(way_ids[road.way as usize])))
        }
        None => Ok(()),
    }
}

/// A turn graph numbers its arcs with 32 bits, and a walker may make every turn.
fn check_turn_count(exits: &Groups<DirectedRoad>) -> Result<(), ReadError> {
    let degrees = exits.starts.windows(2).map(|range| u64::from(range[1] - range[0]));
    if degrees.map(|degree| degree * degree.saturating_sub(1)).sum::<u64>() > u32::MAX.into() {
        return Err(ReadError::map_too_large("turns between roads", u32::MAX as usize));
    }
    Ok(())
}

fn junction_ids(count: usize, junction_of: &[u32], nodes: &NodeTable) -> Result<Ids, ReadError> {
    let mut ids = vec![0; count];
    for (&junction, node) in junction_of.iter().zip(0..).filter(|(at, _)| **at != NONE) {
        ids[junction as usize] = nodes.id(node);
    }
    packed(ids)
}

/// The points and ids of each road's inner nodes.
fn shapes(inner: Groups<u32>, nodes: NodeTable) -> Result<(Groups<Point>, Ids), ReadError> {
    let ids = packed(inner.items.par_iter().map(|&node| nodes.id(node)).collect())?;
    let items: Vec<Point> = inner.items.par_iter().map(|&node| nodes.point(node)).collect();
    Ok((Groups { starts: inner.starts, items: items.into() }, ids))
}

fn packed(ids: Vec<i64>) -> Result<Ids, ReadError> {
    Ids::pack(&ids).ok_or_else(|| ReadError::map_too_large("bytes of ids", u32::MAX as usize))
}

fn exits(junction_count: usize, roads: &[Road]) -> Groups<DirectedRoad> {
    let exits = roads.iter().zip(0..).flat_map(|(road, index)| {
        let [forward, backward] = DirectedRoad::both(index);
        [(road.from, forward), (road.to, backward)]
    });
    Groups::from_pairs(junction_count, exits)
}

fn way_roads(way_count: usize, spans: &[NodeSpan], order: &[u32]) -> Groups<u32> {
    let mut road_of = vec![0; spans.len()];
    order.iter().zip(0..).for_each(|(&span, road)| road_of[span as usize] = road);
    Groups::from_pairs(way_count, spans.iter().map(|span| span.way).zip(road_of.iter().copied()))
}
