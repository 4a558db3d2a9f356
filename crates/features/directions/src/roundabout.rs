//! Counts the exits of roundabouts, whether mapped as a ring or as one node.

use std::iter::successors;

use route_graph::DirectedRoad;
use route_profile::{Access, Travel};

use crate::compass::{Compass, wrapped};
use crate::guide::{Guide, Manoeuvre, OnwardRoad};
use crate::vocabulary::{Mode, Modifier, StepKind};

/// Ends the walk round a ring that is mapped so that it never comes back to its start.
const MOST_RING_ROADS: usize = 200;
/// An arm's direction is judged this far out, beyond the flare by which it meets the ring.
const ARM_M: f32 = 60.0;
/// A road that is barred this near to the ring is seen to be no way out.
const STUB_M: f32 = 40.0;
const MOST_STUB_ROADS: usize = 6;

impl Guide<'_> {
    /// The passage through a roundabout that the route meets at one node only.
    pub fn round_node(&self, at: usize) -> Option<Manoeuvre> {
        if self.travel == Travel::Walking {
            return None;
        }
        self.choices(at).map(|choice| choice.road).chain(self.choices_of_cars(at)).next()?;
        // The way in and the way out may meet the ring at one node.
        let clockwise = match self.choices(at).find(|choice| choice.look.is_ring) {
            Some(ring) if self.looks[at].mode == ring.look.mode => self.is_clockwise(ring.road),
            _ => self.mini_roundabout(at)?,
        };
        let is_back = self.road(at) == self.road(at - 1).reversed();
        let modifier = if is_back { Modifier::UTurn } else { Modifier::of(self.angle(at, at)) };
        let exit = Some(1 + self.exits_before(at, clockwise));
        Some(Manoeuvre { exit, ..Manoeuvre::new(at, StepKind::Roundabout, modifier) })
    }

    /// The passage round the ring that is entered at this junction, or that the leg starts on.
    pub fn round_ring(&self, at: usize) -> Manoeuvre {
        let off = (at..self.end()).find(|&stretch| !self.looks[stretch].is_ring);
        let clockwise = self.is_clockwise(self.road(at));
        let exit = off.map(|off| {
            (at + 1..=off).map(|junction| self.exits_before(junction, clockwise)).sum::<u32>() + 1
        });
        let (kind, at, modifier) = match off {
            None if at == 0 => (StepKind::Depart, 0, Modifier::Straight),
            Some(off) if at == 0 => {
                (StepKind::ExitRoundabout, off, Modifier::of(self.angle(off, off)))
            }
            Some(off) if self.travel != Travel::Walking => {
                (StepKind::Roundabout, at, Modifier::of(self.course_angle(at, off, ARM_M)))
            }
            // The way round, which a walker needs to be told.
            _ if clockwise => (StepKind::Roundabout, at, Modifier::Left),
            _ => (StepKind::Roundabout, at, Modifier::Right),
        };
        let onto = off.unwrap_or(self.end() - 1);
        Manoeuvre { onto, exit, ..Manoeuvre::new(at, kind, modifier) }
    }

    /// Whether traffic goes clockwise round a junction, if that is a mini-roundabout.
    fn mini_roundabout(&self, at: usize) -> Option<bool> {
        let tags = self.network.junction_tags(self.network.tail(self.road(at)));
        tags.is("highway", &["mini_roundabout"]).then(|| match tags.get("direction") {
            Some("clockwise") => true,
            Some("anticlockwise" | "counterclockwise") => false,
            _ => self.graph.drives_on_left_at(self.road(at).road()),
        })
    }

    /// The exits at a junction that come before the road that the route takes, sweeping from the
    /// outside of the ring. Roads onto the central island come after the ring itself.
    fn exits_before(&self, at: usize, clockwise: bool) -> u32 {
        let count = || self.count_exits_before(at, clockwise).min(u8::MAX as u32 - 1).into();
        self.cache.exits[usize::from(clockwise)]
            .get_or_compute(self.leg.stretches()[at - 1].arc, count) as u32
    }

    fn count_exits_before(&self, at: usize, clockwise: bool) -> u32 {
        let junction = self.network.tail(self.road(at));
        let others = self.network.exits[junction].iter().copied();
        let mut exits = others.filter(|&road| self.is_exit(at, road)).peekable();
        if exits.peek().is_none() {
            return 0;
        }
        let heading = self.heading_into(at);
        let sweep = |road: DirectedRoad| match wrapped(self.bearing(road) - heading) {
            _ if road == self.road(at - 1).reversed() => f32::INFINITY,
            angle if clockwise => angle,
            angle => -angle,
        };
        let taken = sweep(self.road(at));
        exits.filter(|&exit| sweep(exit) < taken).count() as u32
    }

    /// Whether a road other than the route's is seen as an exit: one for the profile, or for cars.
    fn is_exit(&self, at: usize, road: DirectedRoad) -> bool {
        let (from, tags) = (self.road(at - 1), self.network.road_tags(road.road()));
        let is_aside = tags.is("service", &["driveway"]) || tags.is("footway", &["crossing"]);
        if is_aside || road == self.road(at) || road == from.reversed() || self.look(road).is_ring {
            return false;
        }
        let (mode, own) = (self.looks[at - 1].mode, self.choices(at).find(|it| it.road == road));
        let is_for_cars = || {
            let is_banned = own.is_none() && self.graph.has(road);
            self.is_open_to_cars(road)
                && !self.is_barred_soon_for_cars(road)
                && (!is_banned || self.is_banned_for_others_only(from))
        };
        own.is_some_and(|own| self.leads_away(own, mode) && !self.is_barred_soon(own, mode))
            || is_for_cars()
    }

    /// Whether a traveller in `mode` may go down a road, and so leave the ring.
    fn leads_away(&self, choice: OnwardRoad, mode: Mode) -> bool {
        let is_path = choice.look.is_byway
            && !self.network.road_tags(choice.road.road()).is("highway", &["service"]);
        let is_barred = choice.is_restricted && (choice.access != Access::Destination || is_path);
        let is_for_walkers = choice.look.mode == Mode::PushingBike && mode == Mode::Cycling;
        !(choice.look.is_ring || is_barred || is_for_walkers)
    }

    fn is_barred_soon(&self, stub: OnwardRoad, mode: Mode) -> bool {
        let onward =
            |stub: OnwardRoad| self.onward(stub.state).filter(|&it| self.leads_away(it, mode));
        self.ends_within_sight(stub, |stub| stub.road, onward)
    }

    fn is_barred_soon_for_cars(&self, stub: DirectedRoad) -> bool {
        let onward = |stub| self.onward_for_cars(stub).filter(|&next| !self.look(next).is_ring);
        self.ends_within_sight(stub, |stub| stub, onward)
    }

    /// Whether a road goes on within sight of the ring, but not by any way `onward`: it meets a
    /// gate, a bollard, a private road or a one-way street, or it only leads back to the ring.
    fn ends_within_sight<S: Copy, I: Iterator<Item = S>>(
        &self,
        mut stub: S,
        road: impl Fn(S) -> DirectedRoad,
        onward: impl Fn(S) -> I,
    ) -> bool {
        let mut metres = 0.0;
        for _ in 0..MOST_STUB_ROADS {
            metres += self.network.road(road(stub).road()).length_cm as f32 / 100.0;
            let mut onward = onward(stub);
            match (onward.next(), onward.next()) {
                _ if metres > STUB_M => return false,
                (Some(only), None) => stub = only,
                (Some(_), Some(_)) => return false,
                (None, _) => {
                    let end = self.network.head(road(stub));
                    let has_barrier = self.network.junction_tags(end).get("barrier").is_some();
                    return has_barrier || self.network.exits[end].len() > 1;
                }
            }
        }
        false
    }

    /// Whether going on from `start` leads clockwise round its ring. The ring is asked, and not
    /// the map's driving side: a map may span a border, and walkers go either way.
    fn is_clockwise(&self, start: DirectedRoad) -> bool {
        self.cache.clockwise.get_or_compute(start.0, || (self.ring_area(start) > 0.0).into()) != 0
    }

    /// Twice the area within the ring, positive if it runs clockwise.
    fn ring_area(&self, start: DirectedRoad) -> f32 {
        let onward = |&road: &DirectedRoad| {
            let exits = self.network.exits[self.network.head(road)].iter().copied();
            let ring = exits.filter(|&next| next != road.reversed() && self.look(next).is_ring);
            let next = ring.min_by_key(|next| next.is_backward() != road.is_backward());
            next.filter(|&next| next != start)
        };
        let compass = Compass::at(self.network.point(self.network.tail(start)));
        let roads = successors(Some(start), onward).take(MOST_RING_ROADS);
        let (mut last, mut area) = ([0.0; 2], 0.0);
        for point in roads.flat_map(|road| self.network.points_along(road).skip(1)) {
            let next = compass.offset(point);
            (last, area) = (next, area + last[1] * next[0] - last[0] * next[1]);
        }
        area
    }
}
