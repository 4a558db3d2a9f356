//! What is under a walker's feet: steps, lifts, and the change from a street to a path.
//!
//! None of these need be at a junction with a choice, so they are added once the turns are known.

use crate::guide::{Guide, Manoeuvre};
use crate::road_name::{label, noun};
use crate::vocabulary::StepKind::*;
use crate::vocabulary::{Mode, Modifier};

/// What comes this near to a manoeuvre is told with it.
const WITH_M: f32 = 10.0;
/// Flights with no more than this between them are one.
const LANDING_M: f32 = 30.0;
/// Other ground is told if it lasts this far. A mountain path is told however short it is.
const GROUND_M: f32 = 100.0;
/// Paths and tracks take turns all the time, so a change between those must last this far.
const SIMILAR_GROUND_M: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ground {
    /// Also a pavement, and anything else that is laid out like one.
    Street,
    Track,
    Path,
    Mountain,
}

impl Ground {
    /// As the message `along` knows it.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Street => None,
            Self::Track => Some("track"),
            Self::Path => Some("path"),
            Self::Mountain => Some("mountain"),
        }
    }
}

/// Steps or an escalator, as a sentence tells them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stairs {
    pub noun: &'static str,
    /// `up`, `down` or `unknown`.
    pub slope: &'static str,
    /// Whether the step leads onto them, and not onto the way before or beyond.
    pub are_its_road: bool,
}

impl<'a> Guide<'a> {
    pub fn add_footing(&self, manoeuvres: &mut Vec<Manoeuvre>) {
        let mut flight_end = None;
        for at in 0..self.end() {
            if self.leaves_lift(at) {
                self.place(manoeuvres, at, at).lift = Some(at);
            }
            if self.looks[at].is_stairs && (at == 0 || !self.looks[at - 1].is_stairs) {
                let end = (at..self.end()).find(|&end| !self.looks[end].is_stairs);
                let told = manoeuvres[manoeuvres.partition_point(|it| it.at <= at) - 1];
                let goes_on = |last: usize| told.at < last && self.metres(last, at) <= LANDING_M;
                if !flight_end.is_some_and(goes_on) {
                    self.place(manoeuvres, at, end.unwrap_or(at)).stairs.get_or_insert(at);
                }
                flight_end = end;
            }
        }
        self.add_grounds(manoeuvres);
    }

    /// The manoeuvre that tells of something at a junction: one that is near, or else a new one,
    /// which leads onto the stretch `beyond` unless another comes first.
    fn place<'m>(
        &self,
        all: &'m mut Vec<Manoeuvre>,
        at: usize,
        beyond: usize,
    ) -> &'m mut Manoeuvre {
        let index = all.partition_point(|it| it.at <= at) - 1;
        let next = all.get(index + 1).map_or(self.end(), |next| next.at);
        if at <= all[index].onto || self.metres(all[index].at, at) <= WITH_M {
            return &mut all[index];
        }
        if self.metres(at, next) < crate::collapse::SHORTEST_STEP_M {
            // It is told before the turn that follows it, which then starts here.
            let Some(following) = all.get_mut(index + 1).filter(|it| it.exit.is_none()) else {
                return &mut all[index];
            };
            following.at = at;
            return &mut all[index + 1];
        }
        let onto = if beyond < next && self.metres(beyond, next) > WITH_M { beyond } else { at };
        all.insert(
            index + 1,
            Manoeuvre { onto, ..Manoeuvre::new(at, Notification, Modifier::Straight) },
        );
        &mut all[index + 1]
    }

    fn is_lift(&self, stretch: usize) -> bool {
        self.network.road_tags(self.road(stretch).road()).is("highway", &["elevator"])
    }

    /// A lift is mapped as a node or as a way. A route may pass the node and stay on its level.
    fn leaves_lift(&self, at: usize) -> bool {
        let is_node = || {
            let tags = self.network.junction_tags(self.network.tail(self.road(at)));
            let [before, after] = [at - 1, at].map(|stretch| self.level(stretch));
            tags.is("highway", &["elevator"]) && (before.is_none() || before != after)
        };
        at > 0 && !self.is_lift(at) && (self.is_lift(at - 1) || is_node())
    }

    /// The storey that a stretch is on, if it has just one.
    pub fn level(&self, stretch: usize) -> Option<&'a str> {
        let level = label(self.network.road_tags(self.road(stretch).road()), "level");
        level.map(str::trim).filter(|level| level.parse::<f32>().is_ok_and(f32::is_finite))
    }

    pub fn stairs(&self, stretch: usize, onto: usize) -> Stairs {
        let road = self.road(stretch);
        let tags = self.network.road_tags(road.road());
        let rises = tags.get("incline").and_then(|incline| match incline.trim().as_bytes() {
            b"up" | [b'+' | b'1'..=b'9', ..] => Some(true),
            b"down" | [b'-', ..] => Some(false),
            _ => None,
        });
        Stairs {
            noun: noun(tags).unwrap_or("steps"),
            slope: rises
                .map_or("unknown", |rises| if rises != road.is_backward() { "up" } else { "down" }),
            are_its_road: self.looks[onto].is_stairs,
        }
    }

    /// A cyclist is told only of a mountain path, since the rest is what a cycle route is made of.
    pub fn ground(&self, stretch: usize) -> Ground {
        let (road, look) = (self.road(stretch), self.looks[stretch]);
        if !look.is_byway {
            return Ground::Street;
        }
        let (way, tags) = (self.network.way_of(road.road()), self.network.road_tags(road.road()));
        let is_named = self.title(road).name.is_some();
        let is_beside_street = is_named && self.labels(road) != way.labels;
        match noun(tags) {
            Some("mountain") => Ground::Mountain,
            _ if look.mode != Mode::Walking || is_beside_street => Ground::Street,
            Some("track") => Ground::Track,
            // A footway with a name is an alley.
            Some("path") if !(is_named && tags.is("highway", &["footway"])) => Ground::Path,
            _ => Ground::Street,
        }
    }

    /// Adds a manoeuvre wherever the way runs on from a street, or from gentler ground, in silence.
    fn add_grounds(&self, manoeuvres: &mut Vec<Manoeuvre>) {
        let mut index = 0;
        while let Some(&last) = manoeuvres.get(index) {
            index += 1;
            let next = manoeuvres.get(index).map_or(self.end(), |next| next.at);
            let (mut told, mut at) = (self.ground(last.onto), last.onto);
            while at < next {
                let ground = self.ground(at);
                let is_other =
                    |&end: &usize| !self.looks[end].is_stairs && self.ground(end) != ground;
                let end = (at + 1..next).find(is_other).unwrap_or(next);
                let least_m = match (told, ground) {
                    (_, Ground::Mountain) => WITH_M,
                    (Ground::Street, _) | (_, Ground::Street) => GROUND_M,
                    _ => SIMILAR_GROUND_M,
                };
                if ground != told && self.metres(at, end) >= least_m {
                    told = ground;
                    // A street is told by its name, if it has one.
                    if ground != Ground::Street && self.metres(last.at, at) <= WITH_M {
                        manoeuvres[index - 1].onto = at;
                    } else if ground != Ground::Street {
                        manoeuvres.insert(index, Manoeuvre::new(at, NewName, Modifier::Straight));
                        break;
                    }
                }
                at = end;
            }
        }
    }
}
