//! The part of a route between two of its places.

mod merge;

use std::sync::{Arc, OnceLock};

use route_graph::{DirectedRoad, NONE, Point};
use route_hierarchy::Weight;
use route_profile::Downtime;

use crate::request::Optimize;
use route_graph::LatLon;

use crate::engine::Engine;
use crate::parts::Part;
use crate::path::Path;
use crate::prefetch;
use crate::snapping::Snap;
use crate::walk::Walk;
use crate::weight::{COST_UNIT, Totals, cost_of};

/// The part of one road that a leg travels.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub state: u32,
    pub road: DirectedRoad,
    /// Measured in the direction of travel.
    pub from_cm: u32,
    pub to_cm: u32,
    /// The turn at its end, unless it is the last.
    pub arc: u32,
    /// With that turn, and at an end of the leg with the walk.
    pub weight: Weight,
    /// Without those.
    pub road_ms: u32,
}

/// The part of a route between two consecutive places.
pub struct Leg {
    pub engine: Arc<Engine>,
    pub from: Snap,
    pub to: Snap,
    /// The places as they were given, or their entrances.
    pub asked: [Point; 2],
    /// The number, from 1, of the via point at which it ends.
    pub via: Option<usize>,
    /// What the user calls the place where it ends.
    pub goal_name: Option<Box<str>>,
    path: Path,
    /// These two are worked out when first needed: many callers want only the figures.
    stretches: OnceLock<Vec<Stretch>>,
    line: OnceLock<Vec<LatLon>>,
}

/// A point of a leg's line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackPoint {
    /// Where it is.
    pub place: LatLon,
    /// Its OpenStreetMap node. For an end of the leg between two nodes, the one beyond it.
    pub node_id: i64,
    /// The figures from the point before, with the turn at this one. Zero for the first point.
    pub from_previous: Totals,
    /// The speed from the point before in metres a second, turns aside. Zero for the first point.
    pub speed_m_s: f64,
}

impl Leg {
    pub fn new(engine: &Arc<Engine>, path: Path, from: Snap, to: Snap) -> Self {
        Self {
            engine: engine.clone(),
            from,
            to,
            asked: [from.point, to.point],
            via: None,
            goal_name: None,
            path,
            stretches: OnceLock::new(),
            line: OnceLock::new(),
        }
    }

    /// Never empty.
    #[inline]
    pub fn stretches(&self) -> &[Stretch] {
        self.stretches.get_or_init(|| self.replay())
    }

    /// Whether it may pass a road, gate or turn that is sometimes closed. This needs no stretches.
    pub fn may_be_closed(&self) -> bool {
        self.engine.may_be_closed_on(&self.path)
    }

    pub(crate) fn listed_parts(&self) -> Vec<Part> {
        Part::all(self.path.from, self.path.to, &self.engine.states_on(&self.path))
    }

    /// Follows the path turn by turn.
    fn replay(&self) -> Vec<Stretch> {
        let (engine, graph, path) = (&self.engine, self.engine.graph(), &self.path);
        let states = engine.states_on(path);
        prefetch::states(engine.network(), graph, &states);
        let mut stretches = Vec::with_capacity(states.len() + 1);
        let (mut state, mut from_cm) = (path.from.state, path.from.offset_cm);
        let walks = Walk::at_ends(path.from, path.to, !states.is_empty())
            .map(|walk| engine.walk_weight(walk));
        let mut elapsed_ms = path.started_ms;
        let mut pass = |weight: Weight| {
            elapsed_ms = elapsed_ms.map(|ms| ms.saturating_add(weight.sums[1]));
            elapsed_ms
        };
        let mut now_ms = pass(walks[0]);
        for next in states {
            let (road, to_cm) = (graph.road(state), engine.length_cm(state));
            let along = match now_ms {
                Some(now_ms) => engine.along_after(state, from_cm, to_cm, now_ms),
                None if from_cm == 0 => engine.across(state),
                None => engine.along(state, from_cm, to_cm),
            };
            let along = along.expect("a path takes only open roads");
            let arc = graph.arc(state, next).expect("a path takes only legal turns");
            let turn = pass(along)
                .map_or_else(|| engine.turn(state, arc), |ms| engine.turn_after(state, arc, ms));
            let turn = turn.expect("a path takes only open turns");
            let (arc, weight, road_ms) = (arc as u32, along + turn, along.sums[1]);
            stretches.push(Stretch { state, road, from_cm, to_cm, arc, weight, road_ms });
            (state, from_cm, now_ms) = (next, 0, pass(turn));
        }
        let (road, to_cm) = (graph.road(state), path.to.offset_cm);
        let weight = match now_ms {
            Some(now_ms) => engine.along_after(state, from_cm, to_cm, now_ms),
            None => engine.along(state, from_cm, to_cm),
        };
        let weight = weight.expect("a path ends on an open road");
        let road_ms = weight.sums[1];
        stretches.push(Stretch { state, road, from_cm, to_cm, arc: NONE, weight, road_ms });
        // A leg that starts or ends on a junction does not use the road beyond it.
        for at_end in [false, true] {
            let index = if at_end { stretches.len() - 1 } else { 0 };
            if stretches.len() > 1 && stretches[index].from_cm == stretches[index].to_cm {
                let unused = stretches.remove(index);
                let neighbour = &mut stretches[index.saturating_sub(1)];
                neighbour.weight = neighbour.weight + unused.weight;
            }
        }
        for (index, walk) in [0, stretches.len() - 1].into_iter().zip(walks) {
            stretches[index].weight = stretches[index].weight + walk;
        }
        let sum =
            |stretches: &[Stretch]| stretches.iter().fold(Weight::ZERO, |sum, it| sum + it.weight);
        // Setting out on a road that is sometimes closed has a cost of its own.
        if engine.downtime(path.from.state) != Downtime::NONE {
            let own = cost_of(path.weight.key).saturating_sub(cost_of(sum(&stretches).key));
            stretches[0].weight.key += own * COST_UNIT;
        }
        debug_assert_eq!(engine.totals(sum(&stretches)), self.totals());
        stretches
    }

