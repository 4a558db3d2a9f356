//! Other routes that a local would accept.
