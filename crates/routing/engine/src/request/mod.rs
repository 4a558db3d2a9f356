//! What a router is asked to do.

pub mod area;
mod options;
mod traffic;
mod what_if;

pub use crate::live::LiveTraffic;
pub use area::Area;
pub use options::{Algorithm, Optimize, Options, Schedule, SnapTo};
pub use route_input::speeds::{Direction, Speed};
pub use route_input::time::Time;
pub use traffic::{LearntSpeeds, Traffic};
pub use what_if::{Avoid, WhatIf};
