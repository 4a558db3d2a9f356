//! Profiles as data, and the rules of the road, compiled into a graph of turns.
//!
//! A profile is a TOML file, read into [`Rules`]. `way` and `node` are the one evaluator of all
//! profiles, and `restrictions` reads the relations. [`TurnGraph`] is their verdict on a network.
//!
//! Internal to `route`: the supported library is `route-router`.

mod access;
mod automaton;
mod built_in;
mod components;
mod definition;
mod node;
mod oneway;
mod pattern;
mod restrictions;
mod rules;
mod source;
mod spelling;
mod surface;
mod tag_list;
mod traits;
mod turn_graph;
mod turns;
pub mod units;
mod verdict;
mod way;

pub use automaton::Automaton;
pub use built_in::Profile;
pub use components::Reach;
pub use definition::Travel;
pub use node::node_rule;
pub use oneway::is_roundabout;
pub use restrictions::{RestrictionCounts, Restrictions};
pub use rules::{EVALUATOR_DIGEST, Rules};
pub use source::{MAX_PROFILE_BYTES, ProfileError};
pub use traits::{Traits, Vehicle};
pub use turn_graph::{State, TurnGraph};
pub use turns::Turn;
pub use verdict::{Ban, BanKind, Level, Passage};
pub use way::{restricting_tag, way_rule};
