//! The roads that a loop from one place may use, as a small graph of their own.
//!
//! It has no U-turn, so no loop has a spur, and dead ends drop out of it. It has no ferry either, and
//! no restricted road but those that the start cannot be left or reached without.

use bytemuck::{Pod, Zeroable};
use route_astar::{Next, Search, Space};
use route_engine::path::Departure;
use route_engine::search::{as_costs, with_scratch};
use route_engine::snapping::{Position, Snap};
use route_engine::weight::{Cost, ENTRY, cost_of};
use route_engine::{Engine, Weight};
use route_graph::{Groups, LocalPlane, NONE, Point};
use route_hierarchy::Digraph;
use route_turns::Traits;

use super::ground::Grid;
use super::options::LoopLength;
use super::tree::{Label, Sums, Terrain, Tree};

/// The share of its length that a loop may have gone at its farthest. The best way there is not
/// always the shortest, so it is over a half.
const REACH: f32 = 0.56;
/// What an entry into a restricted road adds to a key here. Below it is the cost.
pub(super) const ENTRY_KEY: u64 = 1 << 44;

/// A state of the turn graph.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: u32,
    pub road: u32,
    /// The node of the same road the other way, or [`NONE`].
    pub twin: u32,
    pub metres: f32,
    pub cost: f32,
    /// Metres east and north of the start, at the middle of its road.
    pub at: [f32; 2],
    pub sweep: f32,
    /// The cell of the [`Grid`] that this is in.
    pub cell: u32,
}

/// A node's road and a turn at its end, listed under either of the two nodes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    pub key: u64,
    /// The other one.
    pub node: u32,
    share: f32,
}

impl Link {
    #[inline]
    pub fn sums(&self, road: &Node) -> Sums {
        let (share, cost) = (self.share, (self.key % ENTRY_KEY) as f32);
        Sums { share, cost, metres: road.metres, sweep: road.sweep, surcharge: 0.0 }
    }
}

pub(super) struct Region<'a> {
    pub engine: &'a Engine,
    pub plane: LocalPlane,
    pub grid: Grid,
    /// About how long the loop will be. For a time, that is a guess.
    pub metres: f32,
    pub is_timed: bool,
    pub nodes: Vec<Node>,
    /// The links that leave each node, and those that enter it.
    pub links: [Groups<Link>; 2],
    /// The nodes that follow the start's road, and those in which a loop ends.
    pub firsts: Vec<Label>,
    pub lasts: Vec<Label>,
    /// The best paths from the start, and back to it.
    pub outward: Tree,
    pub homeward: Tree,
    departures: Vec<(Departure, (u32, Weight))>,
    arrivals: Vec<Position>,
}

/// The turn graph without U-turns and ferries, followed forwards or else backwards.
struct Onward<'a, const IS_FORWARD: bool>(&'a Engine);

impl<const IS_FORWARD: bool> Space for Onward<'_, IS_FORWARD> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    #[inline]
    fn for_each_neighbour(&self, state: u32, mut visit: impl FnMut(u32, Cost)) {
        let graph = self.0.graph();
        let back = graph.road(state).reversed();
        let mut visit = |other: u32, weight| {
            if graph.road(other) != back && !graph.traits[other as usize].has(Traits::FERRY) {
                visit(other, Cost(weight));
            }
        };
        self.0.checkpoint();
        match IS_FORWARD {
            true => self.0.for_each_leaving(state, |_, head, weight| visit(head, weight)),
            false => self.0.for_each_entering(state, visit),
        }
    }
}

fn key_of(weight: Weight) -> u64 {
    weight.key / ENTRY * ENTRY_KEY + cost_of(weight.key)
}

