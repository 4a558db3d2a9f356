//! Options in pairs.
