//! A leg, and the roads that meet it, as its traveller sees them.
//!
//! Junction `at` lies between stretches `at - 1` and `at`. A what-if is not consulted: a road
//! that is avoided or closed is still there to be counted and mistaken.

use std::iter::once_with;

use route_graph::{DirectedRoad, Network};
use route_profile::{Level, Profile, TurnGraph};

use crate::compass::{Compass, wrapped};
use crate::memory::Memory;
use crate::road::{Look, Title};
use crate::{Modifier, StepKind};
use route_engine::{Leg, prefetch};

pub(crate) struct Guide<'a> {
    pub leg: &'a Leg,
    pub network: &'a Network,
    pub graph: &'a TurnGraph,
    pub profile: Profile,
    pub memory: &'a Memory,
    /// For each stretch.
    pub looks: Vec<Look>,
    /// For each stretch and the end, the distance from the start.
    starts_cm: Vec<u64>,
}

/// Something that happens along a leg. Most become steps.
#[derive(Clone, Copy)]
pub(crate) struct Manoeuvre {
    /// The junction at which it starts.
    pub at: usize,
    /// The stretch that it leads onto: a later one, if it spans several junctions.
    pub onto: usize,
    /// [`StepKind::NewName`] wherever the traveller need only follow the road.
    pub kind: StepKind,
    pub modifier: Modifier,
    pub exit: Option<u32>,
    /// The first of two opposite turns, a few metres apart, that it is made of.
    pub sidestep: Option<Modifier>,
}

impl Manoeuvre {
    pub fn new(at: usize, kind: StepKind, modifier: Modifier) -> Self {
        Self { at, onto: at, kind, modifier, exit: None, sidestep: None }
    }
}

/// A road that the traveller could take instead of the route.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub road: DirectedRoad,
    pub look: Look,
    pub level: Level,
    /// Whether it is less public than the road that the traveller is on.
    pub is_restricted: bool,
}

impl<'a> Guide<'a> {
    pub fn new(leg: &'a Leg) -> Self {
        let (engine, profile) = (&leg.engine, leg.engine.options.profile);
        let (network, graph) = (engine.network(), engine.graph());
        let memory = engine.layer.shelf.get_or_add(|| Memory::new(network, graph));
        let mut starts_cm = vec![0; leg.stretches().len() + 1];
        for (index, stretch) in leg.stretches().iter().enumerate() {
            starts_cm[index + 1] = starts_cm[index] + u64::from(stretch.to_cm - stretch.from_cm);
            memory.road_looks.prefetch(stretch.road.0 as usize);
            memory.silent.prefetch(stretch.arc as usize);
        }
        let to_judge = leg.stretches()[..leg.stretches().len() - 1]
            .iter()
            .filter(|stretch| memory.silent.get(stretch.arc as usize) != Some(true));
        let junctions: Vec<_> = to_judge.map(|stretch| network.head(stretch.road)).collect();
        prefetch::junctions(network, graph, &junctions);
        let mut guide = Self { leg, network, graph, profile, memory, looks: Vec::new(), starts_cm };
        guide.looks = leg.stretches().iter().map(|stretch| guide.look(stretch.road)).collect();
        guide
    }

    /// The number of stretches.
    pub fn end(&self) -> usize {
        self.looks.len()
    }

    #[inline]
    pub fn road(&self, stretch: usize) -> DirectedRoad {
        self.leg.stretches()[stretch].road
    }

    #[inline]
    pub fn look(&self, road: DirectedRoad) -> Look {
        self.memory.road_looks.recall(road.0 as usize, || {
            let (set, backward) = (self.network.way_of(road.road()).tags, road.is_backward());
            let read = || Look::of(self.profile, self.network.tags.get(set), backward);
            self.memory.set_looks.recall(set as usize * 2 + usize::from(backward), read)
        })
    }

    pub fn metres(&self, from: usize, to: usize) -> f32 {
        (self.starts_cm[to] - self.starts_cm[from]) as f32 / 100.0
    }

    #[inline]
    pub fn labels(&self, road: DirectedRoad) -> u32 {
        self.network.way_of(road.road()).labels
    }

    pub fn title(&self, road: DirectedRoad) -> Title<'a> {
        Title::of(self.network.road_labels(road.road()))
    }

    /// Whether the roads before one junction and after another are the two sides of one road.
    pub fn turns_back(&self, from: usize, to: usize) -> bool {
        let (from, to) = (self.road(from - 1), self.road(to));
        let (old, new) = (self.title(from), self.title(to));
        let is_same = old.matches(new) || old.is_blank() && new.is_blank();
        is_same && self.is_one_way(from) && self.is_one_way(to)
    }

    pub fn is_one_way(&self, road: DirectedRoad) -> bool {
        let back = road.reversed();
        self.graph.plain_state(back).is_none() || self.look(back).mode != self.look(road).mode
    }

    /// The other roads that may be taken at a junction, the way back aside.
    #[inline]
    pub fn choices(&self, at: usize) -> impl Iterator<Item = Choice> {
        let (from, to) = (&self.leg.stretches()[at - 1], &self.leg.stretches()[at]);
        self.graph.next.range(from.state).filter_map(move |arc| {
            let state = self.graph.next.items[arc];
            let road = self.graph.road(state);
            (road != to.road && road != from.road.reversed()).then(|| Choice {
                road,
                look: self.look(road),
                level: self.graph.traits[state as usize].level(),
                is_restricted: self.graph.turns[arc].rise() > 0,
            })
        })
    }

    #[inline]
    pub fn is_used(&self, road: DirectedRoad) -> bool {
        self.graph.plain_state(road).or(self.graph.plain_state(road.reversed())).is_some()
    }

    /// How far along a road its direction is judged: past the kink at which a mapper joined it.
    pub fn reach_m(&self) -> f32 {
        if self.profile == Profile::Car { 15.0 } else { 10.0 }
    }

    /// The bearing on which a road leaves its junction.
    pub fn bearing(&self, road: DirectedRoad) -> f32 {
        let point = |junction| self.network.node(junction).point;
        let (compass, reach_m) = (Compass::at(point(self.network.tail(road))), self.reach_m());
        let shape = self.network.shapes[road.road()].iter().map(|node| node.point);
        let end = once_with(|| point(self.network.head(road)));
        if road.is_backward() {
            compass.bearing(shape.rev().chain(end), reach_m)
        } else {
            compass.bearing(shape.chain(end), reach_m)
        }
    }

    /// The heading on which a junction is reached.
    pub fn heading_into(&self, at: usize) -> f32 {
        self.bearing(self.road(at - 1).reversed()) + 180.0
    }

    /// Like [`Guide::angle`], but from the route's course over `reach_m` on either side.
    pub fn course_angle(&self, from: usize, to: usize, reach_m: f32) -> f32 {
        let points = |road| self.network.nodes_along(road).skip(1).map(|node| node.point);
        let compass = |at| Compass::at(self.network.node(self.network.tail(self.road(at))).point);
        let behind = (0..from).rev().flat_map(|stretch| points(self.road(stretch).reversed()));
        let ahead = (to..self.end()).flat_map(|stretch| points(self.road(stretch)));
        let back = compass(from).bearing(behind, reach_m);
        wrapped(compass(to).bearing(ahead, reach_m) - back - 180.0)
    }

    /// The change of heading from before one junction to after another, positive to the right.
    pub fn angle(&self, from: usize, to: usize) -> f32 {
        wrapped(self.bearing(self.road(to)) - self.heading_into(from))
    }
}
