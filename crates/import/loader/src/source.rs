//! Where a map's bytes come from.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use crate::error::ReadError;

/// One OpenStreetMap file. Its name's extension gives its format.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A file on disk.
    File(&'a Path),
    /// A file in memory.
    Bytes {
        /// Its name, with an extension.
        name: &'a str,
        /// Its content.
        bytes: &'a [u8],
    },
}

pub(crate) trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

/// An open source.
pub(crate) struct Input<'a> {
    pub reader: Box<dyn ReadSeek + 'a>,
    pub length: u64,
}

impl<'a> Source<'a> {
    pub(crate) fn name(&self) -> Cow<'a, str> {
        match *self {
            Self::File(path) => path.to_string_lossy(),
            Self::Bytes { name, .. } => name.into(),
        }
    }

    pub(crate) fn open(&self) -> Result<Input<'a>, ReadError> {
        match *self {
            Self::File(path) => {
                let metadata = fs::metadata(path)?;
                if !metadata.is_file() {
                    let kind = if metadata.is_dir() { "a folder" } else { "a pipe or a device" };
                    return Err(ReadError::new(format_args!("this is {kind}"), "name a map file"));
                }
                Ok(Input { reader: Box::new(File::open(path)?), length: metadata.len() })
            }
            Self::Bytes { bytes, .. } => {
                Ok(Input { reader: Box::new(Cursor::new(bytes)), length: bytes.len() as u64 })
            }
        }
    }
}

impl Input<'_> {
    /// Enough of the start to tell what kind of file this is.
    pub fn first_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(1024).read_to_end(&mut bytes)?;
        self.reader.rewind()?;
        Ok(bytes)
    }
}
