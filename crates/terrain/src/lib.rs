//! Heights of roads, from SRTM and GeoTIFF files.
//!
//! Internal to `route`: the supported library is `route-router`.
