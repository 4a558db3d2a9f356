//! One band of a TIFF file, read a block at a time, and the band that masks it.

use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::ZlibDecoder;
use tiff::tags::{CompressionMethod, Tag};
use tiff::{TiffError, TiffResult, TiffUnsupportedError};

use super::encoding::Encoding;
use super::{Decoder, open, sidecar, with_remedy};
use crate::limits::MAX_TIFF_BLOCK_BYTES;
use crate::raster::{Grid, Layer, RasterError, ReadBlock};

/// The `NewSubfileType` of the mask of the full image. An overview's mask has 5.
const MASK_SUBFILE: u32 = 4;
/// The `PhotometricInterpretation` of a mask.
const TRANSPARENCY_MASK: u16 = 4;
/// A file has an image and a mask for each of its overviews.
const MAX_IMAGES: usize = 64;

#[derive(Clone)]
pub(super) struct Band {
    path: PathBuf,
    /// Which of the file's images it is in.
    image: usize,
    /// Which of each pixel's samples it is.
    sample: usize,
}

/// The band that is 0 where the first has no value: GDAL's `FILE.msk`, a mask inside the file, or
/// an alpha band. It leaves `decoder` at any image.
pub(super) fn mask(
    decoder: &mut Decoder,
    path: &Path,
    grid: Grid,
) -> Result<Option<Layer>, RasterError> {
    let layer = |band: Band, decoder: &mut Decoder| {
        if decoder.dimensions()? != grid.size.into() {
            return Err("its mask has another size than its heights".into());
        }
        Ok(Some(band.layer(decoder, grid, Encoding::PLAIN)))
    };
    let outside = sidecar(path, ".msk");
    if outside.is_file() {
        let mut decoder = open(&outside).map_err(|cause| format!("its .msk file: {cause}"))?;
        return layer(Band::first(&outside), &mut decoder);
    }
    let samples: usize = decoder.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
    let extras: Vec<u16> = decoder.find_tag_unsigned_vec(Tag::ExtraSamples)?.unwrap_or_default();
    if let Some(alpha) = extras.iter().position(|extra| matches!(extra, 1 | 2)) {
        let sample = samples.saturating_sub(extras.len()) + alpha;
        return layer(Band { sample, ..Band::first(path) }, decoder);
    }
    for image in 1..MAX_IMAGES {
        if !decoder.more_images() {
            break;
        }
        decoder.next_image().map_err(|error| with_remedy(path, error))?;
        if decoder.find_tag_unsigned(Tag::NewSubfileType)? == Some(MASK_SUBFILE) {
            return layer(Band { image, ..Band::first(path) }, decoder);
        }
    }
    Ok(None)
}

impl Band {
    pub fn first(path: &Path) -> Self {
        Self { path: path.into(), image: 0, sample: 0 }
    }

    /// `decoder` must be at the band's image.
    pub fn layer(self, decoder: &mut Decoder, grid: Grid, encoding: Encoding) -> Layer {
        let (width, height) = decoder.chunk_dimensions();
        let block = [width.clamp(1, grid.size[0]), height.clamp(1, grid.size[1])];
        Layer { block, open: Box::new(move || self.clone().open(encoding)) }
    }

    fn open(self, encoding: Encoding) -> Result<ReadBlock, RasterError> {
        let mut decoder = open(&self.path)?;
        decoder.seek_to_image(self.image)?;
        let mut list = |tags: [Tag; 2]| {
            tags.into_iter().find_map(|tag| decoder.get_tag_u64_vec(tag).ok()).unwrap_or_default()
        };
        let offsets = list([Tag::TileOffsets, Tag::StripOffsets]);
        let sizes = list([Tag::TileByteCounts, Tag::StripByteCounts]);
        let samples = decoder.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1usize).max(1);
        // Either each band has blocks of its own, or a pixel's samples lie together.
        let (blocks_before, first, step) =
            match decoder.find_tag_unsigned::<u16>(Tag::PlanarConfiguration)? {
                Some(2) => (sizes.len() / samples * self.sample, 0, 1),
                _ => (0, self.sample, samples),
            };
        let is_bit_mask =
            decoder.find_tag_unsigned(Tag::PhotometricInterpretation)? == Some(TRANSPARENCY_MASK);
        Ok(Box::new(move |index| {
            let stored = blocks_before + index as usize;
            let (&offset, &size) =
                offsets.get(stored).zip(sizes.get(stored)).ok_or("a block is missing")?;
            let (width, height) = decoder.chunk_data_dimensions(index);
            let count = width as usize * height as usize;
            let values = match size {
                _ if count > MAX_TIFF_BLOCK_BYTES => Err(TiffError::LimitsExceeded),
                // GDAL's sparse files leave out the blocks that are all void.
                0 => Ok(vec![f32::NAN; count]),
                _ if is_bit_mask => bits(&mut decoder, offset, [width, height]),
                _ => decoder.read_chunk(stored as u32).map(|b| encoding.decode(b, first, step)),
            };
            values.map_err(|error| with_remedy(&self.path, error))
        }))
    }
}

/// A block of a mask with one bit for each pixel, which the `tiff` crate does not decode.
fn bits(decoder: &mut Decoder, offset: u64, [width, height]: [u32; 2]) -> TiffResult<Vec<f32>> {
    let row_bytes = decoder.chunk_dimensions().0.div_ceil(8) as usize;
    if row_bytes.saturating_mul(height as usize) > MAX_TIFF_BLOCK_BYTES {
        return Err(TiffError::LimitsExceeded);
    }
    let depth = decoder.find_tag_unsigned(Tag::BitsPerSample)?.unwrap_or(1);
    if depth != 1 {
        return Err(TiffUnsupportedError::UnsupportedSampleDepth(depth).into());
    }
    let method = decoder.find_tag_unsigned(Tag::Compression)?.unwrap_or(1);
    let mut bytes = vec![0; row_bytes * height as usize];
    decoder.goto_offset_u64(offset)?;
    match CompressionMethod::from_u16_exhaustive(method) {
        CompressionMethod::None => decoder.inner().read_exact(&mut bytes)?,
        CompressionMethod::Deflate | CompressionMethod::OldDeflate => {
            ZlibDecoder::new(decoder.inner()).read_exact(&mut bytes)?;
        }
        other => return Err(TiffUnsupportedError::UnsupportedCompressionMethod(other).into()),
    }
    let bit = |row: &[u8], column: usize| f32::from(row[column / 8] >> (7 - column % 8) & 1);
    let rows = bytes.chunks(row_bytes);
    Ok(rows.flat_map(|row| (0..width as usize).map(move |column| bit(row, column))).collect())
}
