//! The rules of the road for cars, bikes and walkers, compiled into a graph of turns.
//!
//! `car`, `bike` and `foot` judge a way by its tags, `node` a junction, and `restrictions` the
//! relations. [`TurnGraph`] is their verdict on a whole network.
//!
//! Internal to `route`: the supported library is `route-router`.

mod access;
mod automaton;
mod bike;
mod car;
mod components;
mod foot;
mod node;
mod oneway;
mod restrictions;
mod rules;
mod traits;
mod turn_graph;
mod turns;
pub mod units;
mod way;

pub use access::{Ban, BanKind, Level};
pub use automaton::Automaton;
pub use components::Reach;
pub use node::node_rule;
pub use oneway::is_roundabout;
pub use restrictions::{RestrictionCounts, Restrictions};
pub use rules::Rules;
pub use traits::{Traits, Vehicle};
pub use turn_graph::{State, TurnGraph};
pub use turns::Turn;
pub use way::{Passage, restricting_tag, way_rule};

/// A way of travelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// A private car.
    #[default]
    Car,
    /// A bicycle, ridden or pushed.
    Bike,
    /// On foot.
    Foot,
}

impl Profile {
    /// Every profile.
    pub const ALL: &[Self] = &[Self::Car, Self::Bike, Self::Foot];

    /// `car`, `bike` or `foot`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Car => "car",
            Self::Bike => "bike",
            Self::Foot => "foot",
        }
    }

    /// The transport modes that the profile belongs to, the most specific first.
    fn modes(self) -> &'static [&'static str] {
        match self {
            Self::Car => &["motorcar", "motor_vehicle", "vehicle"],
            Self::Bike => &["bicycle", "vehicle"],
            Self::Foot => &["foot"],
        }
    }
}

impl std::fmt::Display for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
