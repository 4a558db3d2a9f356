//! `nearest`, `loads` and `check`.
