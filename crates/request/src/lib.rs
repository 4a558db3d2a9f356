//! What a router is asked to do.
//!
//! Internal to `route`: the supported library is `route-router`.

mod area;
mod extras;
mod options;
mod speeds;
mod traffic;
mod what_if;

pub use area::Area;
pub use extras::Extras;
pub use options::{Algorithm, Optimize, Options, SnapTo};
pub use speeds::{Direction, Speed};
pub use traffic::Traffic;
pub use what_if::{Avoid, WhatIf};
