//! Control over long work: its progress, its threads, and stopping it.

use std::panic::{self, AssertUnwindSafe, RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use route_store::{Damage, TooMany};

use crate::error::{Error, ErrorKind};

/// Told the name of a stage of long work, how much of it is done, and how much there is.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

/// A flag that stops long calls from another thread. Clones share it.
///
/// A stopped call fails with [`ErrorKind::Cancelled`]. It stops by unwinding, without a message,
/// so a program built with `panic = "abort"` must not cancel.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// What cancelled work unwinds with.
struct Stopped;

/// Watches a flag that something else sets, such as a signal's handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every call that watches this flag, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Leaves the innermost [`Cancel::catch`] if the flag is set. In a [`Progress`] function, it
    /// stops the call that reports to it, such as opening or building a map.
    #[inline]
    pub fn check(&self) {
        if self.is_cancelled() {
            panic::resume_unwind(Box::new(Stopped));
        }
    }

    /// Runs `work` until it ends, or until a [`Cancel::check`] within it, on any of its threads.
    /// Damage in a prepared map, and a count that outgrows 32 bits, are errors too.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(|cause| match cause.downcast_ref() {
            Some(Damage { path, cause }) => Error::file(path, cause),
            None if cause.is::<Stopped>() => Error::new(ErrorKind::Cancelled, "cancelled"),
            None => match cause.downcast::<TooMany>() {
                Ok(too_many) => Error::new(ErrorKind::File, too_many),
                Err(cause) => panic::resume_unwind(cause),
            },
        })
    }
}

/// A pool of threads that its caller owns. Clones share it.
///
/// Without one, work runs on rayon's current pool, which is usually the global one. That pool
/// cannot be resized, and hangs in a process that was forked.
#[derive(Clone, Debug)]
pub struct Threads(Arc<rayon::ThreadPool>);

// A panic in a job leaves the pool whole, and `Options` must stay safe to unwind across.
impl UnwindSafe for Threads {}
impl RefUnwindSafe for Threads {}

impl Threads {
    /// Starts `count` threads, or one for each core if it is 0.
    pub fn new(count: usize) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        let refuse = |cause| Error::usage(format_args!("cannot start {count} threads: {cause}"));
        pool.map(|pool| Self(Arc::new(pool))).map_err(refuse)
    }

    /// How many threads it has.
    pub fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs `work`, and all that it does in parallel, on these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }
}

/// Does a long job in bounded memory. `work` turns each chunk into a result on `threads`, or else
/// on the current pool, while this thread gives the result before it to `take`.
///
/// It stops at the first error, once the results of all earlier chunks have been taken.
pub fn map_chunks<C: Send, R: Send, E>(
    threads: Option<&Threads>,
    chunks: impl IntoIterator<Item = Result<C, E>>,
    work: impl Fn(C) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let mut ready = None;
    for chunk in chunks {
        let previous = ready.take();
        let take_previous = || previous.map_or(Ok(()), &mut take);
        match chunk {
            Ok(chunk) => alongside(threads, || ready = Some(work(chunk)), take_previous)?,
            Err(error) => return take_previous().and(Err(error)),
        }
    }
    ready.map_or(Ok(()), take)
}

/// Runs `here` on this thread while `there` runs in the pool.
fn alongside<T>(
    threads: Option<&Threads>,
    there: impl FnOnce() + Send,
    here: impl FnOnce() -> T,
) -> T {
    match threads {
        Some(threads) => threads.0.in_place_scope(|scope| {
            scope.spawn(|_| there());
            here()
        }),
        None => rayon::in_place_scope(|scope| {
            scope.spawn(|_| there());
            here()
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_taken_in_order_up_to_the_first_error() {
        for failing in 0..=4 {
            let chunks = (0..4).map(|chunk| if chunk == failing { Err(chunk) } else { Ok(chunk) });
            let mut taken = Vec::new();
            let take = |square| {
                taken.push(square);
                Ok(())
            };
            let outcome = map_chunks(None, chunks, |chunk| chunk * chunk, take);
            assert_eq!(outcome.err(), (failing < 4).then_some(failing));
            assert_eq!(taken, [0, 1, 4, 9][..failing]);
        }
    }
}
