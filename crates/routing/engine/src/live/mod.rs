//! Live traffic: speeds and closures that hold now, on top of typical traffic.
//!
//! `file` holds the rows, `patches` lays them on a network's roads, and `view` says which of them
//! hold for an engine. A row with an `until` is like a timed rule, and is open at its best. A speed
//! without one fades in a few steps, which are like the levels of traffic.

mod file;
mod patches;
mod view;

pub use file::LiveTraffic;
pub use patches::{ClosedPart, Patches};
pub(crate) use view::{Fade, Live, View};
