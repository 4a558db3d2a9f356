//! A file's bytes, mapped or copied into memory.
#![allow(unsafe_code)]

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::ops::Deref;
use std::time::SystemTime;

use memmap2::{Mmap, MmapMut};

use crate::error::StoreError;

/// What changes when a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, Option<SystemTime>);

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Self(metadata.len(), metadata.modified().ok())
    }
}

pub(crate) struct Contents {
    bytes: Mmap,
    /// The file behind the bytes, as it was when it was mapped. A copy has none.
    mapped: Option<(File, Stamp)>,
}

impl Contents {
    pub fn map(file: File) -> io::Result<Self> {
        let stamp = file.metadata()?.into();
        // SAFETY: the bytes are only read as `Pod` values, for which every bit pattern is valid. We
        // replace files by renaming. Another program may write in place, so every public call
        // starts with `check_unchanged`; nothing can guard against a write during the call.
        Ok(Self { bytes: unsafe { Mmap::map(&file) }?, mapped: Some((file, stamp)) })
    }

    /// A copy, which nothing that happens to the file can change.
    pub fn copy(mut file: File) -> Result<Self, StoreError> {
        let stamp = Stamp::from(file.metadata()?);
        let mut bytes = MmapMut::map_anon(stamp.0.try_into().map_err(io::Error::other)?)?;
        let outcome = file.read_exact(&mut bytes);
        check(&file, stamp)?;
        outcome?;
        Ok(Self { bytes: bytes.make_read_only()?, mapped: None })
    }

    /// Fails if the mapped file has been written in place. Its pages then hold other bytes, and
    /// reading one past its new end would kill the process with SIGBUS.
    pub fn check_unchanged(&self) -> Result<(), StoreError> {
        self.mapped.as_ref().map_or(Ok(()), |(file, stamp)| check(file, *stamp))
    }

    /// Gives a mapped file's pages back to the system, which reads them again if they are used again.
    pub fn release(&self) {
        #[cfg(unix)]
        if self.mapped.is_some() {
            // SAFETY: the mapping is shared and read-only, so its contents are the same afterwards.
            let _ = unsafe { self.bytes.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

fn check(file: &File, stamp: Stamp) -> Result<(), StoreError> {
    if stamp == file.metadata()?.into() { Ok(()) } else { Err(StoreError::Overwritten) }
}

impl Deref for Contents {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}
