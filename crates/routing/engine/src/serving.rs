//! Which roads serve a place: the one that a person would mean, and any that do about as well.

use route_graph::{Approach, DirectedRoad, Tags, Waypoint, turn_angle};
use route_turns::Traits;
use smallvec::SmallVec;

use crate::engine::Engine;
use crate::request::SnapTo;
use crate::snapping::Snap;

/// A road that people seldom mean counts as this much farther away.
const HANDICAP_M: f64 = 20.0;
/// With this handicap, a road serves only if no other is in reach.
const LAST_RESORT_M: f64 = 100_000.0;
/// A handicap fades within this distance: a point right on a tunnel means the tunnel.
const ON_THE_ROAD_M: f64 = 1.0;
/// A position this near the middle of a bridge is on its deck, whatever runs below.
const ON_THE_DECK_M: f64 = 4.0;
/// A position farther than this from the middle of a road is not on it.
const BESIDE_THE_ROAD_M: f64 = 12.0;
/// An address is reached from its own street if that is this near.
const OWN_STREET_M: f64 = 250.0;
/// An entrance serves if its road is at most this much farther than any other entrance's is.
const FARTHER_ENTRANCE_M: f64 = 50.0;
/// Another road serves a named place if it is farther by at most this share, within these bounds.
const ABOUT_AS_NEAR: f64 = 0.2;
const ABOUT_AS_NEAR_M: [f64; 2] = [5.0, 25.0];
/// The carriageways of one street are at most this far apart.
const MEDIAN_M: f64 = 30.0;
/// Directions that differ by more degrees than this are opposite.
const OPPOSITE: f64 = 135.0;
/// How many of the nearest roads are looked at for rivals.
const MOST_NEIGHBOURS: usize = 12;

/// A handicap, for a road at this distance.
pub(crate) fn faded(handicap_m: f64, off_m: f64) -> f64 {
    handicap_m * (off_m / ON_THE_ROAD_M).min(1.0)
}

/// How a road lies to the ground beside it.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Ground,
    Ferry,
    Bridge,
    /// In a tunnel, or on another floor, as in a car park or a mall.
    Hidden,
    /// Nobody may stop on it.
    Motorway,
}

impl Setting {
    /// What can be told without the tags, which are slow to read.
    fn of_traits(traits: Traits) -> Self {
        match traits {
            _ if traits.has(Traits::FERRY) => Self::Ferry,
            _ if traits.has(Traits::MOTORWAY) => Self::Motorway,
            _ if traits.has(Traits::TUNNEL) => Self::Hidden,
            _ => Self::Ground,
        }
    }

    fn of_tags(tags: Tags<'_>) -> Self {
        let is_other_floor = |floor: &str| floor.trim().parse().is_ok_and(|f: f32| f != 0.0);
        let is_sheltered = || tags.is("highway", &["service"]) || tags.is("covered", &["yes"]);
        let setting = tags.lazily().find_map(|(key, value)| {
            let (setting, holds) = match key {
                b"motorroad" => (Self::Motorway, value() == "yes"),
                b"bridge" => (Self::Bridge, !matches!(value(), "no" | "boardwalk")),
                b"level" => (Self::Hidden, value().split(';').all(is_other_floor)),
                b"layer" => (Self::Hidden, value().starts_with('-') && is_sheltered()),
                b"location" => {
                    (Self::Hidden, matches!(value(), "underground" | "roof" | "rooftop"))
                }
                b"parking" => {
                    (Self::Hidden, matches!(value(), "underground" | "multi-storey" | "rooftop"))
                }
                _ => return None,
            };
            holds.then_some(setting)
        });
        setting.unwrap_or(Self::Ground)
    }

    /// For a bare position, which may be that of a vehicle on the road.
    fn handicap_m(self, off_m: f64, has_bearing: bool) -> f64 {
        match self {
            Self::Ground => 0.0,
            Self::Bridge if off_m <= ON_THE_DECK_M => 0.0,
            Self::Ferry => faded(HANDICAP_M, off_m),
            _ if off_m <= BESIDE_THE_ROAD_M || has_bearing => faded(HANDICAP_M, off_m),
            _ => LAST_RESORT_M,
        }
    }
}

