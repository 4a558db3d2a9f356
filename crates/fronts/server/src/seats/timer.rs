//! hyper's timer, which a thread that waits in a read has no need of.

use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use hyper::rt::{Sleep, Timer};
use hyper_util::rt::TokioTimer;

thread_local! {
    pub(super) static IS_SEATED: Cell<bool> = const { Cell::new(false) };
}

/// Tells the runtime of a deadline only once the runtime has the connection.
pub struct LazyTimer;

struct LazySleep {
    deadline: Instant,
    started: Option<Pin<Box<dyn Sleep>>>,
}

impl Timer for LazyTimer {
    fn sleep(&self, duration: Duration) -> Pin<Box<dyn Sleep>> {
        self.sleep_until(Instant::now() + duration)
    }

    fn sleep_until(&self, deadline: Instant) -> Pin<Box<dyn Sleep>> {
        Box::pin(LazySleep { deadline, started: None })
    }
}

impl Sleep for LazySleep {}

impl Future for LazySleep {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        if IS_SEATED.get() {
            return Poll::Pending;
        }
        let deadline = self.deadline;
        self.started
            .get_or_insert_with(|| TokioTimer::new().sleep_until(deadline))
            .as_mut()
            .poll(context)
    }
}
