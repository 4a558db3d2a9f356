//! The polygons of an area to avoid, from GeoJSON.

use serde_json::Value;

use crate::geojson::{self, list};

/// Rings of `[longitude, latitude]`: the outline, and then any holes.
pub type Polygon = Vec<Vec<[f64; 2]>>;

/// Takes a Polygon or MultiPolygon: bare, in a Feature, or several in a collection.
pub fn read(geojson: &Value) -> Result<Vec<Polygon>, String> {
    let (mut polygons, mut other) = (Vec::new(), None);
    crate::crs::check(geojson)?;
    let features = geojson::features(geojson)?;
    for (index, feature) in features.iter().enumerate() {
        check_is_no_circle(feature)
            .and_then(|()| add_geometry(&mut polygons, &mut other, geojson::geometry(feature)))
            .map_err(|cause| {
                if features.len() > 1 { format!("feature {}: {cause}", index + 1) } else { cause }
            })?;
    }
    if polygons.is_empty() {
        let refuse =
            |kind| format!("an area to avoid is a Polygon or a MultiPolygon, not {kind:?}");
        return Err(other.map_or("there is no polygon to avoid".into(), refuse));
    }
    Ok(polygons)
}

/// GeoJSON has no circles, so drawing tools save one as a point with a radius.
fn check_is_no_circle(feature: &Value) -> Result<(), String> {
    let geometry = geojson::geometry(feature);
    let keys =
        [&feature["properties"], geometry].into_iter().filter_map(Value::as_object).flatten();
    let mut radii =
        keys.filter(|(key, value)| key.eq_ignore_ascii_case("radius") && !value.is_null());
    match geometry["type"] == "Point" && radii.next().is_some() {
        true => Err("a Point with a radius is no polygon; save the circle as a Polygon".into()),
        false => Ok(()),
    }
}

/// A marker beside the polygons is passed over, and its type is left in `other`. A line is not: it
/// may be meant as a barrier or an outline.
fn add_geometry<'a>(
    polygons: &mut Vec<Polygon>,
    other: &mut Option<&'a str>,
    geometry: &'a Value,
) -> Result<(), String> {
    let coordinates = &geometry["coordinates"];
    match geometry["type"].as_str() {
        None if geometry.is_null() => Ok(()),
        Some("Polygon") => add_polygon(polygons, coordinates),
        Some("MultiPolygon") => {
            list(coordinates, "polygons")?.iter().try_for_each(|rings| add_polygon(polygons, rings))
        }
        Some("GeometryCollection") => (list(&geometry["geometries"], "geometries")?.iter())
            .try_for_each(|member| add_geometry(polygons, other, member)),
        marker @ Some("Point" | "MultiPoint") => {
            *other = marker;
            Ok(())
        }
        kind => Err(format!(
            "an area to avoid is a Polygon or a MultiPolygon, not {:?}",
            kind.unwrap_or_default()
        )),
    }
}

fn add_polygon(polygons: &mut Vec<Polygon>, rings: &Value) -> Result<(), String> {
    let polygon: Polygon = list(rings, "rings")?.iter().map(ring).collect::<Result<_, _>>()?;
    polygons.extend((!polygon.is_empty()).then_some(polygon));
    Ok(())
}

fn ring(positions: &Value) -> Result<Vec<[f64; 2]>, String> {
    let corners: Vec<_> =
        list(positions, "positions")?.iter().map(corner).collect::<Result<_, _>>()?;
    if corners.len() < 3 + usize::from(corners.first() == corners.last()) {
        return Err("a polygon's ring needs at least three corners".into());
    }
    Ok(corners)
}

fn corner(position: &Value) -> Result<[f64; 2], String> {
    let [lon, lat] = geojson::position(position)?;
    // Web maps let longitudes run past the antimeridian.
    if lon.abs() <= 360.0 && lat.abs() <= 90.0 {
        Ok([lon, lat])
    } else if lon.abs() <= 90.0 && lat.abs() <= 180.0 {
        Err(format!("[{lon}, {lat}] looks swapped: GeoJSON has [longitude, latitude]"))
    } else {
        Err(format!(
            "[{lon}, {lat}] is not in degrees; save the file with the coordinate system WGS 84 \
             (EPSG:4326)"
        ))
    }
}
