//! Calls that leave the interpreter free, stop on Ctrl-C, and report their progress.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use route_router::{Cancel, Error};

use crate::errors::raise;

/// How often the waiting thread looks for a signal, and calls the progress function.
const HEARTBEAT: Duration = Duration::from_millis(50);

/// A Python function of a stage's name, how much is done, and how much there is.
pub type Reporter = Option<Py<PyAny>>;

/// What ties a call to the Python thread that waits for it.
#[derive(Clone, Default)]
pub struct Control {
    pub cancel: Cancel,
    /// Set by the first Ctrl-C, in place of `cancel`, once the work has asked for it.
    stop: Arc<OnceLock<Cancel>>,
    latest: Arc<Mutex<Option<(String, u64, u64)>>>,
}

impl Control {
    /// A flag for work that has something to give when it is interrupted.
    pub fn stop(&self) -> Cancel {
        self.stop.get_or_init(Cancel::new).clone()
    }

    fn check_signals(&self, py: Python<'_>) -> PyResult<()> {
        let stop = self.stop.get().filter(|stop| !stop.is_cancelled());
        match (py.check_signals(), stop) {
            (Err(error), Some(stop)) if error.is_instance_of::<PyKeyboardInterrupt>(py) => {
                stop.cancel();
                Ok(())
            }
            (outcome, _) => outcome,
        }
    }

    /// The library's function for progress. It also stops work that no router does.
    pub fn progress(&self) -> impl Fn(&str, u64, u64) + Send + Sync + 'static {
        let Self { cancel, latest, .. } = self.clone();
        move |stage, done, total| {
            cancel.check();
            *lock(&latest) = Some((stage.to_owned(), done, total));
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// This process's pool of so many threads, or of one for each core. A forked child has none of its
/// parent's threads, so it makes its own. Holding the interpreter keeps a fork out of the lock.
fn pool(_: Python<'_>, threads: usize) -> PyResult<&'static ThreadPool> {
    static POOLS: Mutex<Vec<((u32, usize), &ThreadPool)>> = Mutex::new(Vec::new());
    let (mut pools, key) = (lock(&POOLS), (std::process::id(), threads));
    if let Some(&(_, pool)) = pools.iter().find(|known| known.0 == key) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| raise(Error::usage(format_args!("threads: {cause}"))))?;
    let pool = &*Box::leak(Box::new(pool));
    pools.push((key, pool));
    Ok(pool)
}

/// Runs `work` on the pool. An exception in a signal's handler or in `reporter` cancels it.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    reporter: Reporter,
    work: impl FnOnce(&Control) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (pool, control) = (pool(py, threads)?, &Control::default());
    let latest = &control.latest;
    let report = |py: Python<'_>, is_over: bool| {
        let stage = if is_over { lock(latest).take() } else { lock(latest).clone() };
        match (&reporter, stage) {
            (Some(reporter), Some((stage, done, total))) => {
                reporter.call1(py, (stage, if is_over { total } else { done }, total)).map(drop)
            }
            _ => Ok(()),
        }
    };
    let outcome = py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(control))));
            loop {
                match receiver.recv_timeout(HEARTBEAT) {
                    Err(RecvTimeoutError::Timeout) => {}
                    // If the work has panicked, the scope does so too.
                    outcome => return Ok(outcome.ok()),
                }
                Python::attach(|py| control.check_signals(py).and_then(|()| report(py, false)))
                    .inspect_err(|_| control.cancel.cancel())?;
            }
        })
    });
    let outcome: PyResult<_> = outcome;
    let result = outcome?.expect("the work has ended").map_err(raise)?;
    report(py, true).map(|()| result)
}
