//! The order of stops, and alternative routes.
