//! The nodes that roads refer to.

use rayon::prelude::*;
use route_graph::limits::MAX_MAP_ITEMS;
use route_graph::{Node, Point};
use rustc_hash::FxHashMap;

use crate::error::Fault;
use crate::objects::WayTags;
use crate::sorted_ids::SortedIds;
use crate::tag_pool::NO_TAGS;
use crate::versions::{Detail, Latest};

/// The position of a node that is deleted or not in the files.
const NOWHERE: Point = Point { lat_e7: i32::MIN, lon_e7: i32::MIN };

const ANTIMERIDIAN_E7: u32 = 1_800_000_000;

/// Ways whose parts are indexes into a [`NodeTable`].
pub(crate) type Ways = Latest<WayTags, u32>;

/// One appearance of a node in a file.
pub(crate) struct NodeRecord {
    id: i64,
    point: Point,
    tags: u32,
    is_junction: bool,
    detail: Detail,
}

impl NodeRecord {
    pub fn new(id: i64, at: Option<Point>, detail: Detail, tags: u32, is_junction: bool) -> Self {
        Self { id, point: at.unwrap_or(NOWHERE), tags, is_junction, detail }
    }
}

/// What the files say of each node that a road refers to, by ascending id.
pub(crate) struct NodeTable {
    ids: SortedIds,
    points: Vec<Point>,
    /// Sets in the tag pool.
    pub tags: Vec<u32>,
    /// At first, the nodes whose tags make them junctions.
    pub is_junction: Vec<bool>,
    /// The fullest record of each node in the current source.
    details: Vec<Detail>,
    /// The nodes on the antimeridian that another one stands for.
    stand_ins: FxHashMap<u32, u32>,
}

impl NodeTable {
    /// Lists the nodes of `ways`, all missing so far, and turns the ways' ids into indexes.
    pub fn index(ways: Latest<WayTags, i64>) -> Result<(Self, Ways), Fault> {
        let Latest { objects, parts } = ways;
        if parts.len() > MAX_MAP_ITEMS {
            return Err(Fault::map_too_large("nodes on roads", MAX_MAP_ITEMS));
        }
        let ids = SortedIds::new(parts.clone());
        let indexes = parts.into_par_iter();
        let indexes = indexes.map_init(|| ids.finder(), |find, id| find(id).expect("it is listed"));
        let (indexes, count) = (indexes.collect(), ids.as_slice().len());
        let table = Self {
            ids,
            points: vec![NOWHERE; count],
            tags: vec![NO_TAGS; count],
            is_junction: vec![false; count],
            details: vec![Detail::default(); count],
            stand_ins: FxHashMap::default(),
        };
        Ok((table, Latest { objects, parts: indexes }))
    }

    /// Lets whatever comes next replace what is known.
    pub fn start_source(&mut self) {
        self.details.fill(Detail::default());
    }

    pub fn apply(&mut self, records: Vec<NodeRecord>) {
        let mut find = self.ids.finder();
        for record in records {
            let Some(node) = find(record.id).map(|node| node as usize) else { continue };
            if record.detail < self.details[node] {
                continue;
            }
            self.details[node] = record.detail;
            self.points[node] = record.point;
            if record.detail != Detail::Position {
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
                self.stand_ins.extend(group[1..].iter().map(|&node| (node, group[0])));
                self.is_junction[group[0] as usize] = true;
            }
        }
        if !self.stand_ins.is_empty() {
            ways.parts.iter_mut().for_each(|node| *node = self.stand_in(*node));
        }
    }

    /// The index of the node with an id, or of the one that stands for it.
    pub fn find(&self, id: i64) -> Option<u32> {
        self.ids.finder()(id).map(|node| self.stand_in(node))
    }

    /// A function that says whether a road refers to the node with an id.
    pub fn wanted(&self) -> impl FnMut(i64) -> bool {
        let mut find = self.ids.finder();
        move |id| find(id).is_some()
    }

    pub fn count(&self) -> usize {
        self.points.len()
    }

    pub fn is_missing(&self, node: u32) -> bool {
        self.point(node) == NOWHERE
    }

    pub fn point(&self, node: u32) -> Point {
        self.points[node as usize]
    }

    pub fn node(&self, node: u32) -> Node {
        Node { osm_id: self.ids.as_slice()[node as usize], point: self.point(node) }
    }

    fn stand_in(&self, node: u32) -> u32 {
        *self.stand_ins.get(&node).unwrap_or(&node)
    }
}
