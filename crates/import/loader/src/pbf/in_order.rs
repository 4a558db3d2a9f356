//! Hands blocks on in the file's order as soon as they are decoded, so that their memory is used
//! again and no core waits for the merging.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Fault;
use crate::objects::Objects;

pub(super) struct InOrder<Take>(Mutex<Line<Take>>);

struct Line<Take> {
    take: Take,
    next: usize,
    waiting: BTreeMap<usize, Result<Objects, Fault>>,
    /// A fault waits its turn too, so that the same is reported on any number of threads.
    fault: Option<Fault>,
}

impl<Take: FnMut(Objects)> InOrder<Take> {
    pub fn new(first: usize, take: Take) -> Self {
        Self(Mutex::new(Line { take, next: first, waiting: BTreeMap::new(), fault: None }))
    }

    pub fn offer(&self, index: usize, block: Result<Objects, Fault>) {
        let Line { take, next, waiting, fault } = &mut *self.line();
        waiting.insert(index, block);
        while let Some(block) = waiting.remove(next) {
            match block {
                Ok(objects) => take(objects),
                Err(found) => return *fault = Some(found),
            }
            *next += 1;
        }
    }

    /// Fails with the first fault, once the blocks before it have come.
    pub fn check(&self) -> Result<(), Fault> {
        self.line().fault.take().map_or(Ok(()), Err)
    }

    fn line(&self) -> MutexGuard<'_, Line<Take>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
