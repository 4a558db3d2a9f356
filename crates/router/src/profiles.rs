//! The built-in profiles, and users' own.

pub use route_profile::{Profile, Rules};
