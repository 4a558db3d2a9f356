//! Many sources to many destinations, a row at a time.

use route_analysis::table;
use route_engine::{Stop, Totals};
use route_graph::{Error, ErrorKind, Waypoint};

use crate::{Notice, Places, Router};

/// A set of destinations. Its rows may be computed on many threads at once.
///
/// Each cell equals the single route between its two places. With a time, one whose trip meets a
/// change of traffic or of a rule may differ from it by 1%.
pub struct Matrix {
    router: Router,
    inner: Result<route_engine::Matrix, Error>,
    destinations: Vec<Waypoint>,
}

impl Router {
    /// Snaps `destinations`, ready to give the figures from any source to all of them.
    pub fn matrix(&self, destinations: &[impl Into<Waypoint> + Copy]) -> Matrix {
        let waypoints: Vec<_> = destinations.iter().map(|&place| place.into()).collect();
        let inner = self.call(|| Ok(route_engine::Matrix::new(self.engine.clone(), &waypoints)));
        Matrix { router: self.clone(), inner, destinations: waypoints }
    }
}

impl Matrix {
    /// Gets ready for about this many rows. Before the first row, it picks the quickest method.
    pub fn prepare(&self, rows: usize) -> Result<(), Error> {
        self.router.call(|| self.inner().map(|matrix| matrix.expect(rows)))
    }

    /// The figures from `source` to each destination, in their order.
    ///
    /// If the call is cancelled or meets a damaged file, every cell has that kind of error.
    pub fn row(&self, source: impl Into<Waypoint>) -> Vec<Result<Totals, ErrorKind>> {
        let row = self.router.call(|| Ok(self.inner()?.row(source)));
        row.unwrap_or_else(|error| vec![Err(error.kind()); self.destinations.len()])
    }

    /// The nearest point on a usable road of each destination, if it has one.
    pub fn destinations(&self) -> Result<Vec<Option<Stop>>, Error> {
        let (snaps, engine) = (self.inner()?.snaps().iter(), &self.router.engine);
        self.router.call(|| Ok(snaps.map(|snap| Some(engine.stop(snap.as_ref()?))).collect()))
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
        let (matrix, source, engine) = (self.inner()?, source.into(), &self.router.engine);
        self.router.call(|| {
            let snap = engine.snap(source);
            matrix.row_from(source, snap.as_ref()).write_to(durations_s, distances_m);
            Ok(snap.map(|snap| engine.stop(&snap)))
        })
    }

    /// What the user should know about the rows of these sources, as [`Router::table`] has it.
    pub fn notices(&self, sources: &[impl Into<Waypoint> + Copy]) -> Result<Vec<Notice>, Error> {
        let sources = Places::new("sources", sources.iter().map(|&source| source.into()));
        let destinations = Places::new("destinations", self.destinations.iter().copied());
        let (engine, matrix) = (&self.router.engine, self.inner()?);
        self.router.call(|| Ok(table::notices_of_rows(engine, matrix, &sources.0, &destinations.0)))
    }

    fn inner(&self) -> Result<&route_engine::Matrix, Error> {
        self.inner.as_ref().map_err(Error::clone)
    }
}
