//! What a router is asked to do.

mod area;
mod extras;
mod given;
mod options;
mod settings;
mod sources;
mod speeds;
mod traffic;
mod what_if;

pub use area::Area;
pub use extras::Extras;
pub use given::{Fault, Given};
pub use options::{Algorithm, Optimize, Options, SnapTo};
pub use route_language::{Language, Units};
pub use settings::{Group, Request, SETTINGS, Setting, Takes};
pub use sources::{PROFILE_ALIASES, Sources};
pub use speeds::{Direction, Speed};
pub use traffic::{LearntSpeeds, Traffic};
pub use what_if::{Avoid, WhatIf};
