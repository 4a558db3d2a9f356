//! Hands the tags of a ferry's relation down to its ways.
//!
//! A way that is only part of the crossing gets the whole `duration` and `interval`, and in
//! `duration:share` the part of the time and the wait that falls to it.

use std::collections::BTreeMap;

use crate::error::ReadError;
use crate::keys::{AS_LABEL, ON_WAY};
use crate::nodes::{NodeTable, Ways};
use crate::objects::{RawWays, RelationTags, Relations};
use crate::tag_pool::{TagMap, TagPool};

/// A ferry's relation, and the ids of its ways, each once.
pub(crate) struct FerryRoute {
    tags: RelationTags,
    ways: Vec<i64>,
}

/// Makes roads of the members, so that their nodes are read. Routes with fewer ways come first.
pub(crate) fn collect(ways: &mut RawWays, relations: &Relations) -> Vec<FerryRoute> {
    let mut ferries = Vec::new();
    for (relation, members) in relations.iter().filter(|(relation, _)| relation.tags.is_ferry) {
        let mut ids: Vec<_> = members.iter().map(|member| member.id).collect();
        ids.sort_unstable();
        ids.dedup();
        for at in ids.iter().filter_map(|&id| ways.position(id)).collect::<Vec<_>>() {
            let tags = &mut ways.objects[at].tags;
            if !tags.is_road() {
                (tags.routing, tags.is_inherited) = (relation.tags.routing, true);
            }
        }
        ferries.push(FerryRoute { tags: relation.tags, ways: ids });
    }
    ferries.sort_by_key(|ferry| ferry.ways.len());
    ferries
}

/// A way's own tags win over its relations'. Among those the first wins, unless another says `yes`:
/// it is enough that one of the ships takes cars.
pub(crate) fn retag(
    ferries: &[FerryRoute],
    ways: &mut Ways,
    nodes: &NodeTable,
    pool: &TagPool,
) -> Result<(), ReadError> {
    let mut inherited = BTreeMap::<usize, (TagMap, TagMap)>::new();
    for ferry in ferries {
        let (mut routing, labels) = (pool.read(ferry.tags.routing), pool.read(ferry.tags.labels));
        let found: Vec<_> = ferry.ways.iter().filter_map(|&id| ways.position(id)).collect();
        // A route's ramps and piers are members too, and stay what they are.
        let afloat = found.iter().copied().filter(|&way| {
            let own = pool.read(ways.objects[way].tags.routing);
            own.get("route").is_some_and(|route| route == "ferry")
        });
        let lengths: Vec<_> = afloat.map(|way| (way, length_m(way, ways, nodes))).collect();
        // What part of the route's time a way takes is known only if the whole route is.
        let total_m = crossing_m(&lengths, ways).filter(|_| found.len() == ferry.ways.len());
        let duration = routing.remove("duration");
        let has_timetable = duration.is_some() || routing.contains_key("interval");
        routing.retain(|key, _| !["highway", "oneway", "area"].contains(&key.as_str()));
        for &(way, length_m) in &lengths {
            let (tags, names) = inherited.entry(way).or_default();
            for (key, value) in &routing {
                if value == "yes" || !tags.contains_key(key) {
                    tags.insert(key.clone(), value.clone());
                }
            }
            if let Some((total_m, length_m)) = total_m.zip(length_m)
                && has_timetable
                && !tags.contains_key("duration")
            {
                tags.extend(duration.clone().map(|duration| ("duration".into(), duration)));
                let share = ("duration:share".into(), format!("{:.4}", length_m / total_m));
                tags.extend((lengths.len() > 1).then_some(share));
            }
            if names.is_empty() {
                names.clone_from(&labels);
            }
        }
    }
    for (way, (mut tags, mut names)) in inherited {
        let way = &mut ways.objects[way].tags;
        if !way.is_inherited {
            let own = pool.read(way.routing);
            // The pieces of a way that was split all repeat the whole crossing's time.
            if own.get("duration").is_some_and(|own| tags.get("duration") != Some(own)) {
                tags.remove("duration:share");
            }
            tags.extend(own);
        }
        names.extend(pool.read(way.labels));
        (way.routing, way.labels) = (pool.write(&tags, ON_WAY)?, pool.write(&names, AS_LABEL)?);
    }
    Ok(())
}

/// The length of one crossing, from each way's. Ways between the same two nodes, as there and back,
/// count once.
fn crossing_m(lengths: &[(usize, Option<f64>)], ways: &Ways) -> Option<f64> {
    let mut by_ends = BTreeMap::<_, Vec<f64>>::new();
    for &(way, length_m) in lengths {
        let parts = ways.parts_of(&ways.objects[way]);
        let (first, last) = (parts.first(), parts.last());
        by_ends.entry((first.min(last), first.max(last))).or_default().push(length_m?);
    }
    let means = by_ends.values().map(|twins| twins.iter().sum::<f64>() / twins.len() as f64);
    Some(means.sum()).filter(|&total_m| total_m > 0.0)
}

/// `None` if a node is missing.
fn length_m(way: usize, ways: &Ways, nodes: &NodeTable) -> Option<f64> {
    let parts = ways.parts_of(&ways.objects[way]);
    parts.iter().all(|&node| !nodes.is_missing(node)).then(|| nodes.length_m(parts))
}
