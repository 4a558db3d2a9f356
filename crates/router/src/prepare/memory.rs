//! Keeps a large build's resident memory near to what it is using.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use route_store::{SectionFile, trim_heap};

/// A city's stages end sooner than this.
const PERIOD: Duration = Duration::from_secs(2);

/// Runs a stage of a build that reads `file`, and now and then hands back the pages of the file and
/// of the free heap. A stage reads its input at its start, but holds the most memory near its end.
pub(super) fn releasing<T>(file: &SectionFile, stage: impl FnOnce() -> T) -> T {
    let (running, stopped) = channel::<()>();
    trim_heap();
    thread::scope(|scope| {
        scope.spawn(move || {
            while stopped.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                file.release();
                trim_heap();
            }
        });
        let _running = running;
        let result = stage();
        file.release();
        result
    })
}
