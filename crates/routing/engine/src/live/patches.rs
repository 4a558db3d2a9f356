//! The rows of a live file, laid on the roads of a network.

use std::cmp::Reverse;

use jiff::Timestamp;
use rayon::prelude::*;
use route_graph::{DirectedRoad, Network, Point};
use route_input::live::{Extent, LiveRow};
use route_profile::world::zone_at;
use rustc_hash::FxHashMap;

use crate::request::Direction;

/// The segment of a patch that covers all of its road.
const WHOLE: u32 = u32::MAX;
/// The end of a patch that has no `until`.
pub(super) const NEVER: u32 = u32::MAX;

/// What one row says of one directed road.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub road: DirectedRoad,
    /// Counted in the direction of travel. A file's patches are all whole, or all segments.
    pub segment: u32,
    row: u32,
    /// The index of its `until` in [`Patches::ends`].
    pub end: u32,
    /// Its share of the road's length.
    pub share: f64,
    /// Zero closes.
    pub kmh: f64,
}

pub struct Patches {
    /// By road and segment, and there from the last row to the first.
    pub(super) all: Vec<Patch>,
    /// For each directed road, one more than the index of its first patch, or 0.
    firsts: Box<[u32]>,
    /// Every `until`, once each and in order.
    pub(super) ends: Vec<Timestamp>,
    /// Whether it has closures, and speeds: without an `until`, and with one.
    pub(super) closures: [bool; 2],
    pub(super) speeds: [bool; 2],
    /// How many rows are about no road of the network.
    pub unknown_rows: usize,
}

/// A part of a way that is closed in one direction.
pub struct ClosedPart {
    pub road: DirectedRoad,
    /// In the direction of travel.
    pub line: Vec<Point>,
    pub until: Option<Timestamp>,
}

impl Patches {
    pub(super) fn new(rows: &[LiveRow], network: &Network) -> Self {
        let mut all = on_ways(rows, network);
        all.extend(on_segments(rows, network));
        all.par_sort_unstable_by_key(|patch| (patch.road.0, patch.segment, Reverse(patch.row)));

        // A local time is local to its road.
        let until = |patch: &Patch| {
            let zone = || zone_at(network.point(network.tail(patch.road)));
            Some(rows[patch.row as usize].until?.instant(zone))
        };
        let untils: Vec<_> = all.par_iter().map(until).collect();
        let mut ends = Vec::from_iter(untils.iter().flatten().copied());
        ends.par_sort_unstable();
        ends.dedup();

        let mut firsts: Box<[u32]> = bytemuck::zeroed_slice_box(network.roads.len() * 2);
        let (mut is_known, mut closures, mut speeds) =
            (vec![false; rows.len()], [false; 2], [false; 2]);
        for (index, (patch, until)) in all.iter_mut().zip(untils).enumerate().rev() {
            patch.end =
                until.map_or(NEVER, |until| ends.partition_point(|&end| end < until) as u32);
            firsts[patch.road.0 as usize] = index as u32 + 1;
            is_known[patch.row as usize] = true;
            let kind = if patch.kmh == 0.0 { &mut closures } else { &mut speeds };
            kind[usize::from(until.is_some())] = true;
        }
        let unknown_rows = is_known.iter().filter(|&&is_known| !is_known).count();
        Self { all, firsts, ends, closures, speeds, unknown_rows }
    }

    #[inline(always)]
    pub(super) fn covers(&self, road: DirectedRoad) -> bool {
        self.firsts[road.0 as usize] != 0
    }

    /// The patches of each segment of a road that has any.
    #[inline]
    pub(super) fn on(&self, road: DirectedRoad) -> impl Iterator<Item = &[Patch]> {
        let first = self.firsts[road.0 as usize].checked_sub(1);
        let rest = first.map_or(&[][..], |first| &self.all[first as usize..]);
        let count = rest.iter().take_while(|patch| patch.road == road).count();
        rest[..count].chunk_by(|a, b| a.segment == b.segment)
    }

    /// How many of the `until`s have come by a moment.
    #[inline]
    pub(super) fn ended_by(&self, moment: Timestamp) -> u32 {
        self.ends.partition_point(|&end| end <= moment) as u32
    }

