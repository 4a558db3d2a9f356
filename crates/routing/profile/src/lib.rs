//! Profiles as data, and the one evaluator that reads them.
//!
//! A profile is a TOML file, read into [`Rules`]. [`way`] and [`node`] give its verdict on a set of
//! tags, for a vehicle, a country and a moment.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

mod access;
mod audit;
mod built_in;
mod conditions;
mod daytime;
pub mod definition;
mod grammar;
pub mod hills;
mod meaning;
pub mod node;
pub mod oneway;
pub mod outcomes;
mod own;
mod pattern;
mod readable;
mod rules;
pub mod sides;
mod signed;
mod source;
pub mod speed_limit;
mod spelling;
pub mod surface;
pub mod survey;
pub mod tag_list;
pub mod units;
pub mod vehicle;
pub mod verdict;
pub mod way;
pub mod world;

pub use audit::{Conditional, unreadable_tags};
pub use built_in::Profile;
pub use daytime::Downtime;
pub use definition::Travel;
pub use hills::{Effort, Hills, Slope, gradient};
pub use oneway::is_roundabout;
pub use outcomes::When;
pub use own::OwnProfile;
pub use rules::{EVALUATOR_DIGEST, Rules};
pub use source::{MAX_PROFILE_BYTES, ProfileError};
pub use tag_list::Tag;
pub use vehicle::Vehicle;
pub use verdict::{Access, Ban, BanKind, Traversal};
pub use way::{boarding_wait_s, way_rule};
pub use world::Doubt;
