//! Values that are computed once, and then read by many threads without a lock.

use std::any::Any;
use std::iter::successors;
use std::sync::OnceLock;

/// Values that higher crates attach to a structure of a lower one, which cannot name their types.
/// They are found by type, as in `http::Extensions`, and are never removed.
#[derive(Default)]
pub struct Extensions(OnceLock<Box<(Box<dyn Any + Send + Sync>, Extensions)>>);

impl Extensions {
    /// The items of one type, oldest first.
    pub fn iter<T: Any>(&self) -> impl Iterator<Item = &T> {
        successors(self.0.get(), |link| link.1.0.get()).filter_map(|link| link.0.downcast_ref())
    }

    /// The one item of its type.
    pub fn get_or_add<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        self.find_or_add(|_| true, make)
    }

    /// The first item that is `wanted`. As in [`init_in_parallel`], `make` runs outside any lock.
    pub fn find_or_add<T: Any + Send + Sync>(
        &self,
        wanted: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> &T {
        self.iter().find(|item| wanted(item)).unwrap_or_else(|| {
            let (mut made, mut end) = (Some(make()), self);
            loop {
                let link = end.0.get_or_init(|| {
                    Box::new((Box::new(made.take().expect("it is added once")), Self::default()))
                });
                match link.0.downcast_ref().filter(|item| made.is_none() || wanted(item)) {
                    Some(item) => return item,
                    None => end = &link.1,
                }
            }
        })
    }
}

/// `get_or_init` for work that uses rayon. A thread that waits inside the work may pick up a job
/// that wants the same cell, so the work runs outside the lock, and at worst is done twice.
pub fn init_in_parallel<T>(cell: &OnceLock<T>, work: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work();
        cell.get_or_init(|| value)
    })
}
