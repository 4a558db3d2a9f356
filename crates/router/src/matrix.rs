//! Many sources to many destinations.

use std::sync::Arc;

use route_engine::{Engine, Totals};
use route_graph::{Cancel, ErrorKind, Waypoint};

/// A set of destinations. Its rows may be computed on many threads at once.
///
/// Each cell equals the single route between its two places. Call
/// [`Router::prepare`](crate::Router::prepare) first if there will be many rows.
pub struct Matrix {
    /// `None` if making it was cancelled.
    inner: Option<route_engine::Matrix>,
    columns: usize,
}

impl Matrix {
    pub(crate) fn new(engine: &Arc<Engine>, destinations: &[Waypoint]) -> Self {
        let inner = Cancel::catch(|| route_engine::Matrix::new(engine.clone(), destinations));
        Self { inner: inner.ok(), columns: destinations.len() }
    }

    /// The figures from `source` to each destination, in their order.
    pub fn row(&self, source: impl Into<Waypoint>) -> Vec<Result<Totals, ErrorKind>> {
        let row = self.inner.as_ref().and_then(|matrix| Cancel::catch(|| matrix.row(source)).ok());
        row.unwrap_or_else(|| vec![Err(ErrorKind::Cancelled); self.columns])
    }
}
