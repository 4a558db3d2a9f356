//! Places by name.
