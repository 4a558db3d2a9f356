//! A leg, and the roads that meet it, as its traveller sees them.
//!
//! A *stretch* is the part of one road that the leg travels. Junction `at` lies between
//! stretches `at - 1` and `at`.

use std::ops::Deref;

use route_engine::Leg;
use route_graph::{DirectedRoad, Point};
use route_profile::Access;

use crate::compass::{Compass, wrapped};
use crate::look::Look;
use crate::roads::Roads;
use crate::vocabulary::{Modifier, StepKind};

pub(crate) struct Guide<'a> {
    pub leg: &'a Leg,
    roads: Roads<'a>,
    /// For each stretch.
    pub looks: Vec<Look>,
    /// For each stretch and the end, the distance from the start.
    starts_cm: Vec<u64>,
}

impl<'a> Deref for Guide<'a> {
    type Target = Roads<'a>;

    fn deref(&self) -> &Roads<'a> {
        &self.roads
    }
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
    /// Whether a bike is pushed within it, and ridden before and after.
    pub starts_pushed: bool,
    /// The junction at which a lift is left within it.
    pub lift: Option<usize>,
    /// The stretch at which steps begin, within it or just after.
    pub stairs: Option<usize>,
}

impl Manoeuvre {
    pub fn new(at: usize, kind: StepKind, modifier: Modifier) -> Self {
        let (exit, sidestep, lift, stairs) = Default::default();
        Self { at, onto: at, kind, modifier, exit, sidestep, starts_pushed: false, lift, stairs }
    }
}

/// A road that the traveller could take instead of the route.
#[derive(Clone, Copy)]
pub(crate) struct OnwardRoad {
    pub state: u32,
    pub road: DirectedRoad,
    pub look: Look,
    pub access: Access,
    /// Whether it is less public than the road that the traveller is on.
    pub is_restricted: bool,
}

impl<'a> Guide<'a> {
    pub fn new(leg: &'a Leg) -> Self {
        let (roads, stretches) = (Roads::new(&leg.engine), leg.stretches());
        let mut starts_cm = vec![0; stretches.len() + 1];
        for (index, stretch) in stretches.iter().enumerate() {
            starts_cm[index + 1] = starts_cm[index] + u64::from(stretch.to_cm - stretch.from_cm);
        }
        let looks = stretches.iter().map(|stretch| roads.look(stretch.road)).collect();
        Self { leg, roads, looks, starts_cm }
    }

    /// The number of stretches.
    pub fn end(&self) -> usize {
        self.looks.len()
    }

    #[inline]
    pub fn road(&self, stretch: usize) -> DirectedRoad {
        self.leg.stretches()[stretch].road
    }

    pub fn junction(&self, at: usize) -> Point {
        self.network.point(self.network.tail(self.road(at)))
    }

    pub fn metres(&self, from: usize, to: usize) -> f32 {
        (self.starts_cm[to] - self.starts_cm[from]) as f32 / 100.0
    }

    /// Whether the roads before one junction and after another are the two sides of one road.
    pub fn turns_back(&self, from: usize, to: usize) -> bool {
        let (from, to) = (self.road(from - 1), self.road(to));
        let (old, new) = (self.title(from), self.title(to));
        let is_same = old.matches(new) || old.is_blank() && new.is_blank();
        is_same && self.is_one_way(from) && self.is_one_way(to)
    }

    /// The roads that may follow a state, the way back aside.
    #[inline]
    pub fn onward(&self, from: u32) -> impl Iterator<Item = OnwardRoad> {
        let back = self.graph.road(from).reversed();
        self.graph.next.range(from).filter_map(move |arc| {
            let state = self.graph.next.items[arc];
            let road = self.graph.road(state);
            (road != back).then(|| OnwardRoad {
                state,
                road,
                look: self.look(road),
                access: self.graph.access(state),
                is_restricted: self.graph.turns[arc].rise() > 0,
            })
        })
    }

    /// The roads that may be taken at a junction instead of the route's.
    #[inline]
    pub fn choices(&self, at: usize) -> impl Iterator<Item = OnwardRoad> {
        let taken = self.road(at);
        self.onward(self.leg.stretches()[at - 1].state).filter(move |choice| choice.road != taken)
    }

    /// The roads that cars may take at a junction instead of the route's, and the profile may not.
    pub fn choices_of_cars(&self, at: usize) -> impl Iterator<Item = DirectedRoad> {
        let (from, taken) = (self.road(at - 1), self.road(at));
        self.onward_for_cars(from).filter(move |&road| road != taken && !self.graph.has(road))
    }

    /// The heading on which a junction is reached.
    pub fn heading_into(&self, at: usize) -> f32 {
        self.bearing(self.road(at - 1).reversed()) + 180.0
    }

    /// The change of heading from before one junction to after another, positive to the right.
    pub fn angle(&self, from: usize, to: usize) -> f32 {
        wrapped(self.bearing(self.road(to)) - self.heading_into(from))
    }

    /// Like [`Guide::heading_into`], but from the route's course over `reach_m`.
    pub fn course_into(&self, at: usize, reach_m: f32) -> f32 {
        let behind = (0..at).rev().flat_map(|stretch| self.points(self.road(stretch).reversed()));
        Compass::at(self.junction(at)).bearing(behind, reach_m) + 180.0
    }

    /// Like [`Guide::angle`], but from the route's course over `reach_m` on either side.
    pub fn course_angle(&self, from: usize, to: usize, reach_m: f32) -> f32 {
        let ahead = (to..self.end()).flat_map(|stretch| self.points(self.road(stretch)));
        let onward = Compass::at(self.junction(to)).bearing(ahead, reach_m);
        wrapped(onward - self.course_into(from, reach_m))
    }

    /// A road's points after its first.
    fn points(&self, road: DirectedRoad) -> impl Iterator<Item = Point> {
        self.network.points_along(road).skip(1)
    }
}
