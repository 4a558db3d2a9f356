//! A route through several places, with the record of its searches that the command line shows.

use std::time::{Duration, Instant};

use route_astar::Search;

use crate::planar::map::{STRAIGHT_LINE, between};
use crate::planar::{IntersectionError, IntersectionId, IntersectionMap};

/// What steers a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guide {
    /// The straight line to the goal: A*.
    StraightLine,
    /// Nothing: Dijkstra's algorithm.
    Nothing,
}

/// An intersection that a user named or pointed at.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub(crate) node: u32,
    /// How far from it the user pointed.
    pub(crate) snap: f64,
}

impl Selection {
    /// The intersection with this id or else, if the text is `x,y`, the one nearest to that.
    pub fn find(map: &IntersectionMap, text: &str) -> Result<Self, IntersectionError> {
        let pointed = || {
            let (x, y) = text.trim().trim_matches(['(', ')', '[', ']']).split_once(',')?;
            let point = [x.trim().parse().ok()?, y.trim().parse().ok()?];
            let node = map.nodes[map.nearest(point)?];
            Some(Self { node, snap: between(point, map.position(node)) })
        };
        let named = map.node(&text.into()).or_else(|_| map.node(&text.trim().into()));
        named.map(|node| Self { node, snap: 0.0 }).or_else(|unknown| pointed().ok_or(unknown))
    }
}

/// The shortest route through some places, in their order.
pub struct Trip<'a> {
    pub(crate) map: &'a IntersectionMap,
    pub(crate) places: &'a [Selection],
    pub(crate) guide: Guide,
    pub(crate) nodes: Vec<u32>,
    /// Each settled node, after the one that it was reached from.
    pub(crate) settled: Vec<[u32; 2]>,
    pub(crate) search_time: Duration,
}

impl<'a> Trip<'a> {
    /// Finds the route through two or more places, or else the ends of the leg that has none.
    pub fn find(
        map: &'a IntersectionMap,
        places: &'a [Selection],
        guide: Guide,
    ) -> Result<Self, [&'a IntersectionId; 2]> {
        let share = if guide == Guide::StraightLine { STRAIGHT_LINE } else { 0.0 };
        let (mut nodes, mut settled) = (vec![places[0].node], Vec::new());
        let mut search = Search::default();
        let began = Instant::now();
        for leg in places.windows(2) {
            let (start, goal) = (leg[0].node, leg[1].node);
            let path = map.search(&mut search, start, goal, share);
            nodes.extend(&path.ok_or([map.id(start), map.id(goal)])?[1..]);
            settled.extend(search.settled().iter().map(|&node| [search.parent(node), node]));
        }
        Ok(Self { map, places, guide, nodes, settled, search_time: began.elapsed() })
    }

    /// `astar` or `dijkstra`.
    pub fn algorithm(&self) -> &'static str {
        if self.guide == Guide::StraightLine { "astar" } else { "dijkstra" }
    }

    /// The number of intersections that the searches settled.
    pub fn settled(&self) -> usize {
        self.settled.len()
    }

    /// How long they took.
    pub fn search_time(&self) -> Duration {
        self.search_time
    }

    /// The route's length, in the map's own unit.
    pub fn distance(&self) -> f64 {
        // An empty `sum` of floats is minus zero.
        self.nodes.windows(2).fold(0.0, |sum, road| sum + self.map.distance(road[0], road[1]))
    }
}
