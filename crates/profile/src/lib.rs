//! Profiles as data, and the rules of the road, compiled into a graph of turns.
//!
//! A profile is a TOML file, read into [`Rules`]. `way` and `node` are the one evaluator of all
//! profiles, and `restrictions` reads the relations. [`TurnGraph`] is their verdict on a network,
//! and [`Judge`] revises it for another vehicle or for a time.
//!
//! Internal to `route`: the supported library is `route-router`.

mod access;
mod audit;
mod automaton;
mod built_in;
mod compile;
mod components;
mod conditions;
mod countries;
mod definition;
mod grammar;
mod hills;
mod judge;
mod manoeuvres;
mod node;
mod oneway;
mod outcomes;
mod pattern;
mod ranked;
mod readable;
mod restrictions;
mod roads;
mod rules;
mod source;
mod spelling;
mod surface;
mod surroundings;
mod survey;
mod tag_list;
mod traits;
mod turn_graph;
mod turns;
pub mod units;
mod vehicle;
mod verdict;
mod way;

pub use audit::{Conditional, unreadable_tags};
pub use automaton::Automaton;
pub use built_in::Profile;
pub use components::Reach;
pub use conditions::MAX_TIMES;
pub use definition::Travel;
pub use hills::{Effort, Hills, Slope, gradient};
pub use judge::{Caution, Ground, Judge, Subject};
pub use manoeuvres::Fault;
pub use node::node_rule;
pub use oneway::is_roundabout;
pub use outcomes::When;
pub use restrictions::{RestrictionCounts, Restrictions};
pub use roads::State;
pub use rules::{EVALUATOR_DIGEST, Rules};
pub use source::{MAX_PROFILE_BYTES, ProfileError};
pub use tag_list::Tag;
pub use traits::Traits;
pub use turn_graph::TurnGraph;
pub use turns::Turn;
pub use vehicle::Vehicle;
pub use verdict::{Ban, BanKind, Level, Passage};
pub use way::{boarding_wait_s, restricting_tag, way_rule};
