//! Hands the tags of a ferry's relation down to its ways.

use std::collections::BTreeMap;

use crate::error::Fault;
use crate::keys::{AS_LABEL, ON_WAY};
use crate::nodes::{NodeTable, Ways};
use crate::objects::{GroupTags, Groups, ListedWays};
use crate::tag_pool::{TagMap, TagPool};

/// A ferry's relation, and the ids of its ways, each once.
pub(crate) struct Line {
    tags: GroupTags,
    ways: Vec<i64>,
}

/// Makes roads of the members, so that their nodes are read. The lines with fewest ways come first.
pub(crate) fn enlist(ways: &mut ListedWays, groups: &Groups) -> Vec<Line> {
    let mut lines = Vec::new();
    for (group, members) in groups.iter().filter(|(group, _)| group.tags.is_ferry) {
        let mut ids: Vec<_> = members.iter().map(|member| member.id).collect();
        ids.sort_unstable();
        ids.dedup();
        for at in ids.iter().filter_map(|&id| ways.position(id)).collect::<Vec<_>>() {
            let tags = &mut ways.objects[at].tags;
            if !tags.is_road() {
                (tags.routing, tags.is_lent) = (group.tags.routing, true);
            }
        }
        lines.push(Line { tags: group.tags, ways: ids });
    }
    lines.sort_by_key(|line| line.ways.len());
    lines
}

/// A way's own tags stand. Of its lines', the first stands, unless another one says `yes`: it is
/// enough that one of the ships takes cars.
pub(crate) fn retag(
    lines: &[Line],
    ways: &mut Ways,
    nodes: &NodeTable,
    pool: &TagPool,
) -> Result<(), Fault> {
    let mut inherited = BTreeMap::<usize, (TagMap, TagMap)>::new();
    for line in lines {
        let (mut routing, labels) = (pool.read(line.tags.routing), pool.read(line.tags.labels));
        let found: Vec<_> = line.ways.iter().filter_map(|&id| ways.position(id)).collect();
        // A line's ramps and piers are members too, and stay what they are.
        let afloat = found.iter().copied().filter(|&way| {
            let own = pool.read(ways.objects[way].tags.routing);
            own.get("route").is_some_and(|route| route == "ferry")
        });
        let lengths: Vec<_> = afloat.map(|way| (way, length_m(way, ways, nodes))).collect();
        let total_m: Option<f64> = lengths.iter().map(|length| length.1).sum();
        // What part of the line's time a way takes is known only if the whole line is.
        let total_m = total_m.filter(|&total_m| total_m > 0.0 && found.len() == line.ways.len());
        let duration = routing.remove("duration").zip(total_m);
        routing.retain(|key, _| !["highway", "oneway", "area"].contains(&key.as_str()));
        for &(way, length_m) in &lengths {
            let (tags, names) = inherited.entry(way).or_default();
            for (key, value) in &routing {
                if value == "yes" || !tags.contains_key(key) {
                    tags.insert(key.clone(), value.clone());
                }
            }
            if let Some(((duration, total_m), length_m)) = duration.clone().zip(length_m)
                && !tags.contains_key("duration")
            {
                tags.insert("duration".into(), duration);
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
        if !way.is_lent {
            let own = pool.read(way.routing);
            if own.contains_key("duration") {
                tags.remove("duration:share");
            }
            tags.extend(own);
        }
        names.extend(pool.read(way.labels));
        (way.routing, way.labels) = (pool.write(&tags, ON_WAY)?, pool.write(&names, AS_LABEL)?);
    }
    Ok(())
}

/// `None` if a node is missing.
fn length_m(way: usize, ways: &Ways, nodes: &NodeTable) -> Option<f64> {
    let parts = ways.parts_of(&ways.objects[way]);
    let segments =
        parts.windows(2).map(|ends| nodes.point(ends[0]).distance_m(nodes.point(ends[1])));
    parts.iter().all(|&node| !nodes.is_missing(node)).then(|| segments.sum())
}
