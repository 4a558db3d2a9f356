//! From a place to a position on a road.

use route_graph::{DirectedRoad, Network, Point, turn_angle};
use route_profile::Downtime;
use route_snap::{Hit, Probe};
use route_turns::Traits;
use smallvec::SmallVec;

use crate::request::SnapTo;
use route_graph::{Approach, Waypoint};

use crate::engine::Engine;

use crate::rivals::Rivals;
use crate::serving::faded;
use crate::walk::Walk;

/// A road that is closed for most of the day counts as this much farther away.
const MOSTLY_CLOSED_M: f64 = 100.0;
/// Nobody boards in mid-crossing, so a ferry is met only at an end of its way, and from this near.
const AT_THE_LANDING_M: f64 = 25.0;
/// A place this near the middle of a road is on neither side of it.
const ON_NEITHER_SIDE_M: f64 = 0.5;
/// Rounding can put a snap a step of the coordinates' grid beside its junction.
const AT_JUNCTION_M: f64 = 0.02;

/// The point of a road that stands for a place.
#[derive(Clone, Copy, Debug)]
pub struct Snap {
    pub point: Point,
    /// The place, or the entrance of it that this point serves.
    pub door: Point,
    /// From there.
    pub distance_m: f64,
    pub road: u32,
    /// From the start of the road, in its way's direction.
    pub offset_cm: u32,
    pub segment: usize,
    /// Set when the point is a junction, whose every road may then be used.
    pub junction: Option<u32>,
    /// Whether travel may be forward, and backward.
    pub directions: [bool; 2],
    /// The direction in which a route must arrive, whichever way it may leave.
    pub arrives_on: Option<DirectedRoad>,
    /// Other points that serve the place about as well. A route takes whichever suits it best.
    pub rivals: Rivals,
}

impl Snap {
    /// The junction that a directed road leaves.
    pub fn at_start_of(network: &Network, road: DirectedRoad) -> Self {
        let junction = network.tail(road);
        let point = network.point(junction);
        Self { point, junction: Some(junction), ..Self::somewhere_on(network, road.road()) }
    }

    /// Half-way along a road, for asking what can reach it. Its point is only the road's start.
    pub fn somewhere_on(network: &Network, road: u32) -> Self {
        let record = network.road(road);
        let (point, offset_cm) = (network.point(record.from), record.length_cm / 2);
        Self {
            point,
            door: point,
            distance_m: 0.0,
            road,
            offset_cm,
            segment: 0,
            junction: None,
            directions: [true; 2],
            arrives_on: None,
            rivals: Rivals::default(),
        }
    }
}

/// A point part of the way along a state's road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub state: u32,
    pub offset_cm: u32,
    /// Between there and the place that a path starts or ends at.
    pub walk: Walk,
}

impl Position {
    /// One that stands for no place.
    pub fn new(state: u32, offset_cm: u32) -> Self {
        Self { state, offset_cm, walk: Walk::default() }
    }
}

/// What a place is to a trip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Start,
    Via,
    Goal,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Via => "via",
            Self::Goal => "goal",
        }
    }
}

impl Engine {
    /// The best snap on any usable road, with its rivals.
    pub fn snap(&self, waypoint: Waypoint) -> Option<Snap> {
        self.best_snap(waypoint, |road| self.may_stop_on(road), true)
    }

    /// As [`Engine::snap`], for the end of a route.
    pub(crate) fn snap_goal(&self, waypoint: Waypoint) -> Option<Snap> {
        self.best_snap(waypoint, |road| self.may_end_on(road), true)
    }

    /// Whoever arrives by a time may end on a road that opens only after the departure.
    pub(crate) fn may_end_on(&self, road: DirectedRoad) -> bool {
        self.may_stop_on(road) || self.deadline.as_ref().is_some_and(|it| it.may_stop_on(road))
    }

    pub fn may_use(&self, road: DirectedRoad) -> bool {
        self.graph().plain_state(road).is_some_and(|state| self.is_open(state))
    }

    /// Whether a route may start or end on a road, at least where it is outside avoided areas.
    pub fn may_stop_on(&self, road: DirectedRoad) -> bool {
        self.graph().plain_state(road).is_some_and(|state| self.is_open_outside_areas(state))
    }

    /// The snap that a place has on the unchanged map.
    pub fn usual_snap(&self, waypoint: Waypoint) -> Option<Snap> {
        self.best_snap(waypoint, |road| self.graph().has(road), false)
    }

    /// The usual snap, if the what-if has pushed the place off it.
    pub fn displaced_from(&self, waypoint: Waypoint, snap: &Snap) -> Option<Snap> {
        let usual = (!self.changes_nothing()).then(|| self.usual_snap(waypoint))?;
        usual.filter(|usual| snap.all().all(|own| own.point != usual.point))
    }

