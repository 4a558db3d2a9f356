//! Cuts ways into roads at their junctions and missing nodes.

use std::ops::Range;

use route_graph::ImportCounts;

use crate::error::ReadError;
use crate::keys::{AS_LABEL, ON_NODE};
use crate::nodes::{NodeTable, Ways};
use crate::tag_pool::TagPool;

/// Consecutive nodes of one way: first a run between missing nodes, and once that is split, a road.
pub(crate) struct NodeSpan {
    /// Its index among the ways that have a road.
    pub way: u32,
    /// Its range in `Ways::parts`, the list of all ways' nodes. Both junctions are included.
    nodes: Range<u32>,
}

impl NodeSpan {
    /// Appends a road that is not part of its way's line: a crossing of a square.
    pub fn add(way: u32, ends: [u32; 2], ways: &mut Ways) -> Self {
        ways.parts.extend(ends);
        Self { way, nodes: ways.parts.len() as u32 - 2..ways.parts.len() as u32 }
    }

    pub fn start(&self) -> usize {
        self.nodes.start as usize
    }

    pub fn nodes<'a>(&self, ways: &'a Ways) -> &'a [u32] {
        &ways.parts[self.nodes.start as usize..self.nodes.end as usize]
    }
}

/// Tags `route:cut=yes` on each node next to a missing one. Its road was cut by the extract's
/// edge, so it is not a true dead end.
pub(crate) fn tag_cuts(
    ways: &Ways,
    nodes: &mut NodeTable,
    pool: &TagPool,
) -> Result<(), ReadError> {
    let is_missing = nodes.missing();
    let roads = ways.iter().filter(|(way, _)| way.tags.is_road());
    let cut = roads.filter(|(_, parts)| parts.iter().any(|&node| is_missing[node as usize]));
    for run in cut.flat_map(|(_, parts)| parts.windows(3)) {
        let [before, here, after] = [0, 1, 2].map(|at| is_missing[run[at] as usize]);
        if !here && before != after {
            let mut tags = pool.read(nodes.tags[run[1] as usize]);
            tags.insert("route:cut".into(), "yes".into());
            nodes.tags[run[1] as usize] = pool.write(&tags, ON_NODE | AS_LABEL)?;
        }
    }
    Ok(())
}

/// Drops repeated nodes, nodes that are missing or stranded between missing ones, and ways with
/// nothing left. Returns the runs that remain, in order.
pub(crate) fn unbroken_runs(ways: &mut Ways, nodes: &NodeTable) -> (Vec<NodeSpan>, ImportCounts) {
    let is_missing = nodes.missing();
    let mut counts = ImportCounts {
        nodes_wanted: nodes.ids().as_slice().len() as u64,
        nodes_missing: is_missing.iter().filter(|&&is| is).count() as u64,
        ..ImportCounts::default()
    };
    let mut runs = Vec::with_capacity(ways.objects.len());
    let mut parts = Vec::with_capacity(ways.parts.len());
    let mut way = 0;
    ways.objects.retain(|object| object.tags.is_road());
    ways.objects.retain(|object| {
        let own = &ways.parts[object.parts.start as usize..object.parts.end as usize];
        let (runs_before, mut is_cut, mut start) = (runs.len(), false, parts.len());
        let mut end_run = |parts: &mut Vec<u32>, start: usize| match parts.len() - start {
            ..2 => parts.truncate(start),
            _ => runs.push(NodeSpan { way, nodes: start as u32..parts.len() as u32 }),
        };
        for &node in own {
            if is_missing[node as usize] {
                end_run(&mut parts, start);
                (is_cut, start) = (true, parts.len());
            } else if parts[start..].last() != Some(&node) {
                parts.push(node);
            }
        }
        end_run(&mut parts, start);
        let has_road = runs.len() > runs_before;
        way += u32::from(has_road);
        counts.ways_cut += u64::from(has_road && is_cut);
        counts.ways_without_geometry += u64::from(!has_road);
        has_road
    });
    ways.parts = parts;
    (runs, counts)
}

/// Adds the ends of runs and the nodes that are used twice to the junctions, and takes out
/// those that are on no road.
pub(crate) fn mark_junctions(runs: &[NodeSpan], ways: &Ways, is_junction: &mut [bool]) {
    let mut is_used = vec![false; is_junction.len()];
    for &node in &ways.parts {
        is_junction[node as usize] |= std::mem::replace(&mut is_used[node as usize], true);
    }
    for nodes in runs.iter().map(|run| run.nodes(ways)) {
        is_junction[nodes[0] as usize] = true;
        is_junction[nodes[nodes.len() - 1] as usize] = true;
    }
    is_junction.iter_mut().zip(is_used).for_each(|(is_junction, is_used)| *is_junction &= is_used);
}

pub(crate) fn split_at_junctions(
    runs: Vec<NodeSpan>,
    ways: &Ways,
    is_junction: &[bool],
) -> Vec<NodeSpan> {
    let visits = ways.parts.iter().filter(|&&node| is_junction[node as usize]).count();
    let mut spans = Vec::with_capacity(visits - runs.len());
    for NodeSpan { way, nodes } in runs {
        let mut start = nodes.start;
        for end in nodes.skip(1).filter(|&at| is_junction[ways.parts[at as usize] as usize]) {
            spans.push(NodeSpan { way, nodes: start..end + 1 });
            start = end;
        }
    }
    spans
}
