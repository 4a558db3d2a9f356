//! The edge of the library, and the progress of long calls.

use std::sync::Arc;

use route_graph::{Cancel, Error};

use crate::map::Map;

impl Map {
    /// Runs a public call. Within the library, a cancellation and damage in a prepared file unwind the
    /// stack, so that no inner loop has to pass them up. Here they become errors.
    pub(crate) fn boundary<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        Cancel::catch(work)?
    }
}

type Report = dyn Fn(&str, u64, u64) + Send + Sync;

/// The caller's function for progress. By default it does nothing.
#[derive(Clone)]
pub(crate) struct Reporter(pub Arc<Report>);

impl Default for Reporter {
    fn default() -> Self {
        Self(Arc::new(|_, _, _| {}))
    }
}