    /// Where to go instead of `nearest` if that is on a scrap of road, cut off from the network.
    ///
    /// A place that only a what-if cuts off stays: "no route" is the answer to that question.
    /// But one whose own road is closed has moved already, and may as well move on.
    pub fn rescue(&self, waypoint: Waypoint, nearest: &Snap, role: Role) -> Option<Snap> {
        let was_displaced = self.displaced_from(waypoint, nearest).is_some();
        let reach = if was_displaced {
            self.changed_components()
        } else {
            self.layer.components(self.network())
        };
        let serves = |state| {
            (!was_displaced || self.is_open(state))
                && (role == Role::Goal || reach.can_leave(state))
                && (role == Role::Start || reach.can_reach(state))
        };
        if self.arrivals(nearest).iter().any(|position| serves(position.state)) {
            return None;
        }
        let usable = |road| self.may_use(road) && self.graph().states_of(road).any(serves);
        self.best_snap(waypoint, usable, true)
    }

    /// The nearest snaps on up to `count` roads, nearest first.
    pub fn nearest_snaps(&self, waypoint: Waypoint, count: usize) -> Vec<Snap> {
        let usable = |road| count > 0 && self.may_stop_on(road);
        self.snaps(waypoint, count, usable, |_, _, _| 0.0, true).into_vec()
    }

    pub(crate) fn limit_m(&self, waypoint: Waypoint) -> f64 {
        waypoint.max_snap_m.unwrap_or(self.options.max_snap_m)
    }

    /// The direction of travel that has a place on one side, if there is a choice of direction.
    #[inline(never)]
    pub(crate) fn direction_for(
        &self,
        approach: Approach,
        snap: &Snap,
        usable: impl Fn(DirectedRoad) -> bool,
    ) -> Option<DirectedRoad> {
        let has_sides = snap.junction.is_none() && snap.distance_m > ON_NEITHER_SIDE_M;
        if !has_sides
            || snap.directions != [true; 2]
            || !DirectedRoad::both(snap.road).into_iter().all(usable)
        {
            return None;
        }
        let heading = self.heading(snap.road, snap.segment);
        let is_on_left = turn_angle(heading, snap.point.bearing_to(snap.door)) < 0.0;
        let is_on_kerb = is_on_left == self.graph().drives_on_left_at(snap.road);
        let road = DirectedRoad::new(snap.road, is_on_kerb != (approach == Approach::Curb));
        // At the edge of an extract one direction may lead nowhere, or come from nowhere.
        let reach = self.layer.components(self.network());
        let is_joined =
            |road| self.graph().states_of(road).any(|s| reach.can_reach(s) && reach.can_leave(s));
        (is_joined(road) || !is_joined(road.reversed())).then_some(road)
    }

    /// The best snaps on up to `count` roads, best first. A road counts as `handicap_m` farther
    /// away, which is given its traits and its distance.
    pub(crate) fn snaps(
        &self,
        waypoint: Waypoint,
        count: usize,
        usable: impl Fn(DirectedRoad) -> bool,
        handicap_m: impl Fn(u32, Traits, f64) -> f64,
        minds_areas: bool,
    ) -> SmallVec<[Snap; 1]> {
        let (network, graph, probe) =
            (self.network(), self.graph(), Probe::new(Point::of(waypoint.place)));
        let is_in_area = |hit: &Hit| {
            let offset_cm = || self.settle(waypoint, probe.locate(hit), hit, [true; 2]).offset_cm;
            let blocked = self.scenario.blocked(network, DirectedRoad::new(hit.road, false));
            blocked.is_some_and(|span| span.contains(&offset_cm()))
        };
        let mut best = SmallVec::<[(f64, Hit, [bool; 2]); 2]>::new();
        let consider = |road, radius_m: &mut f64| {
            if probe.is_beyond(network, road, *radius_m) {
                return;
            }
            let [forward, backward] = DirectedRoad::both(road);
            let open = [usable(forward), usable(backward)];
            if open == [false; 2] {
                return;
            }
            let state = graph.plain_state(DirectedRoad::new(road, !open[0]));
            let traits = state.map(|state| graph.traits[state as usize]).unwrap_or_default();
            let Some(hit) = self.hit(&probe, road, traits).filter(|hit| hit.chord_m <= *radius_m)
            else {
                return;
            };
            let directions = self.facing(&hit, open, waypoint.bearing);
            let off_m =
                if traits.has(Traits::FERRY) { probe.hit(network, road) } else { hit }.chord_m;
            let score = hit.chord_m
                + handicap_m(road, traits, off_m)
                + faded(self.closed_m(road, state), off_m);
            if directions != [false; 2] && !(minds_areas && is_in_area(&hit)) {
                let rank = best.partition_point(|(s, other, _)| (*s, other.road) < (score, road));
                best.insert(rank, (score, hit, directions));
                best.truncate(count);
                if let Some(worst) = best.get(count - 1) {
                    *radius_m = radius_m.min(worst.0);
                }
            }
        };
        self.map.index().scan(Point::of(waypoint.place), self.limit_m(waypoint), consider);
        let mut snaps = SmallVec::new();
        for (_, hit, directions) in &best {
            snaps.push(self.settle(waypoint, probe.locate(hit), hit, *directions));
        }
        snaps
    }

