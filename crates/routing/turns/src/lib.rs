//! A profile's verdicts on a network, compiled into a graph of turns.
//!
//! [`TurnGraph`] holds the usual verdicts, and [`Judge`] revises them for another vehicle or a time.
//!
//! Internal to `route`: the supported library is `route-router`.

mod automaton;
mod compile;
mod components;
mod countries;
mod judge;
mod manoeuvres;
mod restrictions;
mod roads;
mod surroundings;
mod traits;
mod turn_graph;
mod turns;

pub use automaton::Automaton;
pub use components::Reach;
pub use judge::{Caution, Ground, Judge, Subject};
pub use manoeuvres::Fault;
pub use restrictions::{RestrictionCounts, Restrictions};
pub use roads::State;
pub use traits::Traits;
pub use turn_graph::TurnGraph;
pub use turns::Turn;
