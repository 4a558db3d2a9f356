//! How a GeoTIFF's numbers become metres.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use route_graph::imperial::FOOT_M;
use tiff::TiffError;
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::Decoder;
use super::keys::{GeoKeys, doubles};
use crate::raster::RasterError;

// Keys of the GeoTIFF standard.
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// The heights in feet of the EPSG registry (version 10.076).
const VERTICAL_CRS_IN_FEET: [u16; 9] = [5702, 5754, 6130, 6131, 6132, 6360, 8050, 8052, 8228];
/// The start of a sidecar file has the first band's settings, before its histogram.
const SIDECAR_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Encoding {
    no_data: Option<f32>,
    scale: f64,
    offset: f64,
    /// Whether the file gives its values a unit of length or a scale.
    pub is_declared: bool,
    /// Whether the unit is known, if only from the vertical system. Otherwise it is the metre.
    pub has_unit: bool,
}

impl Encoding {
    /// Numbers as they are stored.
    pub const PLAIN: Self =
        Self { no_data: None, scale: 1.0, offset: 0.0, is_declared: false, has_unit: false };

    /// As in GDAL, a sidecar `FILE.aux.xml` overrules the file's metadata, and that its GeoKeys.
    pub fn read(decoder: &mut Decoder, keys: &GeoKeys, path: &Path) -> Result<Self, RasterError> {
        let mut text = |tag| -> Result<String, TiffError> {
            decoder.find_tag(tag)?.map_or(Ok(String::new()), |value| value.into_string())
        };
        let (no_data, metadata) = (text(Tag::GdalNodata)?, text(GDAL_METADATA)?);
        let sidecar = first_band_of_sidecar(path)?;
        // These hold `<Scale>0.1</Scale>` and `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
        let setting = |name: &str| {
            let item = format!("sample=\"0\" role=\"{}\"", name.to_ascii_lowercase());
            text_after(&sidecar, &format!("<{name}")).or_else(|| text_after(&metadata, &item))
        };
        let number = |name| setting(name).and_then(|text| text.parse::<f64>().ok());

        let of_keys = match (keys.epsg(VERTICAL_UNITS), keys.epsg(VERTICAL_CRS)) {
            // The kinds of foot differ by less than a height's error.
            (Some(9002 | 9003), _) => Some(FOOT_M),
            (None, Some(code)) if VERTICAL_CRS_IN_FEET.contains(&code) => Some(FOOT_M),
            (unit, system) => unit.or(system).map(|_| 1.0),
        };
        let unit = setting("UnitType").and_then(metres_in).or(of_keys);
        // With a vertical system, the scale and the offset are the third axis of the placement.
        let scales = doubles(decoder, Tag::ModelPixelScaleTag)?;
        let third_axis = match (&scales[..], &doubles(decoder, Tag::ModelTiepointTag)?[..]) {
            (&[_, _, scale], &[_, _, value, _, _, height]) if scale != 0.0 && of_keys.is_some() => {
                [scale, height - value * scale]
            }
            _ => [1.0, 0.0],
        };
        let scale = number("Scale").unwrap_or(third_axis[0]);
        let offset = number("Offset").unwrap_or(third_axis[1]);
        let no_data = number("NoDataValue").or(no_data.trim().parse().ok());
        Ok(Self {
            no_data: no_data.map(|value| value as f32),
            scale: scale * unit.unwrap_or(1.0),
            offset: offset * unit.unwrap_or(1.0),
            has_unit: unit.is_some(),
            // A hillshade inherits its source's vertical system, so that alone says nothing.
            is_declared: setting("UnitType").and_then(metres_in).is_some()
                || [scale, offset] != [1.0, 0.0],
        })
    }

    /// Every `step`th value of a block, from the one at `first`. A void is NaN.
    pub fn decode(self, block: DecodingResult, first: usize, step: usize) -> Vec<f32> {
        let picks = [first, step];
        match block {
            DecodingResult::U8(values) => self.pick(&values, picks, f32::from),
            DecodingResult::I8(values) => self.pick(&values, picks, f32::from),
            DecodingResult::U16(values) => self.pick(&values, picks, f32::from),
            DecodingResult::I16(values) => self.pick(&values, picks, f32::from),
            DecodingResult::U32(values) => self.pick(&values, picks, |value| value as f32),
            DecodingResult::I32(values) => self.pick(&values, picks, |value| value as f32),
            DecodingResult::U64(values) => self.pick(&values, picks, |value| value as f32),
            DecodingResult::I64(values) => self.pick(&values, picks, |value| value as f32),
            DecodingResult::F16(values) => self.pick(&values, picks, f32::from),
            DecodingResult::F32(values) => self.pick(&values, picks, f32::from),
            DecodingResult::F64(values) => self.pick(&values, picks, |value| value as f32),
        }
    }

    fn pick<T: Copy>(
        self,
        values: &[T],
        [first, step]: [usize; 2],
        number: fn(T) -> f32,
    ) -> Vec<f32> {
        let metres = |value: f32| match self.no_data {
            Some(void) if value == void => f32::NAN,
            _ => (f64::from(value) * self.scale + self.offset) as f32,
        };
        values.iter().skip(first).step_by(step).map(|&value| metres(number(value))).collect()
    }
}

/// The metres in a unit, by the names that files give it: `ft`, `US survey foot`, `Foot_US`, `cm`.
fn metres_in(unit: &str) -> Option<f64> {
    let unit = unit.to_ascii_lowercase();
    let is = |symbol: &str, name: &str| unit == symbol || unit.starts_with(name);
    if ["ft", "foot", "feet"].iter().any(|word| unit.contains(word)) {
        return Some(FOOT_M);
    }
    let units =
        [("m", "met", 1.0), ("dm", "decim", 0.1), ("cm", "centim", 0.01), ("mm", "millim", 0.001)];
    units.into_iter().find(|&(symbol, name, _)| is(symbol, name)).map(|unit| unit.2)
}

/// The text of the XML element whose opening tag holds `marker`.
fn text_after<'a>(xml: &'a str, marker: &str) -> Option<&'a str> {
    let (_, content) = xml.split_once(marker)?.1.split_once('>')?;
    content.split('<').next().map(str::trim)
}

/// Empty if there is no sidecar.
fn first_band_of_sidecar(path: &Path) -> Result<String, RasterError> {
    let (path, mut bytes) = (super::sidecar(path, ".aux.xml"), Vec::new());
    if path.is_file() {
        File::open(path)?.take(SIDECAR_BYTES).read_to_end(&mut bytes)?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let band = text.split_once("<PAMRasterBand band=\"1\"").map_or("", |(_, rest)| rest);
    Ok(band.split("</PAMRasterBand>").next().unwrap_or_default().into())
}
