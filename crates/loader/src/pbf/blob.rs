//! The framing of a PBF file: for each block a length, a header, and the compressed blob.

use std::io::{Read, Seek, SeekFrom};

use flate2::{Decompress, FlushDecompress, Status};
use osmpbfreader::{fileformat, osmformat};
use route_graph::limits::{MAX_PBF_BLOCK_BYTES, MAX_PBF_HEADER_BYTES};

use super::wire;
use crate::error::{FETCH_AGAIN, Fault, excerpt};
use crate::format::may_inflate;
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
    pub offset: u64,
    kind: String,
    message: fileformat::Blob,
    stored_bytes: usize,
    /// Zero if it is not compressed.
    inflated_bytes: usize,
}

impl<'a> Blobs<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self { input, offset: 0, inflated_bytes: 0 }
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Reads the first blob, which must be a header that asks for nothing unknown.
    pub fn check_header(&mut self) -> Result<(), Fault> {
        // No header is so long that its length fills the first byte.
        let not_pbf = || Fault::new("not an OpenStreetMap PBF file", FETCH_AGAIN);
        if self.input.first_bytes()?.first() != Some(&0) {
            return Err(not_pbf());
        }
        match self.next()? {
            Some(blob) if blob.kind == "OSMHeader" => blob.check_features(),
            _ => Err(not_pbf()),
        }
    }

    /// The next blob with objects. Files that were joined end to end have further headers, and
    /// the format has readers pass over blobs of other kinds.
    pub fn next_data(&mut self) -> Result<Option<Blob>, Fault> {
        while let Some(blob) = self.next()? {
            match blob.kind.as_str() {
                "OSMData" => return Ok(Some(blob)),
                "OSMHeader" => blob.check_features()?,
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn data_at(&mut self, offset: u64) -> Result<Blob, Fault> {
        self.offset = self.input.reader.seek(SeekFrom::Start(offset))?;
        self.next_data()?.ok_or_else(Fault::cut_short)
    }

    fn next(&mut self) -> Result<Option<Blob>, Fault> {
        let offset = self.offset;
        (offset < self.input.length)
            .then(|| self.read_blob().map_err(|fault| fault.at(place(offset))))
            .transpose()
    }

    fn read_blob(&mut self) -> Result<Blob, Fault> {
        let offset = self.offset;
        let length = self.read(4)?.iter().fold(0, |length, &byte| length << 8 | i64::from(byte));
        let length = within(length, "bytes in a block's header", MAX_PBF_HEADER_BYTES)?;
        let mut header: fileformat::BlobHeader = wire::decode(&self.read(length)?)?;
        let stored_bytes =
            within(header.datasize().into(), "bytes in a block", MAX_PBF_BLOCK_BYTES)?;
        let message: fileformat::Blob = wire::decode(&self.read(stored_bytes)?)?;
        let declared = if message.has_raw() { 0 } else { message.raw_size().into() };
        let inflated_bytes = within(declared, "inflated bytes in a block", MAX_PBF_BLOCK_BYTES)?;
        self.inflated_bytes += inflated_bytes as u64;
        if !may_inflate(self.offset, self.inflated_bytes) {
            return Err(Fault::inflates_too_much());
        }
        Ok(Blob { offset, kind: header.take_type_(), message, stored_bytes, inflated_bytes })
    }

    fn read(&mut self, count: usize) -> Result<Vec<u8>, Fault> {
        self.offset += count as u64;
        if self.offset > self.input.length {
            return Err(Fault::cut_short());
        }
        let mut bytes = vec![0; count];
        self.input.reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn within(size: i64, what: &str, limit: usize) -> Result<usize, Fault> {
    match usize::try_from(size) {
        Ok(size) if size <= limit => Ok(size),
        Ok(_) => Err(Fault::over_limit(what, limit)),
        Err(_) => Err(Fault::damaged(format_args!("a negative number of {what}"))),
    }
}

impl Blob {
    /// The bytes that it takes to hold and inflate it.
    pub fn memory(&self) -> usize {
        self.stored_bytes + self.inflated_bytes
    }

    pub fn inflate(mut self) -> Result<Vec<u8>, Fault> {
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
            return Err(Fault::damaged("it does not inflate to its declared size"));
        }
        Ok(bytes)
    }

    fn unsupported_compression(&self) -> Fault {
        let method = match &self.message {
            message if message.has_lzma_data() => "lzma",
            message if message.has_OBSOLETE_bzip2_data() => "bzip2",
            message if wire::newer_field(message, ZSTD_FIELD).is_some() => "zstd",
            _ => return Fault::damaged("it holds no data"),
        };
        Fault::new(
            format_args!("{method} compression is not supported"),
            "write the file again with zlib, lz4 or no compression",
        )
    }

    fn check_features(self) -> Result<(), Fault> {
        let place = place(self.offset);
        let header = self.inflate().and_then(|bytes| wire::decode(&bytes));
        let header: osmformat::HeaderBlock = header.map_err(|fault| fault.at(place))?;
        header.required_features.iter().try_for_each(|feature| match feature.as_str() {
            "OsmSchema-V0.6" | "DenseNodes" | "LocationsOnWays" => Ok(()),
            "HistoricalInformation" => Err(Fault::history()),
            other => Err(Fault::new(
                format_args!("it requires the unknown feature \"{}\"", excerpt(other)),
                "have the tool that made it write a plain OpenStreetMap file",
            )),
        })
    }
}
