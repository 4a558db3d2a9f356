//! A path between two positions, and its two ends.

use route_hierarchy::{PackedPath, Weight};

use crate::engine::Engine;

use crate::snapping::Position;
use crate::walk::Walk;

/// The work that a search did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// `hierarchy`, `hierarchy-astar` (A* bounded by the hierarchy), `astar` or `dijkstra`.
    pub algorithm: &'static str,
    /// The number of states that it settled.
    pub settled: usize,
    /// The time that it took, in microseconds.
    pub search_us: f64,
    /// The settled states in order, unless the hierarchy alone was searched.
    pub trace: Vec<u32>,
}

/// Where a path may start, and the weight of choosing so. The duration in that weight is the time
/// that the journey has lasted already, and is no part of the path's.
pub type Departure = (Position, Weight);

pub struct Path {
    pub weight: Weight,
    pub from: Position,
    pub to: Position,
    /// How long the journey had lasted at its start, if it was weighed by the clock.
    pub started_ms: Option<u32>,
    pub(crate) states: States,
}

/// The states entered after a path's first, up to its last. None if it stays on one road.
pub(crate) enum States {
    Listed(Vec<u32>),
    Packed(PackedPath),
}

impl Path {
    /// A path under fixed weights. `states` are those that it enters after its first.
    pub fn listed(weight: Weight, from: Position, to: Position, states: Vec<u32>) -> Self {
        Self { weight, from, to, started_ms: None, states: States::Listed(states) }
    }

    /// How long the journey has lasted at its end, if it was weighed by the clock, and else 0.
    pub fn ended_ms(&self) -> u32 {
        self.started_ms.map_or(0, |started_ms| started_ms.saturating_add(self.weight.sums[1]))
    }
}

/// The weight of a departure after a journey has lasted this long.
pub fn elapsed(duration_ms: u32) -> Weight {
    Weight { key: 0, sums: [0, duration_ms] }
}

impl Engine {
    /// The states that a search starts from: those that follow the departures' roads.
    pub fn seeds(&self, departures: &[Departure]) -> Vec<(u32, Weight)> {
        let mut seeds = Vec::with_capacity(4 * departures.len());
        for &(Position { state, offset_cm, walk }, initial) in departures {
            let initial = initial + self.walk_weight(walk);
            let rest = self.along_after(state, offset_cm, self.length_cm(state), initial.sums[1]);
            let Some(at_end) = rest.map(|rest| initial + rest) else { continue };
            let add = |next, turn| seeds.push((next, at_end + turn));
            self.for_each_turn_after(state, at_end.sums[1], add);
        }
        seeds
    }

    /// The key with which a departure gives `seed`, which is infinite if it does not.
    #[inline(never)]
    fn key_of_seed(&self, departure: Departure, seed: u32) -> u64 {
        let seeds = self.seeds(&[departure]).into_iter().filter(|&(state, _)| state == seed);
        seeds.map(|(_, weight)| weight.key).fold(Weight::INFINITE.key, u64::min)
    }

    /// The states that a search ends in, each with the weight from its start to the arrival.
    /// These weights are the fixed ones.
    pub fn goals(&self, arrivals: &[Position]) -> Vec<(u32, Weight)> {
        let goal = |to: &Position| {
            Some((to.state, self.along(to.state, 0, to.offset_cm)? + self.walk_weight(to.walk)))
        };
        arrivals.iter().filter_map(goal).collect()
    }

    /// The weight from the start of an arrival's road to its place, once the clock has run this long.
    #[inline]
    pub(crate) fn last_part(&self, to: Position, elapsed_ms: u32) -> Option<Weight> {
        Some(self.along_after(to.state, 0, to.offset_cm, elapsed_ms)? + self.walk_weight(to.walk))
    }

    /// The best path that stays on one road.
    pub fn direct(&self, departures: &[Departure], arrivals: &[Position]) -> Option<Path> {
        let pairs = departures.iter().flat_map(|from| arrivals.iter().map(move |to| (*from, *to)));
        let ahead = pairs
            .filter(|((from, _), to)| from.state == to.state && from.offset_cm <= to.offset_cm);
        let paths = ahead.filter_map(|(departure, to)| self.follow(departure, to, Vec::new()));
        paths.min_by_key(|path| path.weight.key)
    }

    /// The path that enters these states, weighed by the clock if there is one, unless it is closed.
    pub fn follow(&self, departure: Departure, to: Position, states: Vec<u32>) -> Option<Path> {
        let (Position { mut state, offset_cm: mut from_cm, .. }, initial) = departure;
        let walks =
            Walk::at_ends(departure.0, to, !states.is_empty()).map(|walk| self.walk_weight(walk));
        let mut weight = initial + walks[0];
        for &entered in &states {
            let road = match from_cm {
                0 => self.across_after(state, weight.sums[1]),
                _ => self.along_after(state, from_cm, self.length_cm(state), weight.sums[1]),
            };
            weight = weight + road?;
            let arc = self.graph().arc(state, entered)?;
            weight = weight + self.turn_after(state, arc, weight.sums[1])?;
            (state, from_cm) = (entered, 0);
        }
        weight =
            weight + self.along_after(state, from_cm, to.offset_cm, weight.sums[1])? + walks[1];
        Some(self.path_from(departure, to, weight, States::Listed(states)))
    }

    /// The path that a search from the seeds of `departures` found.
    pub fn path_along(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        weight: Weight,
        states: Vec<u32>,
    ) -> Option<Path> {
        self.path_over(departures, arrivals, weight, States::Listed(states))
    }

    pub(crate) fn path_over(
        &self,
        departures: &[Departure],
        arrivals: &[Position],
        weight: Weight,
        states: States,
    ) -> Option<Path> {
        let [first, last] = match &states {
            States::Listed(states) => [*states.first()?, *states.last()?],
            States::Packed(packed) => packed.ends,
        };
        let departure = self.departure_for(departures, first)?;
        let to = self.arrival_in(arrivals, last, weight.sums[1])?;
        Some(self.path_from(departure, to, weight, states))
    }

    /// The departure of a path whose `first` state is a seed.
    pub(crate) fn departure_for(&self, departures: &[Departure], first: u32) -> Option<Departure> {
        let leading = departures.iter().filter(|d| self.graph().next[d.0.state].contains(&first));
        let key = |departure: &Departure| self.key_of_seed(*departure, first);
        let departure = *leading.min_by(|a, b| key(a).cmp(&key(b)))?;
        debug_assert!(key(&departure) < Weight::INFINITE.key, "a search starts from a seed");
        Some(departure)
    }

    /// The arrival of a path that enters its `last` state once the clock has run this long.
    pub(crate) fn arrival_in(
        &self,
        arrivals: &[Position],
        last: u32,
        elapsed_ms: u32,
    ) -> Option<Position> {
        let rest = |to: &Position| {
            let rest =
                self.last_part(*to, elapsed_ms).or_else(|| Some(self.goals(&[*to]).pop()?.1));
            (rest.unwrap_or(Weight::INFINITE).key, to.offset_cm)
        };
        arrivals.iter().filter(|to| to.state == last).min_by(|a, b| rest(a).cmp(&rest(b))).copied()
    }

    fn path_from(
        &self,
        (from, initial): Departure,
        to: Position,
        mut weight: Weight,
        states: States,
    ) -> Path {
        // A sum that has saturated stays so, to be refused.
        if weight.sums[1] < u32::MAX {
            weight.sums[1] -= initial.sums[1];
        }
        Path { weight, from, to, started_ms: self.clock.as_ref().map(|_| initial.sums[1]), states }
    }
}
