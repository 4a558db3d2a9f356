//! Opening a file of sections.

use std::fs::File;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Pod;

use crate::array::Array;
use crate::blocks::Blocks;
use crate::contents::Contents;
use crate::error::StoreError;
use crate::layout::{ALIGNMENT, BLOCK_BYTES, Entry, FORMAT_VERSION, Header, MAGIC};

/// A mapped file of named sections. Opening reads only the header, the checksums and the table.
#[derive(Clone)]
pub struct SectionFile {
    blocks: Arc<Blocks>,
    version: u32,
}

impl SectionFile {
    pub(crate) fn new(blocks: Blocks, version: u32) -> Self {
        Self { blocks: Arc::new(blocks), version }
    }

    /// Maps the file at `path`.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::parse(path, Contents::map(File::open(path)?)?)
    }

    /// Copies the file at `path` into memory.
    pub fn load(path: &Path) -> Result<Self, StoreError> {
        Self::parse(path, Contents::copy(File::open(path)?)?)
    }

    /// Fails if the file is mapped, and has been written in place. Nothing of it may then be read.
    pub fn check_unchanged(&self) -> Result<(), StoreError> {
        self.blocks.bytes.check_unchanged()
    }

    fn parse(path: &Path, bytes: Contents) -> Result<Self, StoreError> {
        let length = bytes.len() as u64;
        if !bytes.iter().zip(&MAGIC).all(|(found, expected)| found == expected) {
            return Err(StoreError::Foreign);
        }
        let header = bytes.get(..size_of::<Header>()).ok_or(StoreError::Truncated(length))?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.version > FORMAT_VERSION {
            return Err(StoreError::Newer(header.version));
        }
        if length < header.file_length {
            return Err(StoreError::Truncated(length));
        }
        let table: &[Entry] = (bytes.get(header.sections_end()..))
            .filter(|tail| header.checksum_with(tail) == header.checksum)
            .and_then(|_| {
                bytemuck::try_cast_slice::<_, Entry>(bytes.get(header.table_offset as usize..)?)
                    .ok()
            })
            .filter(|table| is_laid_out(table, header.sections_end()))
            .ok_or_else(|| StoreError::Damaged("its header or table of sections".into()))?;
        let (table, checksums) = (table.to_vec(), Some(header.sections_end()));
        let checksums = checksums.filter(|_| header.version > 1);
        Ok(Self::new(Blocks::new(path.into(), bytes, table, checksums), header.version))
    }

    /// The version of the format in which the file is written.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The names of the sections, in file order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.blocks.table.iter().map(Entry::name)
    }

    /// Whether there is a section of this name.
    pub fn has(&self, name: &str) -> bool {
        self.names().any(|found| found == name)
    }

    /// A section as an array. It is not read, except to check one of version 1.
    pub fn array<T: Pod>(&self, name: &str) -> Result<Array<T>, StoreError> {
        (self.names().position(|found| found == name))
            .filter(|&index| self.matches_own_checksum(&self.blocks.table[index]))
            .and_then(|index| Array::mapped(&self.blocks, index))
            .ok_or_else(|| StoreError::in_section(name))
    }

    /// A section that holds one value.
    pub fn value<T: Pod>(&self, name: &str) -> Result<T, StoreError> {
        self.array(name)?.first().copied().ok_or_else(|| StoreError::in_section(name))
    }

    /// Reads the whole file and compares it with its checksums.
    pub fn verify(&self) -> Result<(), StoreError> {
        match self.blocks.table.iter().find(|entry| !self.matches_own_checksum(entry)) {
            Some(entry) => Err(StoreError::in_section(entry.name())),
            None => self.blocks.verify_all(),
        }
    }

    /// At most how many bytes have been read so far to check them.
    pub fn checked_bytes(&self) -> usize {
        BLOCK_BYTES * self.blocks.passed.iter().filter(|passed| passed.load(Relaxed)).count()
    }

    /// Stops the pages that have been read from counting as this process's memory.
    pub fn release(&self) {
        self.blocks.bytes.release();
    }

    /// Only the sections of version 1 have one.
    fn matches_own_checksum(&self, entry: &Entry) -> bool {
        let Range { start, end } = entry.bytes();
        let padded = &self.blocks.bytes[start..end.next_multiple_of(ALIGNMENT)];
        self.version > 1 || crc32fast::hash(padded) == entry.checksum
    }
}

/// Whether the sections follow the header and each other, padded, up to `end`.
fn is_laid_out(table: &[Entry], end: usize) -> bool {
    let after = |start, entry: &Entry| {
        let bytes = Some(entry.bytes()).filter(|bytes| bytes.start == start)?;
        bytes.end.checked_next_multiple_of(ALIGNMENT)
    };
    table.iter().try_fold(size_of::<Header>(), after) == Some(end)
}
