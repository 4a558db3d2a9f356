//! The container: a header, aligned sections, and a table that names them.
//!
//! ```text
//! header (64 bytes) | section, zero-padded to 64 | section ... | table (64 bytes a section)
//! ```

use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use memmap2::Mmap;

use crate::{Array, Replacement, mapping};

/// The first bytes of every prepared file.
pub const MAGIC: [u8; 8] = *b"\x89ROUTE\r\n";
/// The version of the container and of the road network's sections.
pub const FORMAT_VERSION: u32 = 1;
const ALIGNMENT: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// Of this header with the field zeroed, then the table.
    checksum: u32,
    table_offset: u64,
    file_length: u64,
    reserved: [u8; 32],
}

impl Header {
    fn checksum_with(mut self, table: &[Entry]) -> u32 {
        self.checksum = 0;
        checksum(&[bytemuck::bytes_of(&self), bytemuck::cast_slice(table)])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    offset: u64,
    length: u64,
    /// Of the section and its padding.
    checksum: u32,
    name: [[u8; 4]; 11],
}

impl Entry {
    fn name(&self) -> &str {
        str::from_utf8(self.name.as_flattened()).unwrap_or_default().trim_end_matches('\0')
    }

    fn bytes(&self) -> Range<usize> {
        self.offset as usize..self.offset.saturating_add(self.length) as usize
    }
}

fn checksum(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// Why a prepared file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("not a prepared map; make one with `route build`")]
    Foreign,
    /// The file ends early.
    #[error("truncated: it ends after {0} bytes; copy or build it again")]
    Truncated(u64),
    /// A later release wrote the file.
    #[error(
        "written by a newer release (format version {0}, this one reads up to {FORMAT_VERSION}); \
         upgrade route, or build the file again"
    )]
    Newer(u32),
    /// The named part is missing, malformed or fails its checksum.
    #[error("damaged in {0}; copy or build it again")]
    Damaged(String),
}

impl StoreError {
    /// The error for a section that is missing or makes no sense.
    pub fn in_section(name: &str) -> Self {
        Self::Damaged(format!("section `{name}`"))
    }
}

/// Writes sections one by one, so that each can be freed once it is on disk.
pub struct SectionWriter {
    output: Replacement,
    table: Vec<Entry>,
}

impl SectionWriter {
    /// Starts a file that appears at `path` only on [`SectionWriter::finish`].
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut output = Replacement::new(path)?;
        // The real header comes last, so a killed build leaves nothing that opens.
        output.file().write_all(bytemuck::bytes_of(&Header::zeroed()))?;
        Ok(Self { output, table: Vec::new() })
    }

    /// Appends a section. Its name has at most 44 bytes.
    pub fn put<T: Pod>(&mut self, name: &str, items: &[T]) -> io::Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let padding = &[0; ALIGNMENT][..bytes.len().next_multiple_of(ALIGNMENT) - bytes.len()];
        let file = self.output.file();
        let mut entry = Entry {
            offset: file.stream_position()?,
            length: bytes.len() as u64,
            checksum: checksum(&[bytes, padding]),
            ..Entry::zeroed()
        };
        entry.name.as_flattened_mut()[..name.len()].copy_from_slice(name.as_bytes());
        self.table.push(entry);
        file.write_all(bytes)?;
        file.write_all(padding)
    }

    /// Writes the table and the header, and moves the file into place.
    pub fn finish(mut self) -> io::Result<()> {
        let file = self.output.file();
        let table_offset = file.stream_position()?;
        file.write_all(bytemuck::cast_slice(&self.table))?;
        let mut header = Header {
            magic: MAGIC,
            version: FORMAT_VERSION,
            table_offset,
            file_length: file.stream_position()?,
            ..Header::zeroed()
        };
        header.checksum = header.checksum_with(&self.table);
        file.rewind()?;
        file.write_all(bytemuck::bytes_of(&header))?;
        self.output.commit()
    }
}

/// A mapped file of named sections. Opening reads only the header and the table.
pub struct SectionFile {
    bytes: Arc<Mmap>,
    table: Array<Entry>,
}

impl SectionFile {
    /// Maps the file at `path`.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let bytes = mapping::map(&File::open(path)?)?;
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
        let table = Array::mapped(&bytes, header.table_offset as usize..bytes.len())
            .filter(|table| header.checksum_with(table) == header.checksum)
            .ok_or_else(|| StoreError::Damaged("its header or table of sections".into()))?;
        Ok(Self { bytes, table })
    }

    /// The names of the sections, in file order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.table.iter().map(Entry::name)
    }

    /// A section as an array, without reading it.
    pub fn array<T: Pod>(&self, name: &str) -> Result<Array<T>, StoreError> {
        let entry = self.table.iter().find(|entry| entry.name() == name);
        entry
            .and_then(|entry| Array::mapped(&self.bytes, entry.bytes()))
            .ok_or_else(|| StoreError::in_section(name))
    }

    /// A section that holds one value.
    pub fn value<T: Pod>(&self, name: &str) -> Result<T, StoreError> {
        self.array(name)?.first().copied().ok_or_else(|| StoreError::in_section(name))
    }

    /// Reads the whole file and compares each section with its checksum.
    pub fn verify(&self) -> Result<(), StoreError> {
        for entry in self.table.iter() {
            let Range { start, end } = entry.bytes();
            let padded = end.checked_next_multiple_of(ALIGNMENT);
            let bytes = padded.and_then(|end| self.bytes.get(start..end));
            if bytes.map(|bytes| checksum(&[bytes])) != Some(entry.checksum) {
                return Err(StoreError::in_section(entry.name()));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn write(path: &Path, numbers: &[u32]) {
        let mut writer = SectionWriter::create(path).unwrap();
        writer.put("numbers", numbers).unwrap();
        writer.put::<u64>("nothing", &[]).unwrap();
        writer.finish().unwrap();
    }

    #[test]
    fn every_cut_and_every_flipped_byte_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.route");
        write(&path, &[1, 2, 3]);
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            fs::write(&path, &whole[..at]).unwrap();
            assert!(matches!(SectionFile::open(&path), Err(StoreError::Truncated(_))), "{at}");
            let mut damaged = whole.clone();
            damaged[at] ^= 4;
            fs::write(&path, damaged).unwrap();
            assert!(SectionFile::open(&path).and_then(|file| file.verify()).is_err(), "{at}");
        }
    }

    #[test]
    fn a_reader_keeps_its_file_and_an_abandoned_write_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.route");
        write(&path, &[1, 2, 3]);
        let before = SectionFile::open(&path).unwrap().array::<u32>("numbers").unwrap();
        write(&path, &[4]);
        SectionWriter::create(&path).unwrap().put("numbers", &[5u32]).unwrap();
        assert_eq!(*before, [1, 2, 3]);
        assert_eq!(SectionFile::open(&path).unwrap().value::<u32>("numbers").unwrap(), 4);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