    /// How long the journey had lasted at its start, if there is a clock.
    pub fn started_ms(&self) -> Option<u32> {
        self.path.started_ms
    }

    pub fn weight(&self) -> Weight {
        self.path.weight
    }

    /// The leg's figures.
    pub fn totals(&self) -> Totals {
        self.engine.totals(self.weight())
    }

    /// Every shape point, from the snapped start to the snapped end. There are at least two.
    pub fn line(&self) -> Vec<LatLon> {
        self.line.get_or_init(|| self.trace()).clone()
    }

    fn trace(&self) -> Vec<LatLon> {
        let (network, stretches) = (self.engine.network(), self.stretches());
        let roads = stretches.iter().map(|stretch| stretch.road);
        prefetch::lines(network, roads.clone());
        let inner: usize = roads.map(|road| network.shapes.range(road.road()).len()).sum();
        let mut line = Vec::with_capacity(inner + stretches.len() + 1);
        line.push(self.from.point.lat_lon());
        self.for_each_point(0, |point| line.push(point.lat_lon()));
        for &Stretch { road, .. } in stretches.get(1..stretches.len() - 1).unwrap_or_default() {
            let points = network.shapes[road.road()].iter().copied().map(Point::lat_lon);
            if road.is_backward() {
                line.extend(points.rev())
            } else {
                line.extend(points)
            }
            line.push(network.point(network.head(road)).lat_lon());
        }
        if stretches.len() > 1 {
            self.for_each_point(stretches.len() - 1, |point| line.push(point.lat_lon()));
        }
        line
    }

    /// The points of [`Leg::line`], with their nodes and the figures between them.
    pub fn track(&self) -> Vec<TrackPoint> {
        let ids = |index: usize| {
            let nodes = self.engine.network().nodes_along(self.stretches()[index].road);
            nodes.skip(self.points_behind(index) - 1).map(|node| node.osm_id)
        };
        let node_id = ids(0).next().unwrap_or_default();
        let from_previous = Totals::default();
        let mut track = vec![TrackPoint {
            place: self.from.point.lat_lon(),
            node_id,
            from_previous,
            speed_m_s: 0.0,
        }];
        for (index, stretch) in self.stretches().iter().enumerate() {
            let (start, mut metres) = (track.len(), 0.0);
            let speed_m_s = f64::from(stretch.to_cm - stretch.from_cm) * 10.0
                / f64::from(stretch.road_ms.max(1));
            let mut ids = ids(index).skip(1);
            self.for_each_point(index, |point| {
                let distance_m = Point::of(track[track.len() - 1].place).distance_m(point);
                metres += distance_m;
                let from_previous = Totals { distance_m, ..from_previous };
                let (place, node_id) = (point.lat_lon(), ids.next().unwrap_or_default());
                track.push(TrackPoint { place, node_id, from_previous, speed_m_s });
            });
            let mut left = self.engine.totals(stretch.weight);
            let mut road = Totals { duration_s: f64::from(stretch.road_ms) / 1000.0, ..left };
            if self.engine.options.optimize == Optimize::Time {
                road.cost -= left.duration_s - road.duration_s;
            }
            let Some((last, inner)) = track[start..].split_last_mut() else { continue };
            for figures in inner.iter_mut().map(|point| &mut point.from_previous) {
                let share = if metres > 0.0 { figures.distance_m / metres } else { 0.0 };
                (figures.duration_s, figures.cost) = (road.duration_s * share, road.cost * share);
                left.distance_m -= figures.distance_m;
                left.duration_s -= figures.duration_s;
                left.cost -= figures.cost;
            }
            last.from_previous = left;
        }
        track
    }

    /// Visits the points of a stretch after its first. There is always one.
    pub fn for_each_point(&self, index: usize, mut visit: impl FnMut(Point)) {
        let stretch = self.stretches()[index];
        let points = self.engine.network().points_along(stretch.road);
        if index + 1 < self.stretches().len() {
            return points.skip(self.points_behind(index)).for_each(visit);
        }
        let end = self.nodes_before(stretch, stretch.to_cm.saturating_sub(1));
        points.take(end).skip(self.points_behind(index)).for_each(&mut visit);
        visit(self.to.point);
    }

    /// How many points of a stretch's road lie at or before the stretch's start.
    fn points_behind(&self, index: usize) -> usize {
        let first = self.stretches()[0];
        if index == 0 { self.nodes_before(first, first.from_cm) } else { 1 }
    }

    /// How many nodes of a stretch's road, the last aside, lie at or before an offset.
    fn nodes_before(&self, stretch: Stretch, offset_cm: u32) -> usize {
        let network = self.engine.network();
        let points = network.points(stretch.road.road());
        let length_cm = network.road(stretch.road.road()).length_cm;
        // Offsets are summed in the way's direction, as a snap's is, so that they round alike.
        let inner = points.clone().zip(points.skip(1)).scan(0.0, |metres, (a, b)| {
            *metres += a.distance_m(b);
            Some(((*metres * 100.0).round() as u32).min(length_cm))
        });
        let inner = inner.take(network.shapes[stretch.road.road()].len());
        let along = |cm| if stretch.road.is_backward() { length_cm - cm } else { cm };
        1 + inner.filter(|&cm| along(cm) <= offset_cm).count()
    }
}
