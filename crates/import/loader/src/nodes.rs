//! The nodes that roads refer to.

use std::sync::Arc;

use rayon::prelude::*;
use route_graph::Point;
use route_graph::limits::MAX_MAP_ITEMS;
use rustc_hash::FxHashMap;

use crate::error::ReadError;
use crate::objects::{NodeRecord, RawWays, WayTags};
use crate::sorted_ids::SortedIds;
use crate::tag_pool::NO_TAGS;
use crate::versions::{Detail, Latest, Revision};

/// The position of a node that is deleted or not in the files.
const NOWHERE: Point = Point { lat_e7: i32::MIN, lon_e7: i32::MIN };

const ANTIMERIDIAN_E7: u32 = 1_800_000_000;

/// Ways whose parts are indexes into a [`NodeTable`].
pub(crate) type Ways = Latest<WayTags, u32>;

/// What the files say of each node that a road refers to, by ascending id, and then the
/// nodes that the import adds.
pub(crate) struct NodeTable {
    ids: Arc<SortedIds>,
    points: Vec<Point>,
    /// Sets in the tag pool.
    pub tags: Vec<u32>,
    /// Set by a node's tags here, and later by the roads that meet at it.
    pub is_junction: Vec<bool>,
    /// Of each node's winning record so far.
    revisions: Vec<Revision>,
    /// For a node on the antimeridian, the node at the same place that replaces it.
    aliases: FxHashMap<u32, u32>,
}

impl NodeTable {
    /// ListArena these nodes, all missing so far.
    pub fn of(ids: Vec<i64>) -> Result<Self, ReadError> {
        if ids.len() > MAX_MAP_ITEMS {
            return Err(ReadError::map_too_large("nodes on roads", MAX_MAP_ITEMS));
        }
        let ids = Arc::new(SortedIds::new(ids));
        let count = ids.as_slice().len();
        Ok(Self {
            ids,
            points: vec![NOWHERE; count],
            tags: vec![NO_TAGS; count],
            is_junction: vec![false; count],
            revisions: vec![Revision::default(); count],
            aliases: FxHashMap::default(),
        })
    }

    /// ListArena the nodes of roads and squares, drops all other ways, and turns ids into indexes.
    pub fn of_roads(mut ways: RawWays) -> Result<(Self, Ways), ReadError> {
        ways.retain(|way| way.is_road() || way.bounds_square);
        let Latest { objects, parts } = ways;
        let table = Self::of(parts.clone())?;
        let mut indexes = vec![0; parts.len()];
        indexes.par_chunks_mut(1 << 14).zip(parts.par_chunks(1 << 14)).for_each(
            |(indexes, ids)| {
                let mut find = table.ids.finder();
                indexes
                    .iter_mut()
                    .zip(ids)
                    .for_each(|(at, &id)| *at = find(id).expect("it is listed"));
            },
        );
        Ok((table, Latest { objects, parts: indexes }))
    }

    /// Adds a node that is not in the map. Its id is 0.
    pub fn add_synthetic(&mut self, point: Point) -> u32 {
        self.points.push(point);
        self.tags.push(NO_TAGS);
        self.is_junction.push(true);
        self.points.len() as u32 - 1
    }

    /// Frees the tags and marks, once the junctions have been made from them.
    pub fn keep_only_ids_and_points(&mut self) {
        (self.tags, self.is_junction) = Default::default();
    }

    /// Frees what was needed only to merge the files.
    pub fn finish_reading(&mut self) {
        self.revisions = Vec::new();
    }

    /// Starts on the next file.
    pub fn start_source(&mut self) {
        self.revisions.iter_mut().for_each(|known| *known = known.in_earlier_file());
    }

    pub fn apply(&mut self, records: &[NodeRecord]) {
        let mut find = self.ids.finder();
        for record in records {
            let Some(node) = find(record.id).map(|node| node as usize) else { continue };
            if !record.revision.replaces(self.revisions[node]) {
                continue;
            }
            self.points[node] = record.point.unwrap_or(NOWHERE);
            if record.revision.detail != Detail::Position {
                self.revisions[node] = record.revision;
                self.tags[node] = record.tags;
                self.is_junction[node] = record.is_junction;
            }
        }
    }

    /// Where nodes at +180° and −180° share a latitude, puts one in the place of all: the first
    /// whose tags make it a junction, or else the first.
    pub fn join_across_antimeridian(&mut self, ways: &mut Ways) {
        let point = |node: &u32| self.points[*node as usize];
        let mut on_line: Vec<u32> = (0..self.count() as u32)
            .filter(|node| point(node).lon_e7.unsigned_abs() == ANTIMERIDIAN_E7)
            .collect();
        on_line.sort_by_key(|node| (point(node).lat_e7, !self.is_junction[*node as usize]));
        for group in on_line.chunk_by(|a, b| point(a).lat_e7 == point(b).lat_e7) {
            if group.iter().any(|node| point(node) != point(&group[0])) {
                self.aliases.extend(group[1..].iter().map(|&node| (node, group[0])));
                self.is_junction[group[0] as usize] = true;
            }
        }
        if !self.aliases.is_empty() {
            ways.parts.iter_mut().for_each(|node| *node = self.canonical(*node));
        }
    }

    /// The index of the node with an id, or of the one that replaces it.
    pub fn find(&self, id: i64) -> Option<u32> {
        self.ids.finder()(id).map(|node| self.canonical(node))
    }

    /// Where the node with an id lies, if it is listed and in the files.
    pub fn position(&self, id: i64) -> Option<Point> {
        self.find(id).map(|node| self.point(node)).filter(|&point| point != NOWHERE)
    }

    pub fn ids(&self) -> Arc<SortedIds> {
        self.ids.clone()
    }

    pub fn count(&self) -> usize {
        self.points.len()
    }

    pub fn is_missing(&self, node: u32) -> bool {
        self.point(node) == NOWHERE
    }

    /// [`NodeTable::is_missing`] for every node, in an eighth of the cache that their points take.
    pub fn missing(&self) -> Vec<bool> {
        self.points.iter().map(|&point| point == NOWHERE).collect()
    }

    pub fn point(&self, node: u32) -> Point {
        self.points[node as usize]
    }

    /// The length of the line through these nodes.
    pub fn length_m(&self, line: &[u32]) -> f64 {
        line.windows(2).map(|ends| self.point(ends[0]).distance_m(self.point(ends[1]))).sum()
    }

    pub fn id(&self, node: u32) -> i64 {
        self.ids.as_slice().get(node as usize).copied().unwrap_or(0)
    }

    fn canonical(&self, node: u32) -> u32 {
        *self.aliases.get(&node).unwrap_or(&node)
    }
}
