//! `route_router._core`: the library, in terms that need no Python object for each row.
//!
//! Numbers come and go as NumPy arrays; all else is JSON. The package in
//! `python/` makes of this what users see.
#![cfg(feature = "extension")]

mod answers;
mod document;
mod errors;
mod map;
mod places;
mod plan;
mod reader;
mod router;
mod settings;
mod traces;
mod work;

#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answers::{Route, statuses},
        document::{Document, format_for, replace},
        map::{Map, profile_toml},
        places::{Places, id_column, join_addresses, place_columns, trace_columns, trip_columns},
        reader::Reader,
        router::Router,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `route` command, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| route_cli::run(words))
    }
}
