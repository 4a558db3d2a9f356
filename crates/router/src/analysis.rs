//! Isochrones, the load on each way, and a map's faults.

mod check;
mod isochrone;
mod loads;
mod pages;

pub use check::{Fault, FaultKind, Faults};
pub use isochrone::{Isochrone, IsochroneOptions, IsochroneUnit, Isochrones};
pub use loads::{Load, Loads};
