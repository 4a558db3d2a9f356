//! Says why: a place has no road, a trip no route, a place was moved, a way is not used.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

mod gap;
mod obstacles;
mod why_not;

use route_graph::DirectedRoad;
use route_profile::{Level, node_rule, restricting_tag};

use route_engine::anchor::{Anchor, Failure};
use route_engine::leg::Stretch;
use route_engine::snapping::{Role, Snap};
use route_engine::weight::ENTRY;
use route_engine::{Engine, Route};
use route_profile::Profile;
use route_values::words::{distance_text, printable};
use route_values::{Error, ErrorKind, Waypoint};
use std::ops::Deref;

#[derive(Clone, Copy)]
pub struct Reasons<'a>(pub &'a Engine);

impl Deref for Reasons<'_> {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.0
    }
}

pub struct RouteReasons<'a>(pub &'a Route);

impl Deref for RouteReasons<'_> {
    type Target = Route;

    fn deref(&self) -> &Route {
        self.0
    }
}

impl Reasons<'_> {
    pub fn error(&self, failure: &Failure) -> Error {
        match failure {
            &Failure::NoRoadNearby { index, waypoint, role } => {
                self.no_road_nearby(waypoint, role).at_place(index)
            }
            Failure::TooLong { index } => Error::new(
                ErrorKind::TooLong,
                "a leg may be at most 42,949 km long and take at most 49 days; add a via point",
            )
            .at_place(*index),
            Failure::NoRoute { index, ends } => self.no_route(&ends[0], &ends[1]).at_place(*index),
        }
    }

    /// The areas of the what-if that touch no road.
    pub fn notices(&self) -> Vec<String> {
        let areas = &self.options.what_if.areas;
        let notice = |&index: &usize| {
            let number = if areas.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            let hint =
                match areas[index].swapped().roads(self.network(), self.map.index()).is_empty() {
                    true => "",
                    false => "; its positions look swapped: GeoJSON has [longitude, latitude]",
                };
            format!("avoid area{number} touches no road of this map, so it changes nothing{hint}")
        };
        self.scenario.idle_areas.iter().map(notice).collect()
    }

    pub fn no_road_nearby(&self, waypoint: Waypoint, role: Role) -> Error {
        let (place, role, users) = (waypoint.place, role.name(), self.users());
        let limit = distance_text(waypoint.max_snap_m.unwrap_or(self.options.max_snap_m));
        let fail = |message: String| Error::new(ErrorKind::NoRoadNearby, message);
        if !self.options.explain {
            return fail(format!("the {role} {place} has no road for {users} within {limit}"));
        }
        let mut anywhere = waypoint;
        anywhere.max_snap_m = Some(f64::INFINITY);
        let nearest = self.snap(anywhere);
        let Some((nearest, [low, high])) = nearest.zip(self.map.bounds()) else {
            return fail(format!(
                "the {role} {place} has no road nearby: the map has no open road for {users}"
            ));
        };
        let mut message = format!(
            "the {role} {place} is {} from the nearest road for {users}, and the limit is {limit}. \
             The map covers latitude {:.4} to {:.4} and longitude {:.4} to {:.4}",
            distance_text(nearest.distance_m),
            low.lat(),
            high.lat(),
            low.lon(),
            high.lon(),
        );
        if let Some(closed) = self.usual_snap(waypoint) {
            message += &format!(". Nearer, {}", self.closed_text(&closed));
        }
        let fits = |&place: &_| {
            let mut other = waypoint;
            other.place = place;
            self.snap(other).is_some()
        };
        if let Some(swapped) = place.swapped().filter(fits) {
            message += &format!(". Latitude and longitude look swapped: try {swapped}");
            return fail(message).with_swapped_axes();
        }
        fail(message)
    }

    pub fn no_route(&self, from: &Anchor, to: &Anchor) -> Error {
        let name =
            |anchor: &Anchor| format!("the {} {}", anchor.role.name(), anchor.waypoint.place);
        let mut message =
            format!("no route for {} from {} to {}", self.users(), name(from), name(to));
        if self.options.explain {
            message += &format!(": {}", self.why_apart(&from.snap, &to.snap));
        }
        Error::new(ErrorKind::NoRoute, message)
    }

    pub fn moved_text(&self, waypoint: Waypoint, role: Role, from: &Snap, to: &Snap) -> String {
        format!(
            "the {} {} was moved to {}, {} away, because its nearest road, {}, is cut off",
            role.name(),
            waypoint.place,
            self.way_text(to.road),
            distance_text(to.distance_m),
            self.way_text(from.road),
        )
    }

    /// Says so if the what-if has pushed a place off its usual road.
    pub fn displaced_text(&self, waypoint: Waypoint, role: Role, snap: &Snap) -> Option<String> {
        let usual = self.displaced_from(waypoint, snap)?;
        Some(format!(
            "the {} {} was moved to {}, {} away, because {}",
            role.name(),
            waypoint.place,
            self.way_text(snap.road),
            distance_text(snap.distance_m),
            self.closed_text(&usual),
        ))
    }

    fn closed_text(&self, usual: &Snap) -> String {
        let mut roads =
            DirectedRoad::both(usual.road).into_iter().filter(|&road| self.graph().has(road));
        roads
            .find_map(|road| self.road_obstacle(road))
            .unwrap_or_else(|| format!("{} is closed", self.way_text(usual.road)))
    }

    /// What keeps a route from joining two snaps.
    fn why_apart(&self, from: &Snap, to: &Snap) -> String {
        self.obstacles(from, to).unwrap_or_else(|| self.gap(from, to))
    }

    fn users(&self) -> &'static str {
        match self.options.profile {
            Profile::Bike => "bikes",
            Profile::Foot => "walkers",
            _ => "cars",
        }
    }

    /// `way 12 (High Street)`.
    fn way_text(&self, road: u32) -> String {
        let id = self.network().way_of(road).osm_id;
        match self.road_name(road) {
            Some(name) => format!("way {id} ({})", printable(name)),
            None => format!("way {id}"),
        }
    }

    fn restricted_text(&self, road: DirectedRoad) -> String {
        let tags = self.network().road_tags(road.road());
        let (key, value) = restricting_tag(self.options.profile, tags, road.is_backward());
        printable(&format!(
            "{} is not for through traffic ({key}={value})",
            self.way_text(road.road())
        ))
    }
}

