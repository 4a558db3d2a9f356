//! A* over any search space, with any heuristic. Dijkstra's algorithm is its [`Zero`] case.
//!
//! ```
//! use route_astar::{Search, Space, Zero};
//!
//! /// The numbers below 100; a step adds one or doubles.
//! struct Numbers;
//!
//! impl Space for Numbers {
//!     type Cost = u64;
//!
//!     fn node_count(&self) -> usize {
//!         100
//!     }
//!
//!     fn for_each_neighbour(&self, node: u32, mut visit: impl FnMut(u32, u64)) {
//!         [node + 1, node * 2].into_iter().filter(|&n| n < 100).for_each(|n| visit(n, 1));
//!     }
//! }
//!
//! let path = Search::default().shortest_path(&Numbers, Zero, &[(3, 0)], &[(14, 0)]).unwrap();
//! assert_eq!(path.nodes, [3, 6, 7, 14]);
//! ```
//!
//! Internal to `route`: the supported library is `route-router`.

mod queue;

use std::ops::Add;

use bytemuck::Zeroable;
use queue::Queue;

/// A cost that is never negative. Its default is zero.
pub trait Cost: Copy + Default + Zeroable + PartialOrd + Add<Output = Self> {
    /// An integer that sorts as the cost does.
    fn rank(self) -> u64;
}

impl Cost for u64 {
    fn rank(self) -> u64 {
        self
    }
}

impl Cost for f64 {
    fn rank(self) -> u64 {
        self.to_bits()
    }
}

/// A directed graph whose nodes are numbered from 0.
pub trait Space {
    /// What a step costs.
    type Cost: Cost;

    /// One more than the highest node.
    fn node_count(&self) -> usize;

    /// Calls `visit` with each node one step from `node`, and the cost of that step.
    fn for_each_neighbour(&self, node: u32, visit: impl FnMut(u32, Self::Cost));

    /// The same, for a space in which a step's cost depends on the cost `so_far`, as it does when
    /// roads change with the hour. Paths are shortest if arriving later never helps.
    #[inline]
    fn for_each_neighbour_after(
        &self,
        node: u32,
        so_far: Self::Cost,
        visit: impl FnMut(u32, Self::Cost),
    ) {
        let _ = so_far;
        self.for_each_neighbour(node, visit);
    }
}

/// An estimate of the cost that remains. Paths are shortest if it never overestimates.
pub trait Heuristic<C> {
    /// The estimate from `node`, or `None` if no goal can be reached from it.
    fn estimate(&mut self, node: u32) -> Option<C>;
}

impl<C, F: FnMut(u32) -> Option<C>> Heuristic<C> for F {
    fn estimate(&mut self, node: u32) -> Option<C> {
        self(node)
    }
}

/// The heuristic that knows nothing.
pub struct Zero;

impl<C: Cost> Heuristic<C> for Zero {
    fn estimate(&mut self, _: u32) -> Option<C> {
        Some(C::default())
    }
}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Path<C> {
    /// Every node, both ends included.
    pub nodes: Vec<u32>,
    /// The steps' costs, plus those given with the start and the goal.
    pub cost: C,
}

/// What [`Search::explore`] does after settling a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Go on, through this node too.
    Expand,
    /// Go on, but not through this node.
    Skip,
    /// End the search.
    Stop,
}

/// The memory of a search. Reused, it does no work in proportion to the space.
#[derive(Default)]
pub struct Search<C> {
    costs: Vec<C>,
    /// A start is its own parent.
    parents: Vec<u32>,
    /// `round` for a node in the queue, `round + 1` for a settled one, less for the rest.
    marks: Vec<u32>,
    round: u32,
    queue: Queue,
    settled: Vec<u32>,
    settles_once: bool,
}

impl<C: Cost> Search<C> {
    /// The cheapest path from any start to any goal. Each comes with a cost for using it.
    pub fn shortest_path<S: Space<Cost = C>>(
        &mut self,
        space: &S,
        heuristic: impl Heuristic<C>,
        starts: &[(u32, C)],
        goals: &[(u32, C)],
    ) -> Option<Path<C>> {
        self.reset(space.node_count(), false);
        self.run_to_goal(space, heuristic, starts, goals)
    }

