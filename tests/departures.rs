//! Searches whose weights depend on the time.
