//! GeoTIFF in degrees. The `tiff` crate decodes it; `placement` says where its values lie,
//! `encoding` what they mean, and `band` reads them and their mask.

mod band;
mod encoding;
mod keys;
mod placement;

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use tiff::decoder::Limits;
use tiff::{ColorType, TiffError};

use crate::label::Label;
use crate::limits::MAX_TIFF_BLOCK_BYTES;
use crate::raster::{RasterError, Source};
use band::Band;
use encoding::Encoding;
use keys::GeoKeys;

type Decoder = tiff::decoder::Decoder<BufReader<File>>;

/// The first band. `None` for a picture or a mask, which has colours or only 8 bits.
///
/// Eight bits are heights only if the file gives them a unit or a scale, or its name says so.
pub(crate) fn source(path: &Path, label: Label) -> Result<Option<Source>, RasterError> {
    let mut decoder = open(path)?;
    let Ok(ColorType::Gray(bits @ 8..) | ColorType::Multiband { bit_depth: bits @ 8.., .. }) =
        decoder.colortype()
    else {
        return Ok(None);
    };
    let keys = GeoKeys::read(&mut decoder)?;
    let encoding = Encoding::read(&mut decoder, &keys, path)?;
    if bits == 8 && !encoding.is_declared && label > Label::Heights {
        return Ok(None);
    }
    let grid = placement::grid(&mut decoder, &keys, path).map_err(|cause| {
        if encoding.has_unit || !placement::is_in_feet(&keys) {
            return cause;
        }
        let command = format!("gdal_edit.py -units ft {}", quoted(&path.to_string_lossy()));
        format!("{cause}. If its heights are in feet as its grid is, first say so with `{command}`")
            .into()
    })?;
    let values = Band::first(path).layer(&mut decoder, grid, encoding);
    let mask = band::mask(&mut decoder, path, grid)?;
    let label = if bits == 8 { label.max(Label::Doubtful) } else { label };
    Ok(Some(Source { path: path.into(), label, grid, values, mask }))
}

fn open(path: &Path) -> Result<Decoder, RasterError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_TIFF_BLOCK_BYTES;
    limits.intermediate_buffer_size = MAX_TIFF_BLOCK_BYTES;
    let decoder = Decoder::new(BufReader::new(File::open(path)?));
    Ok(decoder.map_err(|error| with_remedy(path, error))?.with_limits(limits))
}

fn with_remedy(path: &Path, error: TiffError) -> RasterError {
    let remedy = gdal("gdal_translate -co TILED=YES -co COMPRESS=DEFLATE", path, "tiled");
    match error {
        TiffError::LimitsExceeded => format!(
            "a block is over the limit of {} MiB; {remedy} makes smaller ones",
            MAX_TIFF_BLOCK_BYTES >> 20
        ),
        TiffError::UnsupportedError(cause) => format!("{cause}; {remedy} makes it readable"),
        TiffError::IoError(cause) if cause.kind() != ErrorKind::UnexpectedEof => cause.to_string(),
        cause => format!("not a whole TIFF file: {cause}"),
    }
    .into()
}

/// A command that converts the file. Its output is named after the input: given a file that
/// exists, `gdalwarp` would paint into it and crop the new tile.
fn gdal(command: &str, path: &Path, suffix: &str) -> String {
    let output = format!("{}-{suffix}.tif", path.file_stem().unwrap_or_default().display());
    format!("`{command} {} {}`", quoted(&path.to_string_lossy()), quoted(&output))
}

/// A path as a shell takes it.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The file beside `path` whose name has this further extension.
fn sidecar(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(extension);
    name.into()
}
