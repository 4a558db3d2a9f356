//! GPS traces matched onto roads.
//!
//! Internal to `route`: the supported library is `route-router`.