    /// The first `until` after a moment.
    pub fn next_end(&self, moment: Timestamp) -> Option<Timestamp> {
        self.ends.get(self.ended_by(moment) as usize).copied()
    }

    /// Whether any row gives a road a speed.
    pub fn has_speeds(&self) -> bool {
        self.speeds.contains(&true)
    }

    /// What is closed at a moment, road by road.
    pub fn closed_parts(
        &self,
        network: &Network,
        moment: Timestamp,
    ) -> impl Iterator<Item = ClosedPart> {
        let ended = self.ended_by(moment);
        let segments = self.all.chunk_by(|a, b| (a.road, a.segment) == (b.road, b.segment));
        let in_force = segments.filter_map(move |patches| in_force(patches, ended));
        in_force.filter(|patch| patch.kmh == 0.0).map(|patch| {
            let points = network.points_along(patch.road);
            let line = match patch.segment {
                WHOLE => points.collect(),
                segment => points.skip(segment as usize).take(2).collect(),
            };
            ClosedPart { road: patch.road, line, until: self.ends.get(patch.end as usize).copied() }
        })
    }
}

/// Of one segment's patches, the last row that has not ended.
#[inline]
pub(super) fn in_force(patches: &[Patch], ended: u32) -> Option<&Patch> {
    patches.iter().find(|patch| patch.end >= ended)
}

fn on_ways(rows: &[LiveRow], network: &Network) -> Vec<Patch> {
    let patches = |(row, &LiveRow { extent, kmh, .. }): (usize, &LiveRow)| {
        let Extent::Way(id, direction) = extent else { return None };
        let roads = network.way_roads[network.find_way(id)?].iter();
        let is_meant = move |road: &DirectedRoad| {
            direction != if road.is_backward() { Direction::Forward } else { Direction::Backward }
        };
        let (row, roads) = (row as u32, roads.flat_map(|&road| DirectedRoad::both(road)));
        let patch = move |road| Patch { road, segment: WHOLE, row, end: NEVER, share: 1.0, kmh };
        Some(roads.filter(is_meant).map(patch))
    };
    rows.par_iter().enumerate().filter_map(patches).flatten_iter().collect()
}

/// Nodes have no index by id, so this reads every road.
fn on_segments(rows: &[LiveRow], network: &Network) -> Vec<Patch> {
    let mut wanted = FxHashMap::<[i64; 2], smallvec::SmallVec<[u32; 2]>>::default();
    for (index, row) in (0..).zip(rows) {
        if let Extent::Segment(nodes) = row.extent {
            wanted.entry(nodes).or_default().push(index);
        }
    }
    let roads = if wanted.is_empty() { 0 } else { network.roads.len() as u32 };
    let add = |mut patches: Vec<Patch>, road: u32| {
        let (count, mut nodes) = (network.shapes.range(road).len() as u32 + 1, network.nodes(road));
        let Some(mut from) = nodes.next() else { return patches };
        let mut whole_m = None;
        for (index, to) in (0..).zip(nodes) {
            let [forward, backward] = DirectedRoad::both(road);
            let (ahead, back) = ([from.osm_id, to.osm_id], [to.osm_id, from.osm_id]);
            for (ids, directed, segment) in
                [(ahead, forward, index), (back, backward, count - 1 - index)]
            {
                for &row in wanted.get(&ids).into_iter().flatten() {
                    let whole_m = *whole_m.get_or_insert_with(|| length_m(network, road));
                    let share = from.point.distance_m(to.point) / whole_m.max(f64::MIN_POSITIVE);
                    let kmh = rows[row as usize].kmh;
                    patches.push(Patch { road: directed, segment, row, end: NEVER, share, kmh });
                }
            }
            from = to;
        }
        patches
    };
    (0..roads).into_par_iter().fold(Vec::new, add).flatten_iter().collect()
}

fn length_m(network: &Network, road: u32) -> f64 {
    let points = network.points(road);
    points.clone().zip(points.skip(1)).map(|(a, b)| a.distance_m(b)).sum()
}
