//! Many sources to many destinations.

use std::sync::Arc;

use route_engine::{Engine, Stop, Totals};
use route_graph::{Cancel, Error, ErrorKind, Waypoint};

/// A set of destinations. Its rows may be computed on many threads at once.
///
/// Each cell equals the single route between its two places. Call
/// [`Router::prepare`](crate::Router::prepare) first if there will be many rows.
pub struct Matrix {
    inner: Result<route_engine::Matrix, Error>,
    columns: usize,
    engine: Arc<Engine>,
}

impl Matrix {
    pub(crate) fn new(engine: &Arc<Engine>, destinations: &[Waypoint]) -> Self {
        let inner = Cancel::catch(|| route_engine::Matrix::new(engine.clone(), destinations));
        Self { inner, columns: destinations.len(), engine: engine.clone() }
    }

    /// The figures from `source` to each destination, in their order.
    pub fn row(&self, source: impl Into<Waypoint>) -> Vec<Result<Totals, ErrorKind>> {
        let row =
            self.inner.as_ref().ok().and_then(|matrix| Cancel::catch(|| matrix.row(source)).ok());
        row.unwrap_or_else(|| vec![Err(ErrorKind::Cancelled); self.columns])
    }

    /// The nearest point on a usable road of each destination, if it has one.
    pub fn destinations(&self) -> Result<Vec<Option<Stop>>, Error> {
        let snaps = self.inner()?.snaps().iter();
        Cancel::catch(|| snaps.map(|snap| Some(self.engine.stop(snap.as_ref()?))).collect())
    }

    /// Puts a row's seconds and metres into two arrays, with NaN where there is no route. It gives
    /// the source's nearest point on a usable road, if it has one.
    ///
    /// # Panics
    /// If an array has not one item for each destination.
    pub fn fill_row(
        &self,
        source: impl Into<Waypoint>,
        durations_s: &mut [f64],
        distances_m: &mut [f64],
    ) -> Result<Option<Stop>, Error> {
        let (matrix, source) = (self.inner()?, source.into());
        Cancel::catch(|| {
            self.engine.checkpoint();
            let snap = self.engine.snap(source);
            matrix.row_from(source, snap.as_ref()).write_to(durations_s, distances_m);
            snap.map(|snap| self.engine.stop(&snap))
        })
    }

    fn inner(&self) -> Result<&route_engine::Matrix, Error> {
        self.engine.check_departure()?;
        self.inner.as_ref().map_err(Error::clone)
    }
}
