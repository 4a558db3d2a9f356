//! From a place to a position on a road.

use route_graph::{DirectedRoad, Network, Point, turn_angle};
use route_hierarchy::Weight;
use route_profile::{Level, Traits};
use route_snap::{Hit, Probe};

use route_request::SnapTo;
use route_values::Waypoint;

use crate::engine::Engine;
use crate::weight::{ENTRY, key_only};

/// People seldom mean to start on these, so they count as this much farther away.
const SELDOM_MEANT: Traits = Traits::TUNNEL.with(Traits::MOTORWAY).with(Traits::FERRY);
const HANDICAP_M: f64 = 20.0;
/// The handicap fades within this distance: a point right on a tunnel means the tunnel.
const ON_THE_ROAD_M: f64 = 1.0;
/// Rounding can put a snap a step of the coordinates' grid beside its junction.
const AT_JUNCTION_M: f64 = 0.02;

/// The point of a road that stands for a place.
#[derive(Clone, Copy, Debug)]
pub struct Snap {
    pub point: Point,
    pub distance_m: f64,
    pub road: u32,
    /// From the start of the road, in its way's direction.
    pub offset_cm: u32,
    pub segment: usize,
    /// Set when the point is a junction, whose every road may then be used.
    pub junction: Option<u32>,
    /// Whether travel may be forward, and backward.
    pub directions: [bool; 2],
}

impl Snap {
    /// Half-way along a road, for asking what can reach it. Its point is only the road's start.
    pub fn somewhere_on(network: &Network, road: u32) -> Self {
        let record = network.road(road);
        let (point, offset_cm) = (network.node(record.from).point, record.length_cm / 2);
        Self {
            point,
            distance_m: 0.0,
            road,
            offset_cm,
            segment: 0,
            junction: None,
            directions: [true; 2],
        }
    }
}

/// A point part of the way along a state's road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub state: u32,
    pub offset_cm: u32,
}

