//! Counts the exits of roundabouts, whether mapped as a ring or as one node.

use std::iter::successors;

use route_graph::DirectedRoad;
use route_profile::{Level, Profile};

use super::compass::{Compass, wrapped};
use super::guide::{Choice, Guide, Manoeuvre};
use super::road::Class;
use super::{Mode, Modifier, StepKind};

/// Ends the walk round a ring that is mapped so that it never comes back to its start.
const MOST_RING_ROADS: usize = 200;

impl Guide<'_> {
    /// The passage through a roundabout that starts at this junction, or at the leg's start.
    #[inline]
    pub fn roundabout(&self, at: usize) -> Option<Manoeuvre> {
        if self.looks[at].is_ring {
            return Some(self.round_ring(at));
        }
        if at == 0 || self.profile == Profile::Foot {
            return None;
        }
        self.choices(at).next()?;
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

    fn round_ring(&self, at: usize) -> Manoeuvre {
        let off = (at..self.end()).find(|&stretch| !self.looks[stretch].is_ring);
        let exit = off.map(|off| {
            let clockwise = self.is_clockwise(self.road(at));
            (at + 1..=off).map(|junction| self.exits_before(junction, clockwise)).sum::<u32>() + 1
        });
        let (kind, at, from, to) = match off {
            Some(off) if at == 0 => (StepKind::ExitRoundabout, off, off, off),
            None if at == 0 => {
                let whole = Manoeuvre::new(0, StepKind::Depart, Modifier::Straight);
                return Manoeuvre { onto: self.end() - 1, ..whole };
            }
            // A walker can go round either way, and needs to know which.
            Some(off) if self.profile != Profile::Foot => (StepKind::Roundabout, at, at, off),
            _ => (StepKind::Roundabout, at, at, at),
        };
        let modifier = match Modifier::of(self.angle(from, to)) {
            _ if self.profile == Profile::Foot && kind == StepKind::Roundabout => {
                if self.is_clockwise(self.road(at)) { Modifier::Left } else { Modifier::Right }
            }
            modifier => modifier,
        };
        Manoeuvre { at, onto: off.unwrap_or(self.end() - 1), kind, modifier, exit }
    }

    /// Whether traffic goes clockwise round a junction, if that is a mini-roundabout.
    fn mini_roundabout(&self, at: usize) -> Option<bool> {
        let tags = self.network.junction_tags(self.network.tail(self.road(at)));
        tags.is("highway", &["mini_roundabout"]).then(|| match tags.get("direction") {
            Some("clockwise") => true,
            Some("anticlockwise" | "counterclockwise") => false,
            _ => self.graph.drives_on_left(),
        })
    }

    /// The exits at a junction that come before the road that the route takes, sweeping from the
    /// outside of the ring. Roads onto the central island come after the ring itself.
    fn exits_before(&self, at: usize, clockwise: bool) -> u32 {
        let mut exits = self.choices(at).filter(|&choice| self.is_exit(at, choice)).peekable();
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
        exits.filter(|exit| sweep(exit.road) < taken).count() as u32
    }

    fn is_exit(&self, at: usize, choice: Choice) -> bool {
        let is_barred = choice.is_restricted
            && (choice.level != Level::Destination || choice.look.class == Class::Path);
        let is_for_walkers =
            choice.look.mode == Mode::PushingBike && self.looks[at - 1].mode == Mode::Cycling;
        !choice.look.is_ring && !is_barred && !is_for_walkers
    }

    /// Whether going on from `start` leads clockwise round its ring. The ring is asked, and not
    /// the map's driving side: a map may span a border, and walkers go either way.
    fn is_clockwise(&self, start: DirectedRoad) -> bool {
        let onward = |&road: &DirectedRoad| {
            let exits = self.network.exits[self.network.head(road)].iter().copied();
            let ring = exits.filter(|&next| next != road.reversed() && self.look(next).is_ring);
            let next = ring.min_by_key(|next| next.is_backward() != road.is_backward());
            next.filter(|&next| next != start)
        };
        let compass = Compass::at(self.network.node(self.network.tail(start)).point);
        let roads = successors(Some(start), onward).take(MOST_RING_ROADS);
        let (mut last, mut area) = ([0.0; 2], 0.0);
        for node in roads.flat_map(|road| self.network.nodes_along(road).skip(1)) {
            let next = compass.offset(node.point);
            (last, area) = (next, area + last[1] * next[0] - last[0] * next[1]);
        }
        area > 0.0
    }
}
