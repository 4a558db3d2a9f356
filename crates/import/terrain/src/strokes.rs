//! Which road carries on from which. A *stroke* is a line of roads that each continue the last,
//! whatever ways they belong to: a viaduct is one, and a ramp that joins it another.

use route_graph::{DirectedRoad, Network, turn_angle};

use crate::structures::Structure;

const BEARING_REACH_M: f64 = 15.0;
/// The sharpest turn, in degrees, that continues a road where it has a choice.
const MAX_TURN: f64 = 70.0;
/// The same from one structure onto another, as at the corner of a pier.
const MAX_TURN_OFF_GROUND: f64 = 110.0;
/// Another way, another class of road and another structure each count as a turn of so many degrees.
const CHANGE: f64 = 30.0;

/// Steps and lifts change level, so they continue nothing but each other.
pub(crate) fn is_steps(network: &Network, road: u32) -> bool {
    network.road_tags(road).is("highway", &["steps", "elevator", "ladder"])
}

pub(crate) struct Strokes<'a> {
    network: &'a Network,
    /// For each set of tags.
    structures: Vec<Structure>,
}

impl<'a> Strokes<'a> {
    pub fn new(network: &'a Network) -> Self {
        let sets = 0..network.tags.sets.count() as u32;
        Self { network, structures: sets.map(|set| Structure::of(network.tags.get(set))).collect() }
    }

    pub fn structure(&self, road: u32) -> Structure {
        self.structures[self.network.way_of(road).tags as usize]
    }

    /// The strokes of the roads that are `chosen`. One ends where a road does not `join` the next.
    pub fn all(
        &self,
        chosen: impl Fn(u32) -> bool,
        join: impl Fn(u32, u32) -> bool,
    ) -> Vec<Vec<DirectedRoad>> {
        let (mut is_taken, mut strokes) = (vec![false; self.network.roads.len()], Vec::new());
        for road in (0..self.network.roads.len() as u32).filter(|&road| chosen(road)) {
            let mut take = |road: u32| !std::mem::replace(&mut is_taken[road as usize], true);
            if take(road) {
                let [forward, backward] = DirectedRoad::both(road);
                let [behind, ahead] = [backward, forward].map(|start| {
                    let joins = |next: &DirectedRoad| join(road, next.road()) && take(next.road());
                    Vec::from_iter(self.onward(start).take_while(joins))
                });
                let behind = behind.into_iter().rev().map(DirectedRoad::reversed);
                strokes.push(behind.chain([forward]).chain(ahead).collect());
            }
        }
        strokes
    }

    /// The rest of a road's stroke. In a ring it stops before that road comes again.
    pub fn onward(&self, start: DirectedRoad) -> impl Iterator<Item = DirectedRoad> + Clone {
        // Two roads continue each other if each is the other's best choice.
        let next = move |&road: &DirectedRoad| {
            let next = self.best_exit(road).filter(|&next| next != start)?;
            (self.best_exit(next.reversed()) == Some(road.reversed())).then_some(next)
        };
        std::iter::successors(next(&start), next)
    }

    fn best_exit(&self, arriving: DirectedRoad) -> Option<DirectedRoad> {
        let (network, back) = (self.network, arriving.reversed());
        let from_steps = is_steps(network, back.road());
        let exits = network.exits[network.head(arriving)].iter().copied();
        let mut exits =
            exits.filter(|&exit| exit != back && is_steps(network, exit.road()) == from_steps);
        if exits.clone().count() < 2 {
            return exits.next();
        }
        let bearing = |road| network.departure_bearing(road, BEARING_REACH_M);
        let class = |road| network.road_tags(road).get("highway");
        let (from, heading) = (back.road(), bearing(back) + 180.0);
        let score = |exit: DirectedRoad| {
            let (to, turn) = (exit.road(), turn_angle(heading, bearing(exit)).abs());
            let changes = [
                network.road(from).way != network.road(to).way,
                class(from) != class(to),
                self.structure(from) != self.structure(to),
            ];
            let is_off_ground = [from, to].iter().all(|&road| self.structure(road).is_off_ground());
            let fits =
                !changes[0] || turn <= if is_off_ground { MAX_TURN_OFF_GROUND } else { MAX_TURN };
            fits.then(|| (turn + CHANGE * changes.iter().filter(|&&is| is).count() as f64, exit))
        };
        exits.filter_map(score).min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }
}
