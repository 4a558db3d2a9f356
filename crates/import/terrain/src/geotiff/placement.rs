//! Where on Earth a GeoTIFF's values lie.

use std::path::Path;

use tiff::tags::Tag;

use super::keys::{GeoKeys, doubles};
use super::{Decoder, gdal};
use crate::limits::MAX_TIFF_SIDE;
use crate::raster::{Grid, RasterError};

// Keys of the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEODETIC_CRS: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNITS: u16 = 2054;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
const SHIFT_TO_WGS84: u16 = 2062;
const LINEAR_UNITS: u16 = 3076;

/// `-dstnodata` marks the corners that the source does not cover, which are otherwise 0 m, and
/// `-ot` makes room for that value. Without `-novshift`, feet become metres but stay labelled feet.
const WARP: &str = "gdalwarp -t_srs EPSG:4326 -r bilinear -ot Float32 -dstnodata -32768 -novshift";

/// The geographic systems of the EPSG registry (version 10.076) that do not agree with WGS 84:
/// they have another ellipsoid or meridian, or a shift of over 10 m. A range may span codes of
/// other things.
const OTHER_DATUMS: &str = "\
    3819-3821 3906-4016 4018 4020-4022 4024-4029 4034-4036 4042 4044-4045 4047-4054 4120-4121 \
    4123-4125 4127-4129 4131-4132 4134-4139 4141-4147 4149-4150 4153-4162 4164-4165 4168-4169 \
    4174-4175 4178-4179 4181-4188 4191-4257 4259-4268 4270-4282 4284-4317 4319 4381 4472-4475 4555 \
    4600-4609 4611 4613-4616 4618 4620-4623 4625-4626 4628-4639 4641-4658 4660 4662-4666 4668 \
    4671-4673 4675-4685 4688-4692 4695-4701 4703-4736 4738-4739 4741 4743-4746 4748 4750-4754 4756 \
    4760 4801-4824 4891 4900-4904 4969 4991-4995 5132-5233 5451-5467 5524-5527 5560-5561 5681-5830 \
    6207 6881-6894 8042-8043 8351 8428 8694 9248-9267 9403 9893";

pub(super) fn grid(
    decoder: &mut Decoder,
    keys: &GeoKeys,
    path: &Path,
) -> Result<Grid, RasterError> {
    let (columns, rows) = decoder.dimensions()?;
    if columns.max(rows) > MAX_TIFF_SIDE {
        return Err(format!("more than the limit of {MAX_TIFF_SIDE} values a side").into());
    }
    let warp = |why: &str| format!("{why}; {} converts it", gdal(WARP, path, "wgs84")).into();
    if keys.value(MODEL_TYPE).is_some_and(|model| model != 2)
        || keys.value(ANGULAR_UNITS).is_some_and(|unit| !matches!(unit, 9102 | 9122))
    {
        return Err(warp("its projection is not degrees of latitude and longitude"));
    }
    if has_other_datum(keys) {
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
    let shift = if keys.value(RASTER_TYPE) == Some(2) { 0.0 } else { 0.5 };
    let origin = [0, 1].map(|axis| corner[axis] + shift * step[axis]);
    let grid = Grid { origin, step, size: [columns, rows] };
    let is_on_earth = grid.latitudes().iter().all(|lat| lat.abs() <= 91.0)
        && origin[0].abs() <= 361.0
        && step.iter().all(|step| step.is_normal() && step.abs() <= 360.0);
    if is_on_earth { Ok(grid) } else { Err(warp("its coordinates are not degrees")) }
}

pub(super) fn is_in_feet(keys: &GeoKeys) -> bool {
    matches!(keys.value(LINEAR_UNITS), Some(9002 | 9003))
}

/// Modern datums agree with WGS 84 to a few metres, and older ones are hundreds away.
///
/// GeoTIFF 1.1 gives only the system's code, and 1.0 may give any of its parts instead.
fn has_other_datum(keys: &GeoKeys) -> bool {
    // The code of a classic datum is that of its system plus 2000.
    let of_datum = keys.epsg(DATUM).filter(|code| (6001..7000).contains(code)).map(|c| c - 2000);
    let is_listed = |code: u16| {
        OTHER_DATUMS.split(' ').any(|range| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            (first.parse().ok()..=last.parse().ok()).contains(&Some(code))
        })
    };
    let exceeds = |key, usual: f64, margin| {
        keys.doubles(key).iter().take(3).any(|value| (value - usual).abs() > margin)
    };
    keys.epsg(GEODETIC_CRS).or(of_datum).is_some_and(is_listed)
        // GRS 80, WGS 84 and WGS 72, and the two Chinese and Russian equivalents.
        || keys.epsg(ELLIPSOID).is_some_and(|code| !matches!(code, 7019 | 7030 | 7043 | 1024 | 1025))
        || exceeds(SEMI_MAJOR_AXIS, 6_378_137.0, 3.0)
        || exceeds(PRIME_MERIDIAN_LONGITUDE, 0.0, 1e-4)
        || exceeds(SHIFT_TO_WGS84, 0.0, 10.0)
}
