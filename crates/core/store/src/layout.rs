//! The container: a header, aligned sections, their checksums, and a table that names them.
//!
//! ```text
//! header (64 bytes) | section, zero-padded to 64 | ... | checksums | table (64 bytes a section)
//! ```

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// The first bytes of every prepared file.
pub const MAGIC: [u8; 8] = *b"\x89ROUTE\r\n";
/// The version of the container and of the road network's sections.
pub const FORMAT_VERSION: u32 = 2;
pub(crate) const ALIGNMENT: usize = 64;
/// A section has a checksum for each block of this length, and one for the rest, padding included.
pub(crate) const BLOCK_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    pub magic: [u8; 8],
    pub version: u32,
    /// Of this header with the field zeroed, then of all that follows the sections.
    pub checksum: u32,
    pub table_offset: u64,
    pub file_length: u64,
    /// Zero in version 1, which has a checksum for each section instead.
    pub checksums_offset: u64,
    pub reserved: [u8; 24],
}

impl Header {
    pub fn checksum_with(mut self, tail: &[u8]) -> u32 {
        self.checksum = 0;
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(bytemuck::bytes_of(&self));
        hasher.update(tail);
        hasher.finalize()
    }

    pub fn sections_end(&self) -> usize {
        (if self.version == 1 { self.table_offset } else { self.checksums_offset }) as usize
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    pub offset: u64,
    pub length: u64,
    /// In version 1, of the section and its padding. Zero since.
    pub checksum: u32,
    name: [[u8; 4]; 11],
}

impl Entry {
    pub fn new(name: &str, bytes: Range<usize>) -> Self {
        let mut entry =
            Self { offset: bytes.start as u64, length: bytes.len() as u64, ..Self::zeroed() };
        entry.name.as_flattened_mut()[..name.len()].copy_from_slice(name.as_bytes());
        entry
    }

    pub fn name(&self) -> &str {
        str::from_utf8(self.name.as_flattened()).unwrap_or_default().trim_end_matches('\0')
    }

    pub fn block_count(&self) -> usize {
        (self.length as usize / BLOCK_BYTES) + 1
    }

    pub fn bytes(&self) -> Range<usize> {
        self.offset as usize..self.offset.saturating_add(self.length) as usize
    }
}
