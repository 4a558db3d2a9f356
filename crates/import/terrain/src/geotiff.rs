//! GeoTIFF in degrees. The `tiff` crate decodes it, and this places it.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use crate::limits::{MAX_TIFF_BLOCK_BYTES, MAX_TIFF_SIDE};
use crate::raster::{Grid, RasterError, ReadBlock, Source};

type Decoder = tiff::decoder::Decoder<BufReader<File>>;

// GeoKeys of the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const ANGULAR_UNITS: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const VERTICAL_UNITS: u16 = 4099;
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// What the stored numbers mean.
#[derive(Clone, Copy)]
struct Encoding {
    no_data: Option<f32>,
    scale: f64,
    offset: f64,
}

pub(crate) fn source(path: &Path) -> Result<Source, RasterError> {
    let explain = |error| with_remedy(path, error);
    let mut decoder = open(path).map_err(explain)?;
    if !matches!(
        decoder.colortype().map_err(explain)?,
        ColorType::Gray(8..) | ColorType::GrayA(_) | ColorType::Multiband { .. }
    ) {
        return Err("a picture, not a band of heights".into());
    }
    let keys = GeoKeys::read(&mut decoder)?;
    let grid = grid(&mut decoder, &keys, path)?;
    let encoding = encoding(&mut decoder, &keys)?;
    let (width, height) = decoder.chunk_dimensions();
    let block = [width.clamp(1, grid.size[0]), height.clamp(1, grid.size[1])];
    let owned = path.to_owned();
    let open = move || -> Result<ReadBlock, RasterError> {
        let (mut decoder, path) = (open(&owned)?, owned.clone());
        // GDAL's sparse files leave out the blocks that are all void.
        let sizes = [Tag::TileByteCounts, Tag::StripByteCounts]
            .into_iter()
            .find_map(|tag| decoder.get_tag_u64_vec(tag).ok())
            .unwrap_or_default();
        Ok(Box::new(move |index| {
            let size = *sizes.get(index as usize).ok_or("a block is missing")?;
            let (width, height) = decoder.chunk_data_dimensions(index);
            let count = width as usize * height as usize;
            if size == 0 && count <= MAX_TIFF_BLOCK_BYTES / 4 {
                return Ok(vec![f32::NAN; count]);
            }
            let values = decoder.read_chunk(index).map_err(|error| with_remedy(&path, error))?;
            Ok(encoding.metres(values, count))
        }))
    };
    Ok(Source { path: path.into(), grid, block, open: Box::new(open) })
}

fn open(path: &Path) -> Result<Decoder, TiffError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_TIFF_BLOCK_BYTES;
    limits.intermediate_buffer_size = MAX_TIFF_BLOCK_BYTES;
    Ok(Decoder::new(BufReader::new(File::open(path)?))?.with_limits(limits))
}

fn with_remedy(path: &Path, error: TiffError) -> RasterError {
    let remedy =
        format!("`gdal_translate -co TILED=YES -co COMPRESS=DEFLATE {} heights.tif`", quoted(path));
    match error {
        TiffError::LimitsExceeded => format!(
            "a block is over the limit of {} MiB; {remedy} makes smaller ones",
            MAX_TIFF_BLOCK_BYTES >> 20
        ),
        TiffError::UnsupportedError(cause) => format!("{cause}; {remedy} makes it readable"),
        TiffError::IoError(cause) if cause.kind() != std::io::ErrorKind::UnexpectedEof => {
            cause.to_string()
        }
        cause => format!("not a whole TIFF file: {cause}"),
    }
    .into()
}

/// A path as a shell takes it.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The GeoKey directory: a header and then, for each key, its id, tag, count and value or index.
struct GeoKeys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
}

impl GeoKeys {
    fn read(decoder: &mut Decoder) -> Result<Self, RasterError> {
        let directory = decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        Ok(Self { directory, doubles: doubles(decoder, Tag::GeoDoubleParamsTag)? })
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.directory.chunks_exact(4).skip(1).find(|entry| entry[0] == key).map(|entry| entry[3])
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.code(key)?)).copied()
    }
}

