//! Turn-by-turn directions for a leg of a route.
//!
//! `turn` and `roundabout` find a manoeuvre at each junction that needs one, `byways` and
//! `collapse` join those that are made as one, `footing` adds steps, lifts and paths, `assemble`
//! fills in the steps, and `sentence` words them in a language. `passage` lists every junction, announced or not.
//!
//! Internal to `route`: the supported library is `route-router`.

mod assemble;
mod banner;
mod beside;
mod byways;
mod cache;
mod collapse;
mod compass;
mod footing;
mod guide;
mod lanes;
mod language;
mod look;
mod passage;
mod road_name;
mod roads;
mod roundabout;
mod sentence;
mod sight;
mod signed;
mod signs;
mod step;
mod turn;
mod vocabulary;
mod voice;

pub use banner::Banner;
use guide::{Guide, Manoeuvre};
pub use lanes::Lane;
pub use language::{Language, Units, Words};
pub use passage::{Arm, Classes, Passage, passages};
use route_engine::{Engine, Leg};
use route_graph::DirectedRoad;
pub use step::{Intersection, Step};
use turn::TurnClassifier;
pub use vocabulary::{Mode, Modifier, StepKind};
pub use voice::{Prompt, prompts};

/// Whether directions say to push a bike along a road.
pub fn is_pushed(engine: &Engine, road: DirectedRoad) -> bool {
    roads::Roads::new(engine).look(road).mode == Mode::PushingBike
}

/// The directions in English, with local names.
pub fn steps(leg: &Leg) -> Vec<Step<'_>> {
    steps_in(leg, Language::default())
}

/// The directions, from a departure to an arrival. A language changes only their words and names.
pub fn steps_in(leg: &Leg, language: Language) -> Vec<Step<'_>> {
    let guide = Guide::new(leg);
    let mut classifier = TurnClassifier::new(&guide);
    let mut manoeuvres = Vec::with_capacity(guide.end() / 3);
    manoeuvres.push(Manoeuvre::new(0, StepKind::Depart, Modifier::Straight));
    let mut at = 0;
    while at < guide.end() {
        let found = if guide.looks[at].is_ring {
            Some(guide.round_ring(at))
        } else {
            classifier.manoeuvre(at)
        };
        at = found.map_or(at, |found| found.onto) + 1;
        manoeuvres.extend(found.filter(|found| found.kind != StepKind::Depart));
    }
    if !guide.is_driven() {
        guide.join_byways(&mut manoeuvres);
    }
    guide.collapse(&mut manoeuvres);
    if !guide.is_driven() {
        guide.add_footing(&mut manoeuvres);
    }
    guide.assemble(&manoeuvres, language)
}