impl<'a> Region<'a> {
    /// `None` if no loop leads from the start back to it. The engine must have fixed weights.
    pub fn around(engine: &'a Engine, start: &Snap, length: LoopLength) -> Option<Self> {
        let (departures, arrivals) =
            (seeds(engine, &engine.departures(start)), engine.arrivals(start));
        let (seeds, goals) =
            (Vec::from_iter(departures.iter().map(|it| it.1)), engine.goals(&arrivals));
        // The first half of a loop is near the start, and the second half near the goal.
        let mut states = Vec::new();
        let metres = add_within_reach(&mut states, &Onward::<true>(engine), &seeds, length);
        add_within_reach(&mut states, &Onward::<false>(engine), &goals, length);
        states.sort_unstable();
        states.dedup();
        // Zeroed memory costs nothing until it is touched.
        let mut numbers = vec![0u32; engine.node_count()];
        states.iter().zip(1..).for_each(|(&state, number)| numbers[state as usize] = number);
        let number = |state: u32| numbers[state as usize].checked_sub(1);

        let (plane, grid) = (LocalPlane::at(start.point), Grid::for_loop(metres));
        let node = |&state: &u32| Node::of(engine, state, (&plane, &grid), number);
        let nodes: Vec<Node> = states.iter().map(node).collect();
        let links = links(engine, &states, length, number);
        let roots = |ends: &[(u32, Weight)]| {
            let root = |&(state, weight): &(u32, Weight)| {
                let (share, cost) = (length.share(weight), cost_of(weight.key) as f32);
                let sums =
                    Sums { share, cost, metres: weight.sums[0] as f32 / 100.0, ..Sums::default() };
                Some(Label::root(number(state)?, key_of(weight), sums))
            };
            Vec::from_iter(ends.iter().filter_map(root))
        };
        let mut region = Self {
            engine,
            plane,
            grid,
            metres,
            is_timed: matches!(length, LoopLength::Minutes(_)),
            links: both_ways(nodes.len(), &links),
            nodes,
            firsts: roots(&seeds),
            lasts: roots(&goals),
            outward: Tree::default(),
            homeward: Tree::default(),
            departures,
            arrivals,
        };
        region.prune(links)?;
        Some(region)
    }

    /// Grows its two trees, and drops the links that no loop takes.
    fn prune(&mut self, mut links: Vec<(u32, Link)>) -> Option<()> {
        let (mut outward, mut homeward, search) =
            (Tree::default(), Tree::default(), &mut Search::default());
        homeward.grow(search, &self.terrain(true, |_| 0), &self.lasts, |_| true);
        let leads_home = |label: &Label| homeward.get(label.node).is_some();
        outward.grow(search, &self.terrain(false, |_| 0), &self.firsts, leads_home);
        self.engine.checkpoint();
        // A loop may enter as many restricted roads as it takes to go some way out and come back.
        let entries = |label: &Label| {
            let ways_home = [label.node, self.node(label.node).twin].into_iter();
            let home = ways_home.filter(|&node| node != NONE).filter_map(|node| homeward.get(node));
            Some(label.key / ENTRY_KEY + home.map(|home| home.key / ENTRY_KEY).min()?)
        };
        let on_loops = outward.labels.iter().filter(|label| leads_home(label));
        let farthest = on_loops.map(|label| label.sums.share).reduce(f32::max)?.min(REACH);
        let far = outward.labels.iter().filter(|label| label.sums.share >= farthest / 2.0);
        let needed = far.filter_map(entries).min()?;
        links.retain(|&(tail, link)| {
            let ends = outward.get(tail).zip(homeward.get(link.node));
            ends.is_some_and(|(out, home)| {
                [out.key, link.key, home.key].iter().map(|key| key / ENTRY_KEY).sum::<u64>()
                    <= needed
            })
        });
        self.links = both_ways(self.nodes.len(), &links);
        (self.outward, self.homeward) = (outward, homeward);
        Some(())
    }

    pub fn terrain<F: Fn(u32) -> u64>(&self, is_backward: bool, surcharge: F) -> Terrain<'_, F> {
        let links = &self.links[usize::from(is_backward)];
        Terrain { nodes: &self.nodes, links, is_backward, surcharge }
    }

    #[inline]
    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    /// The least share of a loop that it takes to get home from a node, or near enough.
    #[inline]
    pub fn share_home(&self, node: u32) -> f32 {
        self.homeward.get(node).map_or(f32::INFINITY, |label| label.sums.share)
    }

    /// Where a loop over these nodes leaves the start, and where it comes back to it.
    pub fn ends_of(&self, nodes: &[u32]) -> Option<(Departure, Position)> {
        let [first, last] = [nodes.first()?, nodes.last()?].map(|&node| self.node(node).state);
        let departures = self.departures.iter().filter(|(_, seed)| seed.0 == first);
        let departures = departures.map(|&(departure, seed)| (seed.1.key, departure));
        let arrivals = self.arrivals.iter().filter(|arrival| arrival.state == last);
        let arrivals = arrivals.filter_map(|&to| Some((self.engine.goals(&[to]).pop()?.1.key, to)));
        Some((departures.min_by_key(|it| it.0)?.1, arrivals.min_by_key(|it| it.0)?.1))
    }
}