    /// The handicap of a road for being closed. `state` is either of its directions.
    fn closed_m(&self, road: u32, state: Option<u32>) -> f64 {
        let is_mostly_closed = |road| {
            self.graph()
                .plain_state(road)
                .is_none_or(|state| self.downtime(state) == Downtime::MOST)
        };
        let is_closed = state.is_some_and(|state| self.is_timed(state))
            && DirectedRoad::both(road).into_iter().all(is_mostly_closed);
        if is_closed { MOSTLY_CLOSED_M } else { 0.0 }
    }

    /// The nearest point of a road at which a route may start or end.
    fn hit(&self, probe: &Probe, road: u32, traits: Traits) -> Option<Hit> {
        let (network, is_ferry) = (self.network(), traits.has(Traits::FERRY));
        if self.options.snap == SnapTo::Road && !is_ferry {
            return Some(probe.hit(network, road));
        }
        let ends = [(false, network.road(road).from), (true, network.road(road).to)];
        let ends = ends.into_iter().filter(|&(_, junction)| self.is_intersection(junction));
        let hits = ends.map(|(end, _)| probe.hit_end(network, road, end));
        let hits = hits.filter(|hit| !is_ferry || hit.chord_m <= AT_THE_LANDING_M);
        hits.min_by(|a, b| a.chord_m.total_cmp(&b.chord_m))
    }

    /// Not so where one way merely runs through, past a signal or a path for others.
    fn is_intersection(&self, junction: u32) -> bool {
        let exists = |road| self.graph().has(road);
        let exits = self.network().exits[junction].iter();
        let mut ways = exits
            .filter(|&&exit| exists(exit) || exists(exit.reversed()))
            .map(|exit| self.network().road(exit.road()).way);
        !matches!((ways.next(), ways.next(), ways.next()), (Some(a), Some(b), None) if a == b)
    }

    /// Those of the `open` directions that agree with a bearing.
    fn facing(&self, hit: &Hit, open: [bool; 2], bearing: Option<(f64, f64)>) -> [bool; 2] {
        let Some((wanted, tolerance)) = bearing else { return open };
        let forward = self.heading(hit.road, hit.segment);
        let agrees = |heading: f64| turn_angle(wanted, heading % 360.0).abs() <= tolerance;
        [open[0] && agrees(forward), open[1] && agrees(forward + 180.0)]
    }

    /// The bearing of a segment, in its way's direction.
    pub(crate) fn heading(&self, road: u32, segment: usize) -> f64 {
        let mut points = self.network().points(road).skip(segment);
        points.next().zip(points.next()).map_or(0.0, |(a, b)| a.bearing_to(b))
    }

    fn settle(&self, waypoint: Waypoint, point: Point, hit: &Hit, directions: [bool; 2]) -> Snap {
        let network = self.network();
        let road = network.road(hit.road);
        let is_at = |junction| network.point(junction).distance_m(point) < AT_JUNCTION_M;
        let last_segment = network.shapes[hit.road].len();
        let (offset_cm, junction) = if hit.segment == 0 && is_at(road.from) {
            (0, Some(road.from))
        } else if hit.segment == last_segment && is_at(road.to) {
            (road.length_cm, Some(road.to))
        } else {
            let (mut behind, mut metres) = (network.point(road.from), 0.0);
            for &next in network.shapes[hit.road][..hit.segment].iter().chain([&point]) {
                metres += std::mem::replace(&mut behind, next).distance_m(next);
            }
            (((metres * 100.0).round() as u32).min(road.length_cm), None)
        };
        let point = junction.map_or(point, |junction| network.point(junction));
        Snap {
            point,
            door: Point::of(waypoint.place),
            distance_m: Point::of(waypoint.place).distance_m(point),
            road: hit.road,
            offset_cm,
            segment: hit.segment,
            junction: junction.filter(|_| waypoint.bearing.is_none()),
            directions: if waypoint.bearing.is_some() { directions } else { [true; 2] },
            arrives_on: None,
            rivals: Rivals::default(),
        }
    }
}
