//! Countries, time zones and conditions of time, offline.
//!
//! Internal to `route`: the supported library is `route-router`.

mod zone;

pub use zone::zone_at;
