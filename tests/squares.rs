//! Routes across squares.