impl Engine {
    /// The snap that a person would mean. It keeps out of avoided areas if it `minds_areas`.
    pub(crate) fn best_snap(
        &self,
        waypoint: Waypoint,
        usable: impl Fn(DirectedRoad) -> bool,
        minds_areas: bool,
    ) -> Option<Snap> {
        // Whoever asks for a side or a direction does not mean the other carriageway.
        let has_rivals = waypoint.bearing.is_none()
            && waypoint.approach.is_none()
            && !self.options.curb
            && self.options.snap == SnapTo::Road;
        let search = Search { engine: self, usable: &usable, minds_areas, has_rivals };
        let mut snap = match waypoint.is_named || waypoint.street.is_some() {
            true => search.for_named_place(waypoint)?,
            false => search.for_position(waypoint)?,
        };
        match waypoint.approach {
            Some(approach) => {
                if let Some(road) = self.direction_for(approach, &snap, &usable) {
                    snap.directions = [!road.is_backward(), road.is_backward()];
                }
            }
            None if self.options.curb => {
                snap.arrives_on = self.direction_for(Approach::Curb, &snap, &usable);
            }
            None => {}
        }
        Some(snap)
    }

    fn setting(&self, road: u32) -> Setting {
        let state = DirectedRoad::both(road).into_iter().find_map(|r| self.graph().plain_state(r));
        match state.map(|state| Setting::of_traits(self.graph().traits[state as usize])) {
            None | Some(Setting::Ground) => Setting::of_tags(self.network().road_tags(road)),
            Some(setting) => setting,
        }
    }
}

struct Search<'a, Usable> {
    engine: &'a Engine,
    usable: &'a Usable,
    minds_areas: bool,
    has_rivals: bool,
}

