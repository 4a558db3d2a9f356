//! How a route meets its places.
