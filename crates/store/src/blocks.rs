//! A mapped file whose blocks are compared with their checksums as they are first used.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::Mmap;

use crate::error::{Damage, StoreError};
use crate::layout::{BLOCK_BYTES, Entry, Header};

pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: prepared files are replaced by renaming and never written in place, and their
    // bytes are only read as `Pod` values, for which every bit pattern is valid.
    unsafe { Mmap::map(file) }
}

pub(crate) struct Blocks {
    pub path: PathBuf,
    pub bytes: Mmap,
    pub table: Vec<Entry>,
    /// Where the sections end and their checksums start.
    end: usize,
    /// Whether each block has passed. Empty if the file has no checksums of blocks.
    pub passed: Box<[AtomicBool]>,
}

impl Blocks {
    /// `checksums` is where they lie in the file, if it has them.
    pub fn new(path: PathBuf, bytes: Mmap, table: Vec<Entry>, checksums: Option<usize>) -> Self {
        let count = checksums.map_or(0, |end| end / BLOCK_BYTES + 1);
        let passed = std::iter::repeat_with(AtomicBool::default).take(count).collect();
        Self { path, bytes, table, end: checksums.unwrap_or(0), passed }
    }

    pub fn verify_all(&self) -> Result<(), StoreError> {
        (0..self.passed.len()).try_for_each(|block| self.verify(block))
    }

    /// Unwinds with [`Damage`] unless these bytes of the file are as they were written.
    #[cold]
    pub fn insist_on(&self, bytes: Range<usize>) {
        let mut blocks = bytes.start / BLOCK_BYTES..bytes.end.div_ceil(BLOCK_BYTES);
        if let Err(cause) = blocks.try_for_each(|block| self.verify(block)) {
            resume_unwind(Box::new(Damage { path: self.path.clone(), cause }));
        }
    }

    fn verify(&self, block: usize) -> Result<(), StoreError> {
        if self.passed[block].load(Relaxed) {
            return Ok(());
        }
        let start = (block * BLOCK_BYTES).max(size_of::<Header>());
        let end = ((block + 1) * BLOCK_BYTES).min(self.end);
        let found = self.bytes.get(start..end).map(|bytes| crc32fast::hash(bytes).to_le_bytes());
        if found.is_some_and(|found| {
            self.bytes[self.end..].get(4 * block..4 * block + 4) == Some(&found)
        }) {
            self.passed[block].store(true, Relaxed);
            return Ok(());
        }
        let section = self.table.iter().find(|entry| entry.bytes().end > start);
        let name = section.map_or("", Entry::name);
        Err(StoreError::Damaged(format!("bytes {start} to {end}, from section `{name}` on")))
    }

    /// Gives the pages back to the system, which reads them again if they are used again.
    pub fn release(&self) {
        // SAFETY: the mapping is shared and read-only, so its contents are the same afterwards.
        #[cfg(unix)]
        let _ = unsafe { self.bytes.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
    }
}