impl<Usable: Fn(DirectedRoad) -> bool> Search<'_, Usable> {
    fn for_position(&self, waypoint: Waypoint) -> Option<Snap> {
        let (engine, has_bearing) = (self.engine, waypoint.bearing.is_some());
        let by_traits =
            |_, traits, off_m| Setting::of_traits(traits).handicap_m(off_m, has_bearing);
        let mut snap = engine.snaps(waypoint, 1, self.usable, by_traits, self.minds_areas).pop()?;
        // Only the winner's tags are read, unless it turns out to be off the ground.
        if engine.setting(snap.road) != Setting::Ground {
            let in_full = |road, _, off_m| engine.setting(road).handicap_m(off_m, has_bearing);
            return self.nearest(waypoint, &|_| true, &in_full);
        }
        let may_be_in_a_median = (ON_THE_ROAD_M..MEDIAN_M / 2.0).contains(&snap.distance_m);
        if self.has_rivals && may_be_in_a_median && self.one_way_heading(&snap).is_some() {
            let name = engine.network().road_name(snap.road);
            let is_namesake = |road| road != snap.road && engine.network().road_name(road) == name;
            let towards = |snap: &Snap| snap.door.bearing_to(snap.point);
            let twin = self.around(waypoint, 2.0 * snap.distance_m, &is_namesake).find(|other| {
                self.are_carriageways(&snap, other)
                    && turn_angle(towards(&snap), towards(other)).abs() > OPPOSITE
                    && engine.setting(other.road) == Setting::Ground
            });
            snap = snap.with_rivals(twin);
        }
        Some(snap)
    }

    #[inline(never)]
    fn for_named_place(&self, waypoint: Waypoint) -> Option<Snap> {
        let (engine, network) = (self.engine, self.engine.network());
        let street = waypoint.street.and_then(|street| network.find_way(street));
        let name = street.and_then(|way| network.road_name(*network.way_roads[way].first()?));
        let is_own = |road: u32| {
            Some(network.road(road).way) == street
                || name.is_some() && network.road_name(road) == name
        };
        let may_stop = |road| engine.setting(road) != Setting::Motorway;
        let off_the_ground_m = |road| match engine.setting(road) {
            Setting::Ground => 0.0,
            Setting::Ferry => HANDICAP_M,
            _ => LAST_RESORT_M,
        };
        // A door may open onto a footbridge or a subway, and a bridge may be the street that is meant.
        let unless_on_it = |road, off_m| match off_m <= ON_THE_ROAD_M {
            true => 0.0,
            false => off_the_ground_m(road),
        };
        let at_entrance = |entrance| {
            let mut door = waypoint;
            door.place = entrance;
            let handicap_m = |road, _, off_m| {
                let is_other = street.is_some() && !is_own(road);
                unless_on_it(road, off_m) + if is_other { faded(HANDICAP_M, off_m) } else { 0.0 }
            };
            self.nearest(door, &may_stop, &handicap_m)
        };
        let on_own_street = || {
            let mut near = street.map(|_| waypoint)?;
            near.max_snap_m = Some(engine.limit_m(waypoint).min(OWN_STREET_M));
            let snap = self.nearest(near, &is_own, &|road, _, off_m| unless_on_it(road, off_m));
            snap.filter(|snap| unless_on_it(snap.road, snap.distance_m) < LAST_RESORT_M)
        };
        let on_the_ground =
            || self.nearest(waypoint, &may_stop, &|road, _, _| off_the_ground_m(road));

        let mut snaps: SmallVec<[Snap; 1]> = waypoint.entrances().filter_map(at_entrance).collect();
        if snaps.is_empty() {
            snaps.push(on_own_street().or_else(on_the_ground)?);
        }
        snaps.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        let best = snaps[0];
        if !self.has_rivals {
            return Some(best);
        }
        snaps.retain(|snap| snap.distance_m <= best.distance_m + FARTHER_ENTRANCE_M);
        let neighbours = snaps.iter().flat_map(|snap| {
            let keeps_to_own = is_own(snap.road);
            self.neighbours(waypoint, snap, &|road| !keeps_to_own || is_own(road))
        });
        Some(best.with_rivals(snaps[1..].iter().copied().chain(neighbours)))
    }

    /// The roads about as near to a snap's door as its own, and the other side of a divided street.
    fn neighbours(
        &self,
        mut door: Waypoint,
        snap: &Snap,
        suits: &dyn Fn(u32) -> bool,
    ) -> Vec<Snap> {
        let (engine, network) = (self.engine, self.engine.network());
        let [least_m, most_m] = ABOUT_AS_NEAR_M;
        let near_m = snap.distance_m + (ABOUT_AS_NEAR * snap.distance_m).clamp(least_m, most_m);
        let is_one_way = self.one_way_heading(snap).is_some();
        let radius_m = if is_one_way { snap.distance_m + MEDIAN_M } else { near_m };
        door.place = snap.door.lat_lon();
        let (mut passed, mut found) = (Vec::new(), Vec::new());
        let ends = |road| [network.road(road).from, network.road(road).to];
        passed.extend(ends(snap.road));
        for other in self.around(door, radius_m, &|road| road != snap.road && suits(road)) {
            // The end of a nearer road is no other way of serving the place.
            let is_apart = other.junction.is_none_or(|junction| !passed.contains(&junction));
            passed.extend(ends(other.road));
            let is_twin = || {
                self.are_carriageways(snap, &other)
                    && network.road_name(other.road) == network.road_name(snap.road)
            };
            if is_apart
                && (other.distance_m <= near_m || is_twin())
                && engine.setting(other.road) == Setting::Ground
            {
                found.push(other);
            }
        }
        found
    }

    fn nearest(
        &self,
        waypoint: Waypoint,
        suits: &dyn Fn(u32) -> bool,
        handicap_m: &dyn Fn(u32, Traits, f64) -> f64,
    ) -> Option<Snap> {
        let usable = |road: DirectedRoad| (self.usable)(road) && suits(road.road());
        self.engine.snaps(waypoint, 1, usable, handicap_m, self.minds_areas).pop()
    }

    /// The snaps within a radius, nearest first.
    fn around(
        &self,
        mut waypoint: Waypoint,
        radius_m: f64,
        suits: &dyn Fn(u32) -> bool,
    ) -> impl Iterator<Item = Snap> + use<Usable> {
        waypoint.max_snap_m = Some(self.engine.limit_m(waypoint).min(radius_m));
        let usable = |road: DirectedRoad| (self.usable)(road) && suits(road.road());
        let no_handicap = |_, _, _| 0.0;
        self.engine
            .snaps(waypoint, MOST_NEIGHBOURS, usable, no_handicap, self.minds_areas)
            .into_iter()
    }

    /// The bearing of travel at a snap, unless its road runs both ways.
    fn one_way_heading(&self, snap: &Snap) -> Option<f64> {
        let [forward, backward] = DirectedRoad::both(snap.road).map(self.usable);
        let turned = if backward { 180.0 } else { 0.0 };
        (forward != backward)
            .then(|| (self.engine.heading(snap.road, snap.segment) + turned) % 360.0)
    }

    fn are_carriageways(&self, one: &Snap, other: &Snap) -> bool {
        let headings = self.one_way_heading(one).zip(self.one_way_heading(other));
        headings.is_some_and(|(one, other)| turn_angle(one, other).abs() > OPPOSITE)
    }
}