fn doubles(decoder: &mut Decoder, tag: Tag) -> Result<Vec<f64>, RasterError> {
    Ok(decoder.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
}

fn grid(decoder: &mut Decoder, keys: &GeoKeys, path: &Path) -> Result<Grid, RasterError> {
    let (columns, rows) = decoder.dimensions()?;
    if columns.max(rows) > MAX_TIFF_SIDE {
        return Err(format!("more than the limit of {MAX_TIFF_SIDE} values a side").into());
    }
    let warp = |why: &str| -> RasterError {
        let command = format!("gdalwarp -t_srs EPSG:4326 -r bilinear {} heights.tif", quoted(path));
        format!("{why}; `{command}` converts it").into()
    };
    if keys.code(MODEL_TYPE).is_some_and(|model| model != 2)
        || keys.code(ANGULAR_UNITS).is_some_and(|unit| !matches!(unit, 9102 | 9122))
    {
        return Err(warp("its projection is not degrees of latitude and longitude"));
    }
    // Datums on WGS 84's ellipsoid agree with it to a few metres; older ones are hundreds away.
    if keys.double(SEMI_MAJOR_AXIS).is_some_and(|metres| (metres - 6_378_137.0).abs() > 3.0) {
        return Err(warp("its datum is not WGS 84"));
    }
    let scale = doubles(decoder, Tag::ModelPixelScaleTag)?;
    let tie = doubles(decoder, Tag::ModelTiepointTag)?;
    let matrix = doubles(decoder, Tag::ModelTransformationTag)?;
    let (corner, step) = match (&scale[..], &tie[..], &matrix[..]) {
        (&[east, south, ..], &[column, row, _, lon, lat, _], _) => {
            ([lon - column * east, lat + row * south], [east, -south])
        }
        (_, _, &[east, 0.0, _, lon, 0.0, north, _, lat, ..]) => ([lon, lat], [east, north]),
        (_, [], []) => return Err("a plain TIFF, which does not say where on Earth it lies".into()),
        _ => return Err(warp("its rows do not run from west to east")),
    };
    // Unless a pixel is a point, the corner is that of its area.
    let shift = if keys.code(RASTER_TYPE) == Some(2) { 0.0 } else { 0.5 };
    let origin = [0, 1].map(|axis| corner[axis] + shift * step[axis]);
    let grid = Grid { origin, step, size: [columns, rows] };
    let is_on_earth = grid.latitudes().iter().all(|lat| lat.abs() <= 91.0)
        && origin[0].abs() <= 361.0
        && step.iter().all(|step| step.is_normal() && step.abs() <= 360.0);
    if is_on_earth { Ok(grid) } else { Err(warp("its coordinates are not degrees")) }
}

fn encoding(decoder: &mut Decoder, keys: &GeoKeys) -> Result<Encoding, RasterError> {
    let mut text = |tag| -> Result<String, TiffError> {
        decoder.find_tag(tag)?.map_or(Ok(String::new()), |value| value.into_string())
    };
    let (no_data, metadata) = (text(Tag::GdalNodata)?, text(GDAL_METADATA)?);
    // GDAL writes `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
    let item = |role: &str| {
        let (_, rest) = metadata.split_once(&format!("sample=\"0\" role=\"{role}\">"))?;
        rest.split('<').next()
    };
    let number = |role| item(role).and_then(|text| text.trim().parse::<f64>().ok());
    let is_feet = matches!(keys.code(VERTICAL_UNITS), Some(9002 | 9003))
        || item("unittype")
            .is_some_and(|unit| ["ft", "foot", "feet"].iter().any(|end| unit.ends_with(end)));
    let unit = if is_feet { 0.3048 } else { 1.0 };
    Ok(Encoding {
        no_data: no_data.trim().parse::<f64>().ok().map(|value| value as f32),
        scale: number("scale").unwrap_or(1.0) * unit,
        offset: number("offset").unwrap_or(0.0) * unit,
    })
}

impl Encoding {
    /// The first band of a block of `count` pixels.
    fn metres(self, block: DecodingResult, count: usize) -> Vec<f32> {
        match block {
            DecodingResult::U8(values) => self.band(&values, count, f32::from),
            DecodingResult::I8(values) => self.band(&values, count, f32::from),
            DecodingResult::U16(values) => self.band(&values, count, f32::from),
            DecodingResult::I16(values) => self.band(&values, count, f32::from),
            DecodingResult::U32(values) => self.band(&values, count, |value| value as f32),
            DecodingResult::I32(values) => self.band(&values, count, |value| value as f32),
            DecodingResult::U64(values) => self.band(&values, count, |value| value as f32),
            DecodingResult::I64(values) => self.band(&values, count, |value| value as f32),
            DecodingResult::F16(values) => self.band(&values, count, f32::from),
            DecodingResult::F32(values) => self.band(&values, count, f32::from),
            DecodingResult::F64(values) => self.band(&values, count, |value| value as f32),
        }
    }

    fn band<T: Copy>(self, values: &[T], count: usize, number: fn(T) -> f32) -> Vec<f32> {
        let bands = (values.len() / count.max(1)).max(1);
        let metres = |value: f32| match self.no_data {
            Some(void) if value == void => f32::NAN,
            _ => (f64::from(value) * self.scale + self.offset) as f32,
        };
        values.iter().step_by(bands).map(|&value| metres(number(value))).collect()
    }
}
