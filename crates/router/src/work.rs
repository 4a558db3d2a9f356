//! The edge of the library, and the progress of long calls.

use std::sync::Arc;

use route_graph::{Cancel, Error};

use crate::map::Map;

impl Map {
    /// Runs a public call. Within the library, a cancellation and damage in a prepared file unwind the
    /// stack, so that no inner loop has to pass them up. Here they become errors.
    pub(crate) fn boundary<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.check_unchanged()?;
        let outcome = Cancel::catch(work);
        self.check_unchanged()?;
        outcome?
    }

    /// Fails if its prepared file is mapped, and has been written in place since it was opened.
    ///
    /// Every call that can fail checks this itself. The calls of a [`Route`](crate::Route) that
    /// cannot fail do not, and a file that is cut short under any running call ends the process.
    /// [`OpenOptions::in_memory`](crate::OpenOptions::in_memory) rules out both.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        let file = self.inner.0.file.as_ref();
        file.map_or(Ok(()), |file| {
            file.check_unchanged().map_err(|cause| Error::file(self.name(), cause))
        })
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
