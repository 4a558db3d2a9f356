//! Turn-by-turn directions.
//!
//! `turn` and `roundabout` find a manoeuvre at each junction that needs one, `collapse` joins
//! those that are made as one, `assemble` fills in the steps, and `sentence` words them.
//!
//! Internal to `route`: the supported library is `route-router`.

mod assemble;
mod collapse;
mod compass;
mod guide;
mod memory;
mod road;
mod roundabout;
mod sentence;
mod step;
mod turn;

use guide::{Guide, Manoeuvre};
pub use step::{Intersection, Mode, Modifier, Step, StepKind};
use turn::Judge;

use route_engine::Leg;

/// The directions, from a departure to an arrival.
pub fn steps(leg: &Leg) -> Vec<Step<'_>> {
    let guide = Guide::new(leg);
    let mut judge = Judge::new(&guide);
    let mut manoeuvres = vec![Manoeuvre::new(0, StepKind::Depart, Modifier::Straight)];
    let mut at = 0;
    while at < guide.end() {
        let found =
            if guide.looks[at].is_ring { Some(guide.round_ring(at)) } else { judge.manoeuvre(at) };
        at = found.map_or(at, |found| found.onto) + 1;
        manoeuvres.extend(found.filter(|found| found.kind != StepKind::Depart));
    }
    guide.collapse(&mut manoeuvres);
    guide.assemble(&manoeuvres)
}
