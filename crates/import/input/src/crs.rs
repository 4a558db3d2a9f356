//! The `crs` member of GeoJSON.
//!
//! RFC 7946 dropped it, but GDAL, QGIS and PostGIS still write it for a layer that is not in WGS 84.
//! Whatever it names, a position has its longitude first (GeoJSON 2008, section 3).

use serde_json::Value;

use crate::cells::excerpt;

/// The codes of degrees on WGS 84, and on datums that lie within about two metres of it: ETRS89,
/// RGF93, SWEREF99, NAD83 (three realisations), GDA94, GDA2020, NZGD2000, SIRGAS 2000, JGD2000,
/// JGD2011 and CGCS2000.
const AS_WGS_84: [&str; 22] = [
    "CRS84", "CRS84h", "84", "WGS84", "WGS 84", "4326", "4979", "CRS83", "4258", "4937", "4171",
    "4619", "4269", "4617", "6318", "4283", "7844", "4167", "4674", "4612", "6668", "4490",
];

/// Refuses a collection, a feature or a geometry whose positions are not degrees of WGS 84.
pub fn check(object: &Value) -> Result<(), String> {
    check_member(&object["crs"])?;
    let lists = ["features", "geometries"].into_iter().filter_map(|key| object[key].as_array());
    lists.flatten().chain(object.get("geometry")).try_for_each(check)
}

pub(crate) fn check_member(crs: &Value) -> Result<(), String> {
    if crs.is_null() {
        return Ok(());
    }
    let properties = &crs["properties"];
    let named = [crs, &properties["name"], &properties["href"]].into_iter().find_map(Value::as_str);
    let coded = || properties.get("code").map(|code| format!("EPSG:{code}").replace('"', ""));
    let name = named.map(String::from).or_else(coded).unwrap_or_else(|| crs.to_string());
    // As in `urn:ogc:def:crs:EPSG::4326` and `http://www.opengis.net/def/crs/EPSG/0/4326`.
    let code = name.rsplit([':', '/', '#']).next().unwrap_or_default();
    if AS_WGS_84.iter().any(|known| known.eq_ignore_ascii_case(code)) {
        return Ok(());
    }
    Err(format!(
        "its crs is {}, but positions must be degrees of WGS 84; \
         `ogr2ogr -t_srs EPSG:4326 NEW.geojson OLD.geojson` converts them",
        excerpt(name.as_bytes())
    ))
}
