//! The few states from which a goal can be reached at all, or with no further entry into a
//! restricted road. If a bound knows nothing of that, A* searches the whole map for a way in.

use route_astar::{Next, Search, Space};
use route_hierarchy::Weight;
use rustc_hash::FxHashMap;

use crate::bound::Bound;
use crate::engine::Engine;
use crate::search::{Ends, as_costs};
use crate::weight::{Cost, ENTRY, key_only};

pub(crate) struct Pocket {
    /// The exact key from each state in it.
    keys: FxHashMap<u32, u64>,
    /// The states outside from which it is entered, each with the weight of going on.
    pub mouths: Vec<(u32, Weight)>,
}

impl Pocket {
    /// The pocket of fewer than `most` states round `goals`. `None` if they lie in the open.
    ///
    /// `weigh` is given a state, an arc that leaves it, and the weight from that arc's head on.
    pub fn around(
        engine: &Engine,
        search: &mut Search<Cost>,
        (goals, most): (&Ends, usize),
        weigh: impl Fn(u32, usize, Weight) -> Option<Weight>,
    ) -> Option<Self> {
        let (reversed, mut settled) = (Reversed { engine, weigh }, Vec::new());
        search.explore(&reversed, &as_costs(goals), |state, _, Cost(weight)| {
            settled.push((state, weight));
            if settled.len() < most { Next::Expand } else { Next::Stop }
        });
        if let Some(&(_, farthest)) = settled.get(most - 1) {
            settled.retain(|(_, weight)| weight.key / ENTRY < farthest.key / ENTRY);
        }
        let keys = FxHashMap::from_iter(settled.iter().map(|&(state, weight)| (state, weight.key)));
        let mut mouths = goals.to_vec();
        for &(state, onward) in &settled {
            let add = |tail, Cost(arc)| mouths.push((tail, key_only(onward.key) + arc));
            reversed.for_each_neighbour_after(state, Cost(onward), add);
        }
        mouths.retain(|mouth| !keys.contains_key(&mouth.0));
        (!keys.is_empty()).then_some(Self { keys, mouths })
    }

    pub fn states(&self) -> impl Iterator<Item = u32> {
        self.keys.keys().copied()
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The key from a state, given a bound that is aimed at the mouths.
    #[inline]
    pub fn key_from(&self, outside: &mut Bound<'_>, state: u32) -> Option<u64> {
        match self.keys.get(&state) {
            Some(&key) => Some(key),
            None if self.mouths.is_empty() => None,
            None => outside.key_from(state),
        }
    }
}

/// The turn graph with every arc turned round.
struct Reversed<'a, W> {
    engine: &'a Engine,
    weigh: W,
}

impl<W: Fn(u32, usize, Weight) -> Option<Weight>> Space for Reversed<'_, W> {
    type Cost = Cost;

    fn node_count(&self) -> usize {
        self.engine.state_count()
    }

    fn for_each_neighbour(&self, state: u32, visit: impl FnMut(u32, Cost)) {
        self.for_each_neighbour_after(state, Cost::default(), visit);
    }

    fn for_each_neighbour_after(
        &self,
        state: u32,
        Cost(onward): Cost,
        mut visit: impl FnMut(u32, Cost),
    ) {
        self.engine.graph().for_each_arc_into(self.engine.network(), state, |tail, arc| {
            (self.weigh)(tail, arc, onward)
                .into_iter()
                .for_each(|weight| visit(tail, Cost(weight)));
        });
    }
}
