//! The vehicle routing problem: which vehicle serves which order, and when.
//!
//! A plan serves the greatest sum of priorities, then the most orders, and then costs the least.
//! It is found by ruin and recreate under simulated annealing, as in Christiaens and Vanden Berghe,
//! *Slack Induction by String Removals for Vehicle Routing Problems* (2020).
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

mod anneal;
mod insertion;
mod model;
mod obstacle;
mod parts;
mod problem;
mod ruin;
mod schedule;
mod search;
mod solution;
#[cfg(test)]
mod tests;
mod tour;
mod travel;
mod windows;

pub use obstacle::Obstacle;
pub use problem::{Break, Costs, Limits, Order, Problem, Stay, Task, Vehicle};
pub use schedule::{Step, StepKind};
pub use search::{Budget, Effort, solve};
pub use travel::{Leg, NO_ROUTE, Travel};
pub use windows::{HOUR, NEVER, SECOND, Time, Windows};
