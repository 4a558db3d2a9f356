//! Places, errors and cancellation: the values that every part of `route` shares.
//!
//! Internal to `route`: the supported library is `route-router`.

pub mod digits;
mod error;
mod place;
mod waypoint;
pub mod words;
mod work;

pub use error::{Error, ErrorKind};
pub use place::LatLon;
pub use waypoint::{Approach, Waypoint};
pub use words::ATTRIBUTION;
pub use work::{Cancel, Progress, Threads};
