//! The best order of stops, and alternative routes.
//!
//! Internal to `route`: the supported library is `route-router`.
