//! The framing of a PBF file: for each block a length, a header, and the compressed blob.

use std::io::{Read, Seek, SeekFrom};

use flate2::{Decompress, FlushDecompress, Status};
use osmpbfreader::{fileformat, osmformat};
use route_graph::limits::{MAX_PBF_BLOCK_BYTES, MAX_PBF_HEADER_BYTES};

use super::{block, wire};
use crate::error::{FETCH_AGAIN, ReadError, excerpt};
use crate::format::may_inflate;
use crate::objects::Kind;
use crate::source::Input;

const LZ4_FIELD: u32 = 6;
const ZSTD_FIELD: u32 = 7;

pub(super) fn place(offset: u64) -> String {
    format!("block at byte {offset}")
}

/// Reads a file's blobs.
pub(super) struct Blobs<'a> {
    input: Input<'a>,
    offset: u64,
    /// The sum over the blobs read so far.
    inflated_bytes: u64,
}

/// A block that is still compressed.
pub(super) struct Blob {
    message: fileformat::Blob,
    stored_bytes: usize,
    /// Zero if it is not compressed.
    inflated_bytes: usize,
}

impl<'a> Blobs<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self { input, offset: 0, inflated_bytes: 0 }
    }

    /// Reads the first blob, which must be a header that asks for nothing unknown.
    fn check_header(&mut self) -> Result<(), ReadError> {
        // No header is so long that its length fills the first byte.
        let not_pbf = || ReadError::new("not an OpenStreetMap PBF file", FETCH_AGAIN);
        if self.input.first_bytes()?.first() != Some(&0) {
            return Err(not_pbf());
        }
        match self.at_next(Self::read_header)? {
            (kind, stored_bytes) if kind == "OSMHeader" => self.check_features(0, stored_bytes),
            _ => Err(not_pbf()),
        }
    }

    /// Where the blobs with objects start. Files that were joined end to end have further headers,
    /// and the format has readers pass over blobs of other kinds.
    pub fn data_offsets(&mut self) -> Result<Vec<u64>, ReadError> {
        self.check_header()?;
        let mut offsets = Vec::new();
        while self.offset < self.input.length {
            let offset = self.offset;
            let (kind, stored_bytes) = self.at_next(Self::read_header)?;
            if kind == "OSMHeader" {
                self.check_features(offset, stored_bytes)?;
                continue;
            }
            offsets.extend((kind == "OSMData").then_some(offset));
            self.offset = self.input.reader.seek(SeekFrom::Current(stored_bytes as i64))?;
            if self.offset > self.input.length {
                return Err(ReadError::truncated().at(place(offset)));
            }
        }
        Ok(offsets)
    }

    pub fn data_at(&mut self, offset: u64) -> Result<Blob, ReadError> {
        self.offset = self.input.reader.seek(SeekFrom::Start(offset))?;
        self.at_next(|blobs| blobs.read_header().and_then(|header| blobs.read_blob(header.1)))
    }

    /// Names the next blob as the place of an error.
    fn at_next<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let offset = self.offset;
        read(self).map_err(|error| error.at(place(offset)))
    }

    /// A blob's kind and length.
    fn read_header(&mut self) -> Result<(String, usize), ReadError> {
        let length = self.read(4)?.iter().fold(0, |length, &byte| length << 8 | i64::from(byte));
        let length = within(length, "bytes in a block's header", MAX_PBF_HEADER_BYTES)?;
        let mut header: fileformat::BlobHeader = wire::decode(&self.read(length)?)?;
        let stored = within(header.datasize().into(), "bytes in a block", MAX_PBF_BLOCK_BYTES)?;
        Ok((header.take_type_(), stored))
    }

    fn read_blob(&mut self, stored_bytes: usize) -> Result<Blob, ReadError> {
        let message: fileformat::Blob = wire::decode(&self.read(stored_bytes)?)?;
        let declared = if message.has_raw() { 0 } else { message.raw_size().into() };
        let inflated_bytes = within(declared, "inflated bytes in a block", MAX_PBF_BLOCK_BYTES)?;
        self.inflated_bytes += inflated_bytes as u64;
        if !may_inflate(self.offset, self.inflated_bytes) {
            return Err(ReadError::inflates_too_much());
        }
        Ok(Blob { message, stored_bytes, inflated_bytes })
    }

    fn check_features(&mut self, offset: u64, stored_bytes: usize) -> Result<(), ReadError> {
        let bytes = self.read_blob(stored_bytes).and_then(Blob::inflate);
        let header = bytes.and_then(|bytes| wire::decode(&bytes));
        let header: osmformat::HeaderBlock = header.map_err(|error| error.at(place(offset)))?;
        header.required_features.iter().try_for_each(|feature| match feature.as_str() {
            "OsmSchema-V0.6" | "DenseNodes" | "LocationsOnWays" => Ok(()),
            "HistoricalInformation" => Err(ReadError::history()),
            other => Err(ReadError::new(
                format_args!("it requires the unknown feature \"{}\"", excerpt(other)),
                "have the tool that made it write a plain OpenStreetMap file",
            )),
        })
    }

    fn read(&mut self, count: usize) -> Result<Vec<u8>, ReadError> {
        self.offset += count as u64;
        if self.offset > self.input.length {
            return Err(ReadError::truncated());
        }
        let mut bytes = vec![0; count];
        self.input.reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn within(size: i64, what: &str, limit: usize) -> Result<usize, ReadError> {
    match usize::try_from(size) {
        Ok(size) if size <= limit => Ok(size),
        Ok(_) => Err(ReadError::over_limit(what, limit)),
        Err(_) => Err(ReadError::damaged(format_args!("a negative number of {what}"))),
    }
}

impl Blob {
    /// The bytes that it takes to hold and inflate it.
    pub fn memory(&self) -> usize {
        self.stored_bytes + self.inflated_bytes
    }

    /// The kind of its first object, for which little of it needs inflating.
    pub fn first_kind(self) -> Option<Kind> {
        let Some(zlib) = &self.message.zlib_data else {
            let bytes = self.inflate().ok()?;
            return block::first_kind(|length| Some(bytes[..length.min(bytes.len())].into()));
        };
        block::first_kind(|length| {
            let mut bytes = Vec::with_capacity(length.min(self.inflated_bytes));
            Decompress::new(true).decompress_vec(zlib, &mut bytes, FlushDecompress::None).ok()?;
            Some(bytes)
        })
    }

    pub fn inflate(mut self) -> Result<Vec<u8>, ReadError> {
        if let Some(raw) = self.message.raw.take() {
            return Ok(raw);
        }
        let mut bytes = vec![0; self.inflated_bytes];
        let length = if let Some(zlib) = &self.message.zlib_data {
            let mut inflater = Decompress::new(true);
            let status = inflater.decompress(zlib, &mut bytes, FlushDecompress::Finish);
            matches!(status, Ok(Status::StreamEnd)).then_some(inflater.total_out() as usize)
        } else if let Some(lz4) = wire::newer_field(&self.message, LZ4_FIELD) {
            lz4_flex::block::decompress_into(lz4, &mut bytes).ok()
        } else {
            return Err(self.unsupported_compression());
        };
        if length != Some(bytes.len()) {
            return Err(ReadError::damaged("it does not inflate to its declared size"));
        }
        Ok(bytes)
    }

    fn unsupported_compression(&self) -> ReadError {
        let method = match &self.message {
            message if message.has_lzma_data() => "lzma",
            message if message.has_OBSOLETE_bzip2_data() => "bzip2",
            message if wire::newer_field(message, ZSTD_FIELD).is_some() => "zstd",
            _ => return ReadError::damaged("it holds no data"),
        };
        ReadError::new(
            format_args!("{method} compression is not supported"),
            "write the file again with zlib, lz4 or no compression",
        )
    }
}
