//! Where slow work runs: off the threads that serve connections, and in a queue for its size, so
//! that a request never waits behind a much larger one.

use std::sync::Arc;
use std::time::Duration;

use route_router::Cancel;
use tokio::sync::Semaphore;

use crate::preparation::Task;
use crate::reply::{Code, Result};
use crate::settings::Settings;

/// The greatest size, in places or searches, of a small request and of a middling one.
pub const SMALL: usize = 25;
const MIDDLING: usize = 250;

pub struct Queues {
    queues: [Queue; 3],
    timeout: Duration,
}

struct Queue {
    /// Running or waiting.
    admitted: Semaphore,
    running: Arc<Semaphore>,
}

/// Stops the work when it is dropped with its request: when that is answered, runs out of time or loses its client.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Queues {
    pub fn new(settings: &Settings) -> Self {
        let permits = |count: usize| Semaphore::new(count.min(Semaphore::MAX_PERMITS));
        let queue = |_| Queue {
            admitted: permits(settings.max_jobs.saturating_add(settings.max_queue)),
            running: Arc::new(permits(settings.max_jobs)),
        };
        Self { queues: std::array::from_fn(queue), timeout: settings.timeout }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        size: usize,
        work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_after(None, size, work).await
    }

    /// The wait for `prerequisite` counts towards the timeout, and holds no thread.
    pub async fn run_after<T: Send + 'static>(
        &self,
        prerequisite: Option<Task>,
        size: usize,
        work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let queue = &self.queues[usize::from(size > SMALL) + usize::from(size > MIDDLING)];
        let _admission = queue.admitted.try_acquire().map_err(|_| {
            Code::Overloaded.because("too many requests are waiting (--max-queue); try again soon")
        })?;
        let guard = CancelOnDrop(Cancel::new());
        let cancel = guard.0.clone();
        let in_turn = async {
            if let Some(prerequisite) = prerequisite {
                prerequisite.finished().await;
            }
            let turn = queue.running.clone().acquire_owned().await;
            blocking(move || {
                let _turn = turn;
                Cancel::catch(|| work(&cancel))?
            })
            .await
        };
        tokio::time::timeout(self.timeout, in_turn).await.map_err(|_| {
            Code::Timeout
                .because(format!("there was no answer within {:?} (--timeout)", self.timeout))
        })?
    }
}

/// Runs `work` on a thread that may block. Its panic becomes the caller's.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(value) => value,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop the caller.
        Err(Err(_)) => std::future::pending().await,
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    /// Starts a request that works until nobody waits for it.
    async fn occupy(queues: &Arc<Queues>, size: usize) -> tokio::task::JoinHandle<Result<()>> {
        let (queues, (started, has_started)) = (queues.clone(), oneshot::channel());
        let work = |cancel: &Cancel| {
            started.send(()).unwrap();
            loop {
                cancel.check();
                std::thread::yield_now();
            }
        };
        let request = tokio::spawn(async move { queues.run(size, work).await });
        has_started.await.unwrap();
        request
    }

    #[tokio::test]
    async fn a_full_queue_refuses_only_its_own_size_and_frees_up_when_its_client_leaves() {
        let queues =
            Arc::new(Queues::new(&Settings { max_jobs: 1, max_queue: 0, ..Settings::default() }));
        let large = occupy(&queues, 1000).await;
        assert_eq!(queues.run(1000, |_| Ok(())).await.unwrap_err().code, Code::Overloaded);
        for size in [2, SMALL + 1] {
            assert_eq!(queues.run(size, |_| Ok(7)).await.unwrap(), 7);
        }
        large.abort();
        assert!(large.await.is_err());
        assert_eq!(queues.run(1000, |_| Ok(7)).await.unwrap(), 7);
    }
}