/// What a place is to a trip.
#[derive(Clone, Copy, PartialEq)]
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
    /// The best snap on any usable road.
    pub fn snap(&self, waypoint: Waypoint) -> Option<Snap> {
        self.snaps(waypoint, 1, SELDOM_MEANT, |road| self.may_stop_on(road)).pop()
    }

    pub fn may_use(&self, road: DirectedRoad) -> bool {
        self.graph().plain_state(road).is_some_and(|state| self.is_open(state))
    }

    /// Whether a route may start or end on a road, at least where it is outside avoided areas.
    pub fn may_stop_on(&self, road: DirectedRoad) -> bool {
        let (network, graph) = (self.network(), self.graph());
        let is_open =
            |state| self.scenario.state_outside_areas(network, graph, state, self.when()).is_ok();
        graph.plain_state(road).is_some_and(is_open)
    }

    /// The snap that a place has on the unchanged map.
    pub fn usual_snap(&self, waypoint: Waypoint) -> Option<Snap> {
        self.snaps_where(waypoint, 1, SELDOM_MEANT, |road| self.graph().has(road), |_, _| true)
            .pop()
    }

    /// The usual snap, if the what-if has pushed the place off it.
    pub fn displaced_from(&self, waypoint: Waypoint, snap: &Snap) -> Option<Snap> {
        let usual = (!self.changes_nothing()).then(|| self.usual_snap(waypoint))?;
        usual.filter(|usual| usual.point != snap.point)
    }

    /// Where to go instead of `nearest` if that is on a scrap of road, cut off from the network.
    ///
    /// A place that only a what-if cuts off stays: "no route" is the answer to that question.
    /// But one whose own road is closed has moved already, and may as well move on.
    pub fn rescue(&self, waypoint: Waypoint, nearest: &Snap, role: Role) -> Option<Snap> {
        let was_displaced = self.displaced_from(waypoint, nearest).is_some();
        let reach =
            if was_displaced { self.changed_reach() } else { self.layer.reach(self.network()) };
        let serves = |state| {
            (!was_displaced || self.is_open(state))
                && (role == Role::Goal || reach.can_leave(state))
                && (role == Role::Start || reach.can_reach(state))
        };
        if self.arrivals(nearest).iter().any(|position| serves(position.state)) {
            return None;
        }
        let usable = |road| self.may_use(road) && self.graph().states_of(road).any(serves);
        self.snaps(waypoint, 1, SELDOM_MEANT, usable).pop()
    }

    /// The best snaps on up to `count` roads, best first.
    pub fn snaps(
        &self,
        waypoint: Waypoint,
        count: usize,
        handicapped: Traits,
        usable: impl Fn(DirectedRoad) -> bool,
    ) -> Vec<Snap> {
        self.snaps_where(waypoint, count, handicapped, usable, |probe, hit| {
            let offset_cm = || self.settle(waypoint, probe.locate(hit), hit, [true; 2]).offset_cm;
            let blocked = self.scenario.blocked(self.network(), DirectedRoad::new(hit.road, false));
            blocked.is_none_or(|span| !span.contains(&offset_cm()))
        })
    }

    fn snaps_where(
        &self,
        waypoint: Waypoint,
        count: usize,
        handicapped: Traits,
        usable: impl Fn(DirectedRoad) -> bool,
        allowed: impl Fn(&Probe, &Hit) -> bool,
    ) -> Vec<Snap> {
        let probe = Probe::new(waypoint.place.0);
        let limit_m = waypoint.max_snap_m.unwrap_or(self.options.max_snap_m);
        let mut best: Vec<(f64, Hit, [bool; 2])> = Vec::new();
        let network = self.network();
        self.map.index().scan(waypoint.place.0, limit_m, |road, radius_m| {
            if probe.is_beyond(network, road, *radius_m) {
                return;
            }
            let open = DirectedRoad::both(road).map(&usable);
            if open == [false; 2] {
                return;
            }
            let Some(hit) = self.hit(&probe, road).filter(|hit| hit.chord_m <= *radius_m) else {
                return;
            };
            let directions = self.facing(&hit, open, waypoint.bearing);
            let state = self.graph().plain_state(DirectedRoad::new(road, !open[0]));
            let has_handicap =
                state.is_some_and(|s| self.graph().traits[s as usize].has(handicapped));
            let handicap_m = HANDICAP_M * (hit.chord_m / ON_THE_ROAD_M).min(1.0);
            let score = hit.chord_m + if has_handicap { handicap_m } else { 0.0 };
            if directions != [false; 2] && allowed(&probe, &hit) {
                let rank = best.partition_point(|(s, other, _)| (*s, other.road) < (score, road));
                best.insert(rank, (score, hit, directions));
                best.truncate(count);
                if let Some(worst) = best.get(count - 1) {
                    *radius_m = radius_m.min(worst.0);
                }
            }
        });
        let snap =
            |(_, hit, directions)| self.settle(waypoint, probe.locate(&hit), &hit, directions);
        best.into_iter().map(snap).collect()
    }

    fn hit(&self, probe: &Probe, road: u32) -> Option<Hit> {
        let network = self.network();
        if self.options.snap == SnapTo::Road {
            return Some(probe.hit(network, road));
        }
        let ends = [(false, network.road(road).from), (true, network.road(road).to)];
        let ends = ends.into_iter().filter(|&(_, junction)| self.is_intersection(junction));
        let hits = ends.map(|(end, _)| probe.hit_end(network, road, end));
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
        let mut points = self.network().nodes(hit.road).skip(hit.segment).map(|node| node.point);
        let forward = points.next().zip(points.next()).map_or(0.0, |(a, b)| a.bearing_to(b));
        let agrees = |heading: f64| turn_angle(wanted, heading % 360.0).abs() <= tolerance;
        [open[0] && agrees(forward), open[1] && agrees(forward + 180.0)]
    }

    fn settle(&self, waypoint: Waypoint, point: Point, hit: &Hit, directions: [bool; 2]) -> Snap {
        let network = self.network();
        let road = network.road(hit.road);
        let is_at = |junction| network.node(junction).point.distance_m(point) < AT_JUNCTION_M;
        let last_segment = network.shapes[hit.road].len();
        let (offset_cm, junction) = if hit.segment == 0 && is_at(road.from) {
            (0, Some(road.from))
        } else if hit.segment == last_segment && is_at(road.to) {
            (road.length_cm, Some(road.to))
        } else {
            let passed = network.nodes(hit.road).take(hit.segment + 1).map(|node| node.point);
            let legs = passed.clone().zip(passed.skip(1).chain([point]));
            let metres: f64 = legs.map(|(a, b)| a.distance_m(b)).sum();
            (((metres * 100.0).round() as u32).min(road.length_cm), None)
        };
        let point = junction.map_or(point, |junction| network.node(junction).point);
        Snap {
            point,
            distance_m: waypoint.place.0.distance_m(point),
            road: hit.road,
            offset_cm,
            segment: hit.segment,
            junction: junction.filter(|_| waypoint.bearing.is_none()),
            directions: if waypoint.bearing.is_some() { directions } else { [true; 2] },
        }
    }

    /// The open directed roads through a snap, each with how far along it the snap lies.
    fn passages(&self, snap: &Snap) -> Vec<(DirectedRoad, u32)> {
        let length_cm = |road: DirectedRoad| self.network().road(road.road()).length_cm;
        let mut passages = Vec::new();
        if let Some(junction) = snap.junction {
            for &exit in &self.network().exits[junction] {
                passages.extend([(exit, 0), (exit.reversed(), length_cm(exit))]);
            }
        } else {
            let [forward, backward] = DirectedRoad::both(snap.road);
            let both =
                [(forward, snap.offset_cm), (backward, length_cm(backward) - snap.offset_cm)];
            passages.extend(both.into_iter().zip(snap.directions).filter(|p| p.1).map(|p| p.0));
        }
        passages.retain(|&(road, _)| self.may_stop_on(road));
        passages
    }

    /// The positions in which a route may end at a snap.
    pub fn arrivals(&self, snap: &Snap) -> Vec<Position> {
        let positions = |(road, offset_cm)| {
            self.graph().states_of(road).map(move |state| Position { state, offset_cm })
        };
        self.passages(snap).into_iter().flat_map(positions).collect()
    }

    /// The positions in which a route may start at a snap, and the weight of choosing each.
    pub fn departures(&self, snap: &Snap) -> Vec<(Position, Weight)> {
        let position = |(road, offset_cm)| {
            Some(Position { state: self.graph().plain_state(road)?, offset_cm })
        };
        let positions = self.passages(snap).into_iter().filter_map(position);
        let level = |position: Position| self.graph().level(position.state);
        // Starting at the mouth of a private road is no licence to cut through it.
        let lowest = positions.clone().map(level).min().unwrap_or(Level::Public);
        positions.map(|p| (p, key_only(u64::from(level(p).above(lowest)) * ENTRY))).collect()
    }
}
