//! Limits on elevation files. Each lies well above real use; `docs/reference/limits.md` lists them.

/// Rasters in all the files and folders. The whole of SRTM has about 14,300.
pub const MAX_RASTERS: usize = 100_000;
/// Files and folders that are looked at to find them.
pub const MAX_FOLDER_ENTRIES: usize = 1_000_000;
/// Values along one side of an `.hgt` tile. SRTM has 1,201 or 3,601.
pub const MAX_HGT_SIDE: usize = 10_801;
/// Bytes in one tile or strip of a GeoTIFF, decoded.
pub const MAX_TIFF_BLOCK_BYTES: usize = 256 << 20;
/// Values along one side of a GeoTIFF.
pub const MAX_TIFF_SIDE: u32 = 10_000_000;
/// Heights of one road. Past 100 km they are further apart.
pub const MAX_ROAD_SAMPLES: u32 = 5000;
/// Heights in one map: 10 million km of road.
pub const MAX_SAMPLES: u64 = 500_000_000;
