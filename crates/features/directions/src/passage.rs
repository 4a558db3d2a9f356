//! The junctions that a leg passes, whether or not there is a step there.

use route_engine::Leg;
use route_engine::leg::Stretch;
use route_profile::Access;
use route_turns::Traits;
use smallvec::SmallVec;

use crate::compass::{whole, wrapped};
use crate::lanes::{self, Lane};
use crate::roads::Roads;

/// The passage through one junction.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// The junction's index in the leg's line.
    pub point: usize,
    /// The roads that meet there, by ascending bearing.
    pub arms: SmallVec<[Arm; 6]>,
    /// The index of the arm that the route comes from.
    pub from: usize,
    /// The index of the arm that it takes.
    pub to: usize,
    /// What kind of road that is.
    pub classes: Classes,
    /// The marked lanes that lead up to the junction, from left to right.
    pub lanes: Vec<Lane>,
}

/// A road that meets a junction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arm {
    /// The compass bearing on which it leaves, in degrees.
    pub bearing: u16,
    /// Whether the traveller may turn into it.
    pub entry: bool,
}

/// The kinds of road that OSRM's API calls classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u8);

impl Classes {
    const NAMES: [&str; 5] = ["toll", "motorway", "ferry", "restricted", "tunnel"];

    pub(crate) fn of(traits: Traits) -> Self {
        let has = [
            traits.has(Traits::TOLL),
            traits.has(Traits::MOTORWAY),
            traits.has(Traits::FERRY),
            traits.access() != Access::Public,
            traits.has(Traits::TUNNEL),
        ];
        Self(has.into_iter().rev().fold(0, |bits, has| bits << 1 | u8::from(has)))
    }

    /// Whether the road is of none of these kinds.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those of `toll`, `motorway`, `ferry`, `restricted` and `tunnel` that hold.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..).zip(Self::NAMES).filter(move |name| self.0 >> name.0 & 1 != 0).map(|name| name.1)
    }
}

/// Every junction of a leg at which three or more roads meet, or the kind of road changes.
pub fn passages(leg: &Leg) -> Vec<Passage> {
    let (roads, stretches) = (Roads::new(&leg.engine), leg.stretches());
    let turning = &stretches[..stretches.len() - 1];
    let mut passages = Vec::with_capacity(turning.len());
    let mut classes = Classes::of(roads.graph.traits[stretches[0].state as usize]);
    let mut point = 0;
    leg.for_each_point(0, |_| point += 1);
    for (from, to) in turning.iter().zip(&stretches[1..]) {
        let mut passage = Passage { point, ..roads.passage(from, to) };
        point += roads.network.shapes.range(to.road.road()).len() + 1;
        if std::mem::replace(&mut classes, passage.classes) != classes || passage.arms.len() > 2 {
            if roads.look(from.road).has_lanes && roads.ends_its_way(from) {
                passage.lanes = roads.lanes_through(from, &passage);
            }
            passages.push(passage);
        }
    }
    passages
}

/// A passage is cached in 64 bits: three each for the count of arms, `from` and `to`, five for
/// the classes, and ten for each arm. A count of zero stands for more arms than fit.
const ARMS_PACKED: usize = 5;

impl Passage {
    fn pack(&self) -> u64 {
        if self.arms.len() > ARMS_PACKED {
            return 0;
        }
        let arm = |arm: &Arm| u64::from(arm.bearing) << 1 | u64::from(arm.entry);
        let arms = self.arms.iter().rev().fold(0, |bits, next| bits << 10 | arm(next));
        let indexes = self.arms.len() | self.from << 3 | self.to << 6;
        indexes as u64 | u64::from(self.classes.0) << 9 | arms << 14
    }

    #[inline]
    fn unpack(bits: u64) -> Option<Self> {
        let field = |start: usize, width: u32| (bits >> start) as usize & ((1 << width) - 1);
        let arm = |index| {
            let start = 14 + 10 * (index % ARMS_PACKED);
            Arm { bearing: field(start + 1, 9) as u16, entry: field(start, 1) != 0 }
        };
        (bits != 0).then(|| Self {
            point: 0,
            arms: SmallVec::from_buf_and_len(std::array::from_fn(arm), field(0, 3)),
            from: field(3, 3),
            to: field(6, 3),
            classes: Classes(field(9, 5) as u8),
            lanes: Vec::new(),
        })
    }
}

impl Roads<'_> {
    /// The passage between two stretches, without its point and lanes.
    #[inline]
    pub fn passage(&self, from: &Stretch, to: &Stretch) -> Passage {
        let bits = self.cache.arms.get_or_compute(from.arc, || self.survey(from, to).pack());
        Passage::unpack(bits).unwrap_or_else(|| self.survey(from, to))
    }

    fn survey(&self, from: &Stretch, to: &Stretch) -> Passage {
        let exits = self.network.exits[self.network.tail(to.road)].iter();
        let used = exits.filter(|&&road| self.is_used(road));
        let mut roads: SmallVec<[_; 8]> =
            used.map(|&road| (whole(self.bearing(road)), road)).collect();
        roads.sort_unstable();
        let index = |road| roads.iter().position(|arm| arm.1 == road).unwrap_or_default();
        let next = &self.graph.next[from.state];
        let may_enter = |road| next.iter().any(|&state| self.graph.road(state) == road);
        Passage {
            point: 0,
            arms: roads
                .iter()
                .map(|&(bearing, road)| Arm { bearing, entry: may_enter(road) })
                .collect(),
            from: index(from.road.reversed()),
            to: index(to.road),
            classes: Classes::of(self.graph.traits[to.state as usize]),
            lanes: Vec::new(),
        }
    }

    /// A way's arrows are for the junction at its end, not for the side streets on the way there.
    fn ends_its_way(&self, stretch: &Stretch) -> bool {
        let roads = &self.network.way_roads[self.network.road(stretch.road.road()).way];
        let end = if stretch.road.is_backward() { roads.first() } else { roads.last() };
        end == Some(&stretch.road.road())
    }

    /// The lanes of a stretch, for a turn by `taken` degrees where there are `others` too.
    pub fn lanes(&self, stretch: &Stretch, taken: f32, others: &[f32]) -> Vec<Lane> {
        let tags = self.network.road_tags(stretch.road.road());
        let marking = lanes::marking(tags, stretch.road.is_backward());
        let mut lanes =
            marking.map_or_else(Vec::new, |marking| lanes::read(marking, taken, others));
        lanes::bar_reserved(&mut lanes, tags, stretch.road.is_backward(), self.modes());
        lanes
    }

    pub fn lanes_through(&self, stretch: &Stretch, passage: &Passage) -> Vec<Lane> {
        let Passage { arms, from, to, .. } = passage;
        let angle = |arm: usize| {
            wrapped(f32::from(arms[arm].bearing) - f32::from(arms[*from].bearing) + 180.0)
        };
        let others = (0..arms.len()).filter(|arm| arms[*arm].entry && arm != from && arm != to);
        self.lanes(stretch, angle(*to), &others.map(angle).collect::<SmallVec<[_; 6]>>())
    }
}
