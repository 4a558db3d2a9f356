//! Typical and learnt travel times.
