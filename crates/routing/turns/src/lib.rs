//! A profile's verdicts on a network, compiled into an edge-based graph: a node for each directed
//! road, here called a state, and an arc for each legal turn (Winter 2002).
//!
//! [`TurnGraph`] holds the usual verdicts, and [`Evaluator`] revises them for another vehicle or a
//! time.
//!
//! Internal to `route`: the supported library is `route-router`.

mod automaton;
mod compile;
mod components;
mod countries;
mod evaluator;
mod manoeuvres;
mod restrictions;
mod roads;
mod surroundings;
mod traits;
mod turn_graph;
mod turns;
mod verdicts;

pub use automaton::Automaton;
pub use components::Components;
pub use evaluator::{Caution, Evaluator, Graphs, Subject};
pub use manoeuvres::RestrictionError;
pub use restrictions::{RestrictionCounts, Restrictions};
pub use roads::State;
pub use traits::Traits;
pub use turn_graph::TurnGraph;
pub use turns::Turn;
pub use verdicts::Verdicts;
