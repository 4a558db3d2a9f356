//! An intersection map: points on a plane, joined by straight roads.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use crate::limits::{MAX_INTERSECTION_MAP_BYTES, MAX_PLANAR_COORDINATE};
use crate::planar::nearest::PlanarIndex;
use route_astar::{Search, Space};
use route_graph::Groups;

use crate::planar::data::{Data, Ref};
use crate::planar::{IntersectionError, IntersectionId, json, pickle, shapes};

/// Points on a plane, joined by directed roads that are as long as the straight line.
///
/// ```
/// # use route_teaching::planar::IntersectionMap;
/// let map = IntersectionMap::from_json(
///     r#"{"intersections": [[0, 0], [1, 1], [2, 0]], "roads": [[1], [0, 2], []]}"#,
/// )?;
/// assert_eq!(map.shortest_path(0, 2)?.unwrap(), [0, 1, 2]);
/// assert_eq!(map.shortest_path(2, 0)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct IntersectionMap {
    pub(crate) ids: Vec<IntersectionId>,
    pub(crate) nodes: HashMap<IntersectionId, u32>,
    /// Never empty.
    pub(crate) positions: Vec<[f64; 2]>,
    /// Each node's neighbours, sorted.
    pub(crate) roads: Groups<u32>,
    pub(crate) index: OnceLock<PlanarIndex>,
}

impl IntersectionMap {
    /// Reads a file: as JSON if its name ends in `.json`, and as a pickle otherwise.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, IntersectionError> {
        let mut bytes = Vec::new();
        File::open(&path)?.take(MAX_INTERSECTION_MAP_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if path.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
            Self::from_json(bytes)
        } else {
            Self::from_pickle(bytes)
        }
    }

    /// Reads `{"intersections": {id: [x, y]}, "roads": [[id, ...]]}`, where either part may be a
    /// list or an object, or `{id: {"pos": [x, y], "connections": [id, ...]}}`.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, IntersectionError> {
        Self::parse(json.as_ref(), json::read).map_err(IntersectionError::Malformed)
    }

    /// Reads a pickled networkx graph whose nodes have a `pos`, or a pickled dictionary of a shape
    /// that [`Self::from_json`] takes. Nothing in the pickle is executed.
    pub fn from_pickle(pickle: impl AsRef<[u8]>) -> Result<Self, IntersectionError> {
        Self::parse(pickle.as_ref(), pickle::read).map_err(IntersectionError::Malformed)
    }

    fn parse(
        bytes: &[u8],
        read: impl Fn(&[u8]) -> Result<(Data, Ref), String>,
    ) -> Result<Self, String> {
        if bytes.len() > MAX_INTERSECTION_MAP_BYTES {
            return Err(format!(
                "larger than the limit of {} MiB",
                MAX_INTERSECTION_MAP_BYTES >> 20
            ));
        }
        if bytes.trim_ascii_start().starts_with(b"<") {
            return Err("this is a web page, not a map; download the raw file instead".into());
        }
        let (data, root) = read(bytes)?;
        shapes::find_map(&data, root)
    }

    /// The ids along the shortest path, both ends included, or `None` if there is no path.
    pub fn shortest_path(
        &self,
        start: impl Into<IntersectionId>,
        goal: impl Into<IntersectionId>,
    ) -> Result<Option<Vec<IntersectionId>>, IntersectionError> {
        let (start, goal) = (self.node(&start.into())?, self.node(&goal.into())?);
        let nodes = self.search(&mut Search::default(), start, goal, STRAIGHT_LINE);
        Ok(nodes.map(|nodes| nodes.iter().map(|&node| self.id(node).clone()).collect()))
    }

    /// The intersection nearest to `[x, y]`, or `None` if that is not a point on the plane.
    pub fn nearest(&self, point: [f64; 2]) -> Option<&IntersectionId> {
        let index = self.index.get_or_init(|| PlanarIndex::new(&self.positions));
        is_on_plane(point).then(|| index.nearest(point)).flatten().map(|node| self.id(node))
    }

    /// Searches with this share of the straight line as the heuristic.
    pub(crate) fn search(
        &self,
        search: &mut Search<f64>,
        start: u32,
        goal: u32,
        share: f64,
    ) -> Option<Vec<u32>> {
        let estimate = |node| Some(share * self.distance(node, goal));
        Some(search.shortest_path(&Roads(self), estimate, &[(start, 0.0)], &[(goal, 0.0)])?.nodes)
    }

    pub(crate) fn node(&self, id: &IntersectionId) -> Result<u32, IntersectionError> {
        self.nodes.get(id).copied().ok_or_else(|| IntersectionError::UnknownId(id.clone()))
    }

    pub(crate) fn id(&self, node: u32) -> &IntersectionId {
        &self.ids[node as usize]
    }

    pub(crate) fn position(&self, node: u32) -> [f64; 2] {
        self.positions[node as usize]
    }

    pub(crate) fn distance(&self, from: u32, to: u32) -> f64 {
        between(self.position(from), self.position(to))
    }

    /// Each road's ends, and whether it is one-way. A two-way road comes once.
    pub(crate) fn each_road(&self) -> impl Iterator<Item = ([u32; 2], bool)> {
        let from = |from| self.roads[from].iter().map(move |&to| [from, to]);
        let roads = (0..self.ids.len() as u32).flat_map(from);
        roads
            .map(|[from, to]| ([from, to], self.roads[to].binary_search(&from).is_err()))
            .filter(|&([from, to], one_way)| one_way || from <= to)
    }
}

/// Just under 1, so that rounding cannot make the heuristic overestimate.
pub(crate) const STRAIGHT_LINE: f64 = 1.0 - 1e-9;

pub(crate) fn between(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn is_on_plane(point: [f64; 2]) -> bool {
    point.iter().all(|coordinate| coordinate.abs() <= MAX_PLANAR_COORDINATE)
}

/// The map as A*'s search space. It is a type of its own so that the public one need not show that.
struct Roads<'a>(&'a IntersectionMap);

impl Space for Roads<'_> {
    type Cost = f64;

    fn node_count(&self) -> usize {
        self.0.ids.len()
    }

    fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        self.0.roads[node].iter().for_each(|&next| visit(next, self.0.distance(node, next)));
    }
}
