//! Isochrones, coverage, the load on each way, and a map's faults.

mod check;
mod coverage;
mod isochrone;
mod loads;
mod pages;

pub use check::Faults;
pub use coverage::Coverage;
pub use isochrone::{Isochrone, Isochrones};
pub use loads::Loads;