    /// Weighted A* (Pohl 1970): as [`Search::shortest_path`], for a heuristic that overestimates a
    /// little. No node is settled twice, and the path costs at most as much more as the heuristic does.
    pub fn nearly_shortest_path<S: Space<Cost = C>>(
        &mut self,
        space: &S,
        heuristic: impl Heuristic<C>,
        starts: &[(u32, C)],
        goals: &[(u32, C)],
    ) -> Option<Path<C>> {
        self.reset(space.node_count(), true);
        self.run_to_goal(space, heuristic, starts, goals)
    }

    fn run_to_goal<S: Space<Cost = C>>(
        &mut self,
        space: &S,
        heuristic: impl Heuristic<C>,
        starts: &[(u32, C)],
        goals: &[(u32, C)],
    ) -> Option<Path<C>> {
        let mut best: Option<(u32, C)> = None;
        self.run(space, heuristic, starts, |node, _, cost, bound| {
            for &(_, extra) in goals.iter().filter(|goal| goal.0 == node) {
                if best.is_none_or(|(_, known)| cost + extra < known) {
                    best = Some((node, cost + extra));
                }
            }
            if best.is_some_and(|(_, known)| known.rank() <= bound) {
                Next::Stop
            } else {
                Next::Expand
            }
        });
        best.map(|(goal, cost)| Path { nodes: self.path_to(goal), cost })
    }

    /// Settles nodes by rising cost, and calls `visit` with each, its parent and its cost.
    pub fn explore<S: Space<Cost = C>>(
        &mut self,
        space: &S,
        starts: &[(u32, C)],
        mut visit: impl FnMut(u32, Option<u32>, C) -> Next,
    ) {
        self.reset(space.node_count(), false);
        self.run(space, Zero, starts, |node, parent, cost, _| {
            visit(node, (parent != node).then_some(parent), cost)
        });
    }

    /// The nodes that the last search settled, in order.
    pub fn settled(&self) -> &[u32] {
        &self.settled
    }

    /// The node from which the last search reached a settled `node`. A start is its own parent.
    pub fn parent(&self, node: u32) -> u32 {
        self.parents[node as usize]
    }

    /// The nodes from a start to `node`, which the last search settled.
    pub fn path_to(&self, node: u32) -> Vec<u32> {
        let parent = |&node: &u32| Some(self.parent(node)).filter(|&up| up != node);
        let mut nodes: Vec<u32> = std::iter::successors(Some(node), parent).collect();
        nodes.reverse();
        nodes
    }

    fn run<S: Space<Cost = C>>(
        &mut self,
        space: &S,
        mut heuristic: impl Heuristic<C>,
        starts: &[(u32, C)],
        mut visit: impl FnMut(u32, u32, C, u64) -> Next,
    ) {
        for &(start, cost) in starts {
            self.offer(start, start, cost, &mut heuristic);
        }
        while let Some((bound, node)) = self.queue.pop() {
            let index = node as usize;
            if self.marks[index] != self.round {
                continue;
            }
            self.marks[index] += 1;
            self.settled.push(node);
            let cost = self.costs[index];
            match visit(node, self.parents[index], cost, bound) {
                Next::Stop => break,
                Next::Skip => {}
                Next::Expand => space.for_each_neighbour_after(node, cost, |next, step| {
                    self.offer(next, node, cost + step, &mut heuristic);
                }),
            }
        }
    }

    /// A cheaper path reopens a settled node, so a bound need not be consistent to be exact.
    #[inline(always)]
    fn offer(&mut self, node: u32, parent: u32, cost: C, heuristic: &mut impl Heuristic<C>) {
        let index = node as usize;
        let is_final = self.settles_once && self.marks[index] > self.round;
        if is_final || self.marks[index] >= self.round && self.costs[index] <= cost {
            return;
        }
        if let Some(rest) = heuristic.estimate(node) {
            (self.marks[index], self.costs[index]) = (self.round, cost);
            self.parents[index] = parent;
            self.queue.push((cost + rest).rank(), node);
        }
    }

    fn reset(&mut self, node_count: usize, settles_once: bool) {
        self.settles_once = settles_once;
        if self.marks.len() < node_count || self.round >= u32::MAX - 2 {
            // Zeroed memory costs nothing until it is touched.
            self.costs = bytemuck::zeroed_vec(node_count);
            self.parents = vec![0; node_count];
            self.marks = vec![0; node_count];
            self.round = 0;
        }
        self.round += 2;
        self.queue.clear();
        self.settled.clear();
    }
}
