//! Writing a file of sections.

use std::io::{self, Seek, Write};
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use crate::blocks::Blocks;
use crate::contents::Contents;
use crate::layout::{ALIGNMENT, BLOCK_BYTES, Entry, FORMAT_VERSION, Header, MAGIC};
use crate::reader::SectionFile;
use crate::replacement::Replacement;

/// Writes sections one by one, so that each can be freed once it is on disk.
pub struct SectionWriter {
    output: Replacement,
    length: usize,
    table: Vec<Entry>,
    checksums: Vec<u32>,
}

impl SectionWriter {
    /// Starts a file that appears at `path` only on [`SectionWriter::finish`].
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut output = Replacement::new(path)?;
        // The real header comes last, so nothing opens that is not whole.
        output.file().write_all(bytemuck::bytes_of(&Header::zeroed()))?;
        let (table, checksums) = Default::default();
        Ok(Self { output, length: size_of::<Header>(), table, checksums })
    }

    /// Appends a section. Its name has at most 44 bytes.
    pub fn put<T: Pod>(&mut self, name: &str, items: &[T]) -> io::Result<()> {
        self.put_parts(name, [items])
    }

    /// Appends a section that is never in memory whole. Each part is one write.
    pub fn put_parts<T: Pod>(
        &mut self,
        name: &str,
        parts: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> io::Result<()> {
        let (mut length, mut hasher) = (0, crc32fast::Hasher::new());
        for part in parts {
            let mut bytes: &[u8] = bytemuck::cast_slice(part.as_ref());
            self.output.file().write_all(bytes)?;
            while !bytes.is_empty() {
                let piece;
                (piece, bytes) =
                    bytes.split_at(bytes.len().min(BLOCK_BYTES - length % BLOCK_BYTES));
                hasher.update(piece);
                length += piece.len();
                if length.is_multiple_of(BLOCK_BYTES) {
                    self.checksums.push(std::mem::take(&mut hasher).finalize());
                }
            }
        }
        let padding = &[0; ALIGNMENT][..length.next_multiple_of(ALIGNMENT) - length];
        hasher.update(padding);
        self.checksums.push(hasher.finalize());
        self.table.push(Entry::new(name, self.length..self.length + length));
        self.length += length + padding.len();
        self.output.file().write_all(padding)?;
        self.output.start_flushing();
        Ok(())
    }

    /// Maps the sections written so far, so that their copies on the heap can go.
    pub fn written(&mut self) -> io::Result<SectionFile> {
        let bytes = Contents::map(self.output.file().try_clone()?)?;
        let blocks = Blocks::new(Default::default(), bytes, self.table.clone(), None);
        Ok(SectionFile::new(blocks, FORMAT_VERSION))
    }

    /// Writes the checksums, the table and the header, and moves the file into place.
    pub fn finish(mut self) -> io::Result<()> {
        let mut tail: Vec<u8> = bytemuck::cast_slice(&self.checksums).to_vec();
        tail.resize(tail.len().next_multiple_of(ALIGNMENT), 0);
        let table_offset = (self.length + tail.len()) as u64;
        tail.extend_from_slice(bytemuck::cast_slice(&self.table));
        let mut header = Header {
            magic: MAGIC,
            version: FORMAT_VERSION,
            table_offset,
            file_length: (self.length + tail.len()) as u64,
            checksums_offset: self.length as u64,
            ..Header::zeroed()
        };
        header.checksum = header.checksum_with(&tail);
        let file = self.output.file();
        file.write_all(&tail)?;
        file.rewind()?;
        file.write_all(bytemuck::bytes_of(&header))?;
        self.output.commit()
    }
}
