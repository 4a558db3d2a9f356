//! A reorder buffer: blocks are decoded in parallel and handed on in the file's order, each as soon
//! as those before it are done, so that few are in memory and no core waits.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::ReadError;
use crate::objects::Objects;

pub(super) struct ReorderBuffer<Take>(Mutex<Queue<Take>>);

struct Queue<Take> {
    take: Take,
    next: usize,
    waiting: BTreeMap<usize, Result<Objects, ReadError>>,
    /// An error waits its turn too, so that the same is reported on any number of threads.
    error: Option<ReadError>,
}

impl<Take: FnMut(Objects)> ReorderBuffer<Take> {
    pub fn new(first: usize, take: Take) -> Self {
        Self(Mutex::new(Queue { take, next: first, waiting: BTreeMap::new(), error: None }))
    }

    pub fn offer(&self, index: usize, block: Result<Objects, ReadError>) {
        let Queue { take, next, waiting, error } = &mut *self.queue();
        waiting.insert(index, block);
        while let Some(block) = waiting.remove(next) {
            match block {
                Ok(objects) => take(objects),
                Err(found) => return *error = Some(found),
            }
            *next += 1;
        }
    }

    /// Fails with the first error, once the blocks before it have come.
    pub fn check(&self) -> Result<(), ReadError> {
        self.queue().error.take().map_or(Ok(()), Err)
    }

    fn queue(&self) -> MutexGuard<'_, Queue<Take>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
