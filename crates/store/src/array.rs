//! Arrays on the heap or in a mapped file.
#![allow(unsafe_code)]

use std::fmt;
use std::ops::{Deref, Index, Range};
use std::ptr::NonNull;
use std::slice::SliceIndex;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;

use crate::blocks::Blocks;
use crate::layout::BLOCK_BYTES;

/// An immutable array on the heap or in a mapped file. Clones share the memory.
///
/// No item of a file is handed out before its block has matched its checksum; if it does not, the
/// stack unwinds with a [`Damage`](crate::Damage). Indexing and the methods here check only the
/// blocks that they touch. Taking the whole array as a slice checks all of it, once.
#[derive(Clone)]
pub struct Array<T> {
    // A pointer, not an enum of owners, so that indexing costs what it costs on a slice.
    items: NonNull<[T]>,
    guard: Option<Guard>,
    _owner: Arc<dyn Send + Sync>,
}

/// What it takes to check a mapped array. The first two fields save the hot path two loads.
#[derive(Clone)]
struct Guard {
    /// The address of the section's first byte.
    base: usize,
    /// The section's first flag in `section.blocks.passed`.
    passed: NonNull<AtomicBool>,
    section: Arc<Section>,
}

struct Section {
    blocks: Arc<Blocks>,
    index: usize,
    has_passed_whole: AtomicBool,
}

// SAFETY: the array only hands out shared references, to memory that `_owner` keeps alive.
unsafe impl<T: Sync> Send for Array<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Array<T> {}

impl<T> Array<T> {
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
        // SAFETY: `_owner` keeps the memory alive and in place, and nothing can mutate it.
        unsafe { self.items.as_ref() }
    }

    /// `part` must lie within the array.
    #[inline(always)]
    fn checked<'a, P: ?Sized>(&self, part: &'a P) -> &'a P {
        if let Some(guard) = &self.guard {
            let start = std::ptr::from_ref(part).addr() - guard.base;
            let (end, block) = (start + size_of_val(part), start / BLOCK_BYTES);
            // SAFETY: `passed` has a flag for every offset up to the end of the section, that
            // offset included, and `section` keeps it alive.
            let has_passed = unsafe { guard.passed.add(block).as_ref() }.load(Relaxed);
            if !has_passed || end > (block + 1) * BLOCK_BYTES {
                guard.section.insist_on(start..end);
            }
        }
        part
    }
}

impl Section {
    #[cold]
    fn insist_on(&self, bytes: Range<usize>) {
        if !self.has_passed_whole.load(Relaxed) {
            self.blocks.insist_on(self.index, bytes);
        }
    }
}

impl<T: Pod> Array<T> {
    /// The section with this index. `None` if it is misaligned or no whole number of items.
    pub(crate) fn mapped(blocks: &Arc<Blocks>, index: usize) -> Option<Self> {
        let items: &[T] =
            bytemuck::try_cast_slice(&blocks.bytes[blocks.table[index].bytes()]).ok()?;
        let guard = blocks.first_blocks.get(index).map(|&first| Guard {
            base: items.as_ptr().addr(),
            passed: NonNull::from(&blocks.passed[first..]).cast(),
            section: Arc::new(Section {
                blocks: blocks.clone(),
                index,
                has_passed_whole: false.into(),
            }),
        });
        Some(Self { items: NonNull::from(items), guard, _owner: blocks.clone() })
    }
}

impl<T: Pod + Send + Sync> From<Vec<T>> for Array<T> {
    fn from(mut items: Vec<T>) -> Self {
        items.shrink_to_fit();
        let owner = Arc::new(items);
        Self { items: NonNull::from(owner.as_slice()), guard: None, _owner: owner }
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

impl<T, I: SliceIndex<[T]>> Index<I> for Array<T> {
    type Output = I::Output;

    #[inline(always)]
    fn index(&self, index: I) -> &I::Output {
        self.checked(&self.unchecked()[index])
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        if let Some(guard) = &self.guard
            && !guard.section.has_passed_whole.load(Relaxed)
        {
            self.checked(self.unchecked());
            guard.section.has_passed_whole.store(true, Relaxed);
        }
        self.unchecked()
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
