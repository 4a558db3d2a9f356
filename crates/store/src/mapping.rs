//! The file mapping: the only `unsafe` code in the workspace.
#![allow(unsafe_code)]

use std::{fmt, fs::File, io, ops::Deref, ops::Range, ptr::NonNull, sync::Arc};

use bytemuck::Pod;
use memmap2::Mmap;

pub(crate) fn map(file: &File) -> io::Result<Arc<Mmap>> {
    // SAFETY: prepared files are replaced by renaming and never written in place, and their
    // bytes are only read as `Pod` values, for which every bit pattern is valid.
    unsafe { Mmap::map(file) }.map(Arc::new)
}

/// An immutable array on the heap or in a mapped file. Clones share the memory.
#[derive(Clone)]
pub struct Array<T> {
    // A pointer, not an enum of owners, so that indexing costs what it costs on a slice.
    items: NonNull<[T]>,
    _owner: Arc<dyn Send + Sync>,
}

// SAFETY: the array only hands out shared references, to memory that `_owner` keeps alive.
unsafe impl<T: Sync> Send for Array<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Array<T> {}

impl<T> Array<T> {
    /// Starts to bring an item into the cache. The index may be out of range.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(&**self, index);
    }
}

impl<T: Pod> Array<T> {
    /// `None` if the bytes are out of range, misaligned or no whole number of items.
    pub(crate) fn mapped(file: &Arc<Mmap>, bytes: Range<usize>) -> Option<Self> {
        let items: &[T] = bytemuck::try_cast_slice(file.get(bytes)?).ok()?;
        Some(Self { items: NonNull::from(items), _owner: file.clone() })
    }
}

impl<T: Pod + Send + Sync> From<Vec<T>> for Array<T> {
    fn from(mut items: Vec<T>) -> Self {
        items.shrink_to_fit();
        let owner = Arc::new(items);
        Self { items: NonNull::from(owner.as_slice()), _owner: owner }
    }
}

impl<T: Pod + Send + Sync> FromIterator<T> for Array<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T: Pod + Send + Sync> Default for Array<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `_owner` keeps the memory alive and in place, and nothing can mutate it.
        unsafe { self.items.as_ref() }
    }
}

impl<T: PartialEq> PartialEq for Array<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Array<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
