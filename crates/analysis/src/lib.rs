//! Isochrones, and other questions about many places or a whole map.
//!
//! Internal to `route`: the supported library is `route-router`.
#![allow(missing_docs, reason = "only what `route-router` exports needs a manual")]

pub mod info;
pub mod isochrone;
