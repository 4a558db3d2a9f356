//! The order of stops, a fleet's plan, and alternative routes.
//!
//! Internal to `route`: the supported library is `route-router`.

mod alternatives;
mod ends;
pub mod fleet;
mod loops;
mod order;
mod table;
mod trip;

pub use alternatives::{Choice, MAX_ALTERNATIVES, choices};
pub use ends::{TripEnd, TripOptions, is_fixed_end};
pub use loops::{Loop, LoopLength, LoopOptions, Shortfall, loops};
pub use trip::{MAX_STOPS, Trip, trip};
