//! The GeoKey directory, in which a GeoTIFF names its coordinate system.

use tiff::tags::Tag;

use super::Decoder;
use crate::raster::RasterError;

/// The code of a key whose value is spelt out in other keys.
const USER_DEFINED: u16 = 32767;

/// A header and then, for each key, its id, tag, count and value or index.
pub(super) struct GeoKeys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
}

impl GeoKeys {
    pub fn read(decoder: &mut Decoder) -> Result<Self, RasterError> {
        let directory = decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        Ok(Self { directory, doubles: doubles(decoder, Tag::GeoDoubleParamsTag)? })
    }

    pub fn value(&self, key: u16) -> Option<u16> {
        self.entry(key).map(|entry| entry[3])
    }

    /// A key's value, if it is a code of the EPSG registry.
    pub fn epsg(&self, key: u16) -> Option<u16> {
        self.value(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// Empty if the key is absent.
    pub fn doubles(&self, key: u16) -> &[f64] {
        let range =
            |entry: &[u16]| usize::from(entry[3])..usize::from(entry[3]) + usize::from(entry[2]);
        self.entry(key).and_then(|entry| self.doubles.get(range(entry))).unwrap_or_default()
    }

    fn entry(&self, key: u16) -> Option<&[u16]> {
        self.directory.chunks_exact(4).skip(1).find(|entry| entry[0] == key)
    }
}

/// Empty if the tag is absent.
pub(super) fn doubles(decoder: &mut Decoder, tag: Tag) -> Result<Vec<f64>, RasterError> {
    Ok(decoder.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
}