/// Adds the states that are within reach of the `ends`, and gives the metres that a loop has at the
/// average pace to them.
fn add_within_reach(
    states: &mut Vec<u32>,
    graph: &impl Space<Cost = Cost>,
    ends: &[(u32, Weight)],
    length: LoopLength,
) -> f32 {
    let (mut metres, mut shares) = (0.0, 0.0);
    with_scratch(|scratch| {
        scratch.search.explore(graph, &as_costs(ends), |state, _, Cost(weight)| {
            states.push(state);
            let share = length.share(weight);
            metres += f64::from(weight.sums[0]) / 100.0;
            shares += f64::from(share);
            if share > REACH { Next::Skip } else { Next::Expand }
        });
    });
    (metres / shares) as f32
}

/// Each link under its tail. Two ways that are drawn over each other are no way to turn round.
fn links(
    engine: &Engine,
    states: &[u32],
    length: LoopLength,
    number: impl Fn(u32) -> Option<u32>,
) -> Vec<(u32, Link)> {
    let second_point = |road| engine.network().points_along(road).nth(1);
    let ahead =
        Vec::from_iter(states.iter().map(|&state| second_point(engine.graph().road(state))));
    let mut links = Vec::with_capacity(2 * states.len());
    for (&state, tail) in states.iter().zip(0..) {
        let behind = second_point(engine.graph().road(state).reversed());
        Onward::<true>(engine).for_each_neighbour(state, |next, Cost(weight)| {
            let (key, share) = (key_of(weight), length.share(weight));
            let node = number(next).filter(|&node| ahead[node as usize] != behind);
            links.extend(node.map(|node| (tail, Link { key, node, share })));
        });
    }
    links
}

/// The states that follow a departure's road. Turning round at its end would make a spur, so that
/// is for want of any other.
fn seeds(engine: &Engine, departures: &[Departure]) -> Vec<(Departure, (u32, Weight))> {
    let of = |&departure: &Departure| {
        engine.seeds(&[departure]).into_iter().map(move |it| (departure, it))
    };
    let mut seeds = Vec::from_iter(departures.iter().flat_map(of));
    seeds.retain(|(_, (next, _))| !engine.graph().traits[*next as usize].has(Traits::FERRY));
    let road = |state| engine.graph().road(state);
    let goes_on = |((from, _), (next, _)): &(Departure, (u32, Weight))| {
        road(*next) != road(from.state).reversed()
    };
    if seeds.iter().any(goes_on) {
        seeds.retain(goes_on);
    }
    seeds
}

fn both_ways(count: usize, links: &[(u32, Link)]) -> [Groups<Link>; 2] {
    let reversed = links.iter().map(|&(tail, link)| (link.node, Link { node: tail, ..link }));
    [Groups::from_pairs(count, links.iter().copied()), Groups::from_pairs(count, reversed)]
}

impl Node {
    fn of(
        engine: &Engine,
        state: u32,
        (plane, grid): (&LocalPlane, &Grid),
        number: impl Fn(u32) -> Option<u32>,
    ) -> Self {
        let (network, graph) = (engine.network(), engine.graph());
        let road = graph.road(state);
        let project = |point: Point| plane.project(point).map(|metres| metres as f32);
        let [tail, head] =
            [network.tail(road), network.head(road)].map(|it| project(network.point(it)));
        let shape = &network.shapes[road.road()];
        let between = [0, 1].map(|axis| (tail[axis] + head[axis]) / 2.0);
        let at = shape.get(shape.len() / 2).map_or(between, |&point| project(point));
        let swept = |from: [f32; 2], to: [f32; 2]| from[0] * to[1] - from[1] * to[0];
        Self {
            state,
            road: road.road(),
            twin: graph.plain_state(road.reversed()).and_then(number).unwrap_or(NONE),
            metres: engine.length_cm(state) as f32 / 100.0,
            cost: engine.across(state).map_or(0.0, |weight| cost_of(weight.key) as f32),
            at,
            sweep: swept(tail, at) + swept(at, head),
            cell: grid.cell(at),
        }
    }
}
