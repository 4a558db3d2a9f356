//! Speeds by road and time of the week, and the roads that drivers choose, from matched traces.
//!
//! A trace is cut into *drives*, a drive's time is shared out among its roads, and the sums for
//! each road are drawn towards those of similar roads and hours. Memory follows the roads that
//! were driven, not the traces.

mod choices;
mod drive;
mod estimate;
mod learner;
mod parking;
mod report;
mod tally;

pub use drive::{Observed, Observer};
pub use learner::Learner;
pub use report::{HeldOut, LearningReport};
