//! An isochrone as GeoJSON.

use route_analysis::isochrone::Isochrone;
use serde_json::{Value, json};

use crate::geojson::{collection, feature};

/// From near to far.
const COLOURS: [[f64; 3]; 4] =
    [[26.0, 152.0, 80.0], [214.0, 200.0, 40.0], [244.0, 125.0, 50.0], [200.0, 40.0, 70.0]];

/// A Polygon or MultiPolygon for each limit, largest first.
pub fn to_geojson(isochrone: &Isochrone) -> Value {
    let features = isochrone.areas.iter().enumerate().rev().map(|(index, (limit, shape))| {
        let colour = colour(index as f64 / (isochrone.areas.len() - 1).max(1) as f64);
        let limit = if limit.fract() == 0.0 { json!(*limit as u64) } else { json!(limit) };
        let properties = json!({
            isochrone.unit.name(): limit,
            "fill": colour,
            "fill-opacity": 0.3,
            "stroke": colour,
            "stroke-width": 1.5,
        });
        match shape.polygons().as_slice() {
            [only] => feature("Polygon", json!(only), properties),
            several => feature("MultiPolygon", json!(several), properties),
        }
    });
    collection(features.collect())
}

/// The colour at `share`, from 0 to 1, of the way through [`COLOURS`].
fn colour(share: f64) -> String {
    let at = share * (COLOURS.len() - 1) as f64;
    let (near, far) = (COLOURS[at.floor() as usize], COLOURS[at.ceil() as usize]);
    let [red, green, blue] = [0, 1, 2].map(|i| (near[i] + (far[i] - near[i]) * at.fract()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