impl RouteReasons<'_> {
    /// What the traveller should know: places that were moved to make the route possible, and
    /// restricted roads that it has to cross.
    pub fn notices(&self) -> Vec<String> {
        let engine = Reasons(&self.engine);
        let moves = self.anchors.iter().enumerate().filter_map(|(index, anchor)| {
            let nearest = anchor.moved_from?;
            let mut notice =
                engine.moved_text(anchor.waypoint, anchor.role, &nearest, &anchor.snap);
            if engine.options.explain {
                let before =
                    index.checked_sub(1).map(|before| (self.anchors[before].snap, nearest));
                let after = self.anchors.get(index + 1).map(|after| (nearest, after.snap));
                let mut legs = before.into_iter().chain(after);
                if let Some((from, to)) =
                    legs.find(|(from, to)| engine.best_weight(from, to).is_none())
                {
                    notice += &format!(": {}", engine.why_apart(&from, &to));
                }
            }
            Some(notice)
        });
        let displacements = self.anchors.iter().filter_map(|anchor| {
            let snap = anchor.moved_from.unwrap_or(anchor.snap);
            engine.displaced_text(anchor.waypoint, anchor.role, &snap)
        });
        let crossings = self
            .legs
            .iter()
            .filter(|leg| leg.weight().key >= ENTRY)
            .filter_map(|leg| engine.restricted_crossing(leg.stretches()));
        let crossings = crossings.map(|crossed| format!("{crossed}, but there is no other way"));
        displacements.chain(moves).chain(crossings).collect()
    }
}

impl Reasons<'_> {
    /// The first restricted road or gate that lies between two public roads of a leg.
    fn restricted_crossing(&self, stretches: &[Stretch]) -> Option<String> {
        let is_public = |stretch: &Stretch| self.graph().level(stretch.state) == Level::Public;
        let between =
            stretches.iter().position(is_public)?..stretches.iter().rposition(is_public)?;
        stretches[between]
            .iter()
            .filter(|stretch| stretch.weight.key >= ENTRY || !is_public(stretch))
            .find_map(|stretch| {
                let junction = self.network().head(stretch.road);
                let gate = node_rule(self.options.profile, self.network().junction_tags(junction));
                let is_restricted = gate.is_ok_and(|level| level > Level::Public);
                let id = self.network().node(junction).osm_id;
                let gate =
                    is_restricted.then(|| format!("node {id} is not open to through traffic"));
                if is_public(stretch) { gate } else { Some(self.restricted_text(stretch.road)) }
            })
    }
}
