//! Offline search for streets, addresses and named places.
//!
//! Internal to `route`: the supported library is `route-router`.
