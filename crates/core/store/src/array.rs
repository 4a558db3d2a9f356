//! Arrays on the heap or in a mapped file.
#![allow(unsafe_code)]

use std::fmt;
use std::ops::{Deref, Index, Range};
use std::ptr::NonNull;
use std::slice::SliceIndex;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;

use crate::blocks::Blocks;

/// An immutable array on the heap or in a mapped file. Clones share the memory.
///
/// No item of a file is handed out before its block has matched its checksum; if it does not, the
/// stack unwinds with a [`Damage`](crate::Damage). Indexing and the methods here check only the
/// blocks that they touch. Taking the whole array as a slice checks all of it, once.
pub struct Array<T> {
    // A pointer, not an enum of owners, so that indexing costs what it costs on a slice.
    items: NonNull<[T]>,
    /// The number of items once all have passed their checksums, and 0 until then. An index is
    /// compared with this alone, so a verified array pays only for the usual bounds check.
    verified: AtomicUsize,
    section: Option<Section>,
    owner: Arc<dyn Send + Sync>,
}

/// Where the checksums of a mapped array are.
#[derive(Clone)]
struct Section {
    blocks: Arc<Blocks>,
    index: usize,
}

// SAFETY: the array only hands out shared references, to memory that `owner` keeps alive.
unsafe impl<T: Sync> Send for Array<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Array<T> {}

impl<T> Array<T> {
    fn new(items: &[T], section: Option<Section>, owner: Arc<dyn Send + Sync>) -> Self {
        let verified = if section.is_some() { 0 } else { items.len() };
        Self { items: items.into(), verified: verified.into(), section, owner }
    }

    /// The number of items.
    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An item or a range of them, if the array has it.
    #[inline]
    pub fn get<I: SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        self.unchecked().get(index).map(|part| self.checked(part))
    }

    /// The first item.
    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    /// The last item.
    pub fn last(&self) -> Option<&T> {
        self.get(self.len().wrapping_sub(1))
    }

    /// As [`slice::partition_point`].
    pub fn partition_point(&self, mut is_before: impl FnMut(&T) -> bool) -> usize {
        self.unchecked().partition_point(|item| is_before(self.checked(item)))
    }

    /// As [`slice::binary_search_by_key`].
    pub fn binary_search_by_key<K: Ord>(
        &self,
        wanted: &K,
        mut key: impl FnMut(&T) -> K,
    ) -> Result<usize, usize> {
        self.unchecked().binary_search_by_key(wanted, |item| key(self.checked(item)))
    }

    /// Starts to bring an item into the cache. The index may be out of range.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch_index::prefetch_index(self.unchecked(), index);
    }

    #[inline]
    fn unchecked(&self) -> &[T] {
        // SAFETY: `owner` keeps the memory alive and in place, and nothing can mutate it.
        unsafe { self.items.as_ref() }
    }

    /// `part` must lie within the array.
    #[inline]
    fn checked<'a, P: ?Sized>(&self, part: &'a P) -> &'a P {
        if self.verified.load(Relaxed) == 0 {
            let start = std::ptr::from_ref(part).addr() - self.items.addr().get();
            self.verify_or_unwind(start..start + size_of_val(part));
        }
        part
    }

    #[cold]
    fn verify_or_unwind(&self, bytes: Range<usize>) {
        if self.section.as_ref().is_some_and(|at| at.blocks.verify_or_unwind(at.index, bytes)) {
            self.verified.store(self.len(), Relaxed);
        }
    }

    #[cold]
    fn index_unverified<I: SliceIndex<[T]>>(&self, index: I) -> &I::Output {
        self.checked(&self.unchecked()[index])
    }
}

impl<T> Clone for Array<T> {
    fn clone(&self) -> Self {
        let (verified, owner) = (self.verified.load(Relaxed).into(), self.owner.clone());
        Self { items: self.items, verified, section: self.section.clone(), owner }
    }
}

impl<T: Pod> Array<T> {
    /// The section with this index. `None` if it is misaligned or no whole number of items.
    pub(crate) fn mapped(blocks: &Arc<Blocks>, index: usize) -> Option<Self> {
        let items = bytemuck::try_cast_slice(&blocks.bytes[blocks.table[index].bytes()]).ok()?;
        let section = blocks.have_checksums().then(|| Section { blocks: blocks.clone(), index });
        Some(Self::new(items, section, blocks.clone()))
    }
}

impl<T: Pod + Send + Sync> From<Vec<T>> for Array<T> {
    fn from(mut items: Vec<T>) -> Self {
        items.shrink_to_fit();
        let owner = Arc::new(items);
        Self::new(&owner, None, owner.clone())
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

/// Only for indexes with an end, since an open range of the verified items would be too short.
macro_rules! index_by {
    ($index:ty => $output:ty) => {
        impl<T> Index<$index> for Array<T> {
            type Output = $output;

            #[inline(always)]
            fn index(&self, index: $index) -> &$output {
                let verified =
                    NonNull::slice_from_raw_parts(self.items.cast(), self.verified.load(Relaxed));
                // SAFETY: as in `unchecked`, and `verified` is never above the number of items.
                let verified: &[T] = unsafe { verified.as_ref() };
                verified.get(index.clone()).unwrap_or_else(|| self.index_unverified(index))
            }
        }
    };
}

index_by!(usize => T);
index_by!(Range<usize> => [T]);

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.checked(self.unchecked())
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
