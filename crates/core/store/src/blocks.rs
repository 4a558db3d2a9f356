//! A mapped file whose blocks are compared with their checksums as they are first used.

use std::ops::Range;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::contents::Contents;
use crate::error::{Damage, StoreError};
use crate::layout::{ALIGNMENT, BLOCK_BYTES, Entry};

/// Once one in this many of a section's blocks has been used, the rest are checked too, so that
/// its array can stop checking each access.
const BLOCKS_PER_USED: usize = 4;

pub(crate) struct Blocks {
    pub path: PathBuf,
    pub bytes: Contents,
    pub table: Vec<Entry>,
    /// Where the checksums start.
    checksums: usize,
    /// For each section, the number of its first block. Empty if blocks have no checksums.
    first_blocks: Vec<usize>,
    /// For each section, how many of its blocks have passed.
    counts: Box<[AtomicUsize]>,
    /// Whether each block has passed.
    pub passed: Box<[AtomicBool]>,
}

impl Blocks {
    /// `checksums` is where they lie in the file, if it has them. Every section lies within it.
    pub fn new(
        path: PathBuf,
        bytes: Contents,
        table: Vec<Entry>,
        checksums: Option<usize>,
    ) -> Self {
        let (mut first_blocks, mut count) = (Vec::new(), 0);
        for entry in table.iter().filter(|_| checksums.is_some()) {
            first_blocks.push(count);
            count += entry.block_count();
        }
        let passed = std::iter::repeat_with(AtomicBool::default).take(count).collect();
        let counts = first_blocks.iter().map(|_| AtomicUsize::default()).collect();
        Self { path, bytes, table, checksums: checksums.unwrap_or(0), first_blocks, counts, passed }
    }

    pub fn have_checksums(&self) -> bool {
        !self.first_blocks.is_empty()
    }

    pub fn verify_all(&self) -> Result<(), StoreError> {
        (0..self.first_blocks.len()).try_for_each(|section| self.verify_section(section))
    }

    /// Unwinds with [`Damage`] unless these bytes of a section are as they were written. Says
    /// whether the whole section is now known to be.
    pub fn verify_or_unwind(&self, section: usize, bytes: Range<usize>) -> bool {
        let mut blocks = bytes.start / BLOCK_BYTES..bytes.end.div_ceil(BLOCK_BYTES);
        let verdict = blocks.try_for_each(|block| self.verify(section, block)).and_then(|()| {
            let (used, all) =
                (self.counts[section].load(Relaxed), self.table[section].block_count());
            let is_due = used * BLOCKS_PER_USED >= all;
            if is_due { self.verify_section(section).map(|()| true) } else { Ok(false) }
        });
        verdict.unwrap_or_else(|cause| {
            resume_unwind(Box::new(Damage { path: self.path.clone(), cause }))
        })
    }

    fn verify_section(&self, section: usize) -> Result<(), StoreError> {
        (0..self.table[section].block_count()).try_for_each(|block| self.verify(section, block))
    }

    #[inline]
    fn verify(&self, section: usize, block: usize) -> Result<(), StoreError> {
        let (entry, number) = (&self.table[section], self.first_blocks[section] + block);
        if !self.passed[number].load(Relaxed) {
            let start = entry.bytes().start + block * BLOCK_BYTES;
            let end = entry.bytes().end.next_multiple_of(ALIGNMENT).min(start + BLOCK_BYTES);
            let found = crc32fast::hash(&self.bytes[start..end]).to_le_bytes();
            if self.bytes[self.checksums..].get(4 * number..4 * number + 4) != Some(&found) {
                return Err(StoreError::in_section(entry.name()));
            }
            let is_first = !self.passed[number].swap(true, Relaxed);
            self.counts[section].fetch_add(is_first.into(), Relaxed);
        }
        Ok(())
    }
}
