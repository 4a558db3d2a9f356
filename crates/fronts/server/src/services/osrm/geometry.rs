//! Lines, as polylines or GeoJSON.

use route_router::LatLon;
use schemars::JsonSchema;
use serde::Serialize;

/// A line: an encoded polyline, or a GeoJSON LineString.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Geometry {
    Polyline(String),
    Geojson {
        #[schemars(extend("const" = "LineString"))]
        r#type: &'static str,
        coordinates: Vec<[f64; 2]>,
    },
}

#[derive(Clone, Copy)]
pub enum Encoding {
    /// With 5 or 6 decimals.
    Polyline(u32),
    Geojson,
}

impl Encoding {
    pub const NAMED: &[(&str, Self)] = &[
        ("polyline", Self::Polyline(5)),
        ("polyline6", Self::Polyline(6)),
        ("geojson", Self::Geojson),
    ];

    /// Longitude and latitude, just as a client will decode them from a line.
    pub fn location(self, place: LatLon) -> [f64; 2] {
        [place.lon(), place.lat()].map(|degrees| match self {
            Self::Polyline(decimals) => f64::from(units(degrees, decimals)) / scale(decimals),
            Self::Geojson => degrees,
        })
    }

    pub fn encode(self, line: &[LatLon]) -> Geometry {
        match self {
            Self::Polyline(decimals) => Geometry::Polyline(encode_polyline(line, decimals)),
            Self::Geojson => Geometry::Geojson {
                r#type: "LineString",
                coordinates: line.iter().map(|&place| self.location(place)).collect(),
            },
        }
    }
}

#[inline]
fn scale(decimals: u32) -> f64 {
    if decimals == 5 { 1e5 } else { 1e6 }
}

#[inline]
fn units(degrees: f64, decimals: u32) -> i32 {
    (degrees * scale(decimals) + 0.5f64.copysign(degrees)) as i32
}

/// Google's Encoded Polyline Algorithm Format. It rounds with [`units`], as waypoints do.
fn encode_polyline(line: &[LatLon], decimals: u32) -> String {
    let (mut text, mut previous) = (Vec::with_capacity(4 * line.len() + 8), [0; 2]);
    for place in line {
        for (degrees, previous) in [place.lat(), place.lon()].into_iter().zip(&mut previous) {
            let units = units(degrees, decimals);
            let step = units - std::mem::replace(previous, units);
            let mut bits = ((step << 1) ^ (step >> 31)) as u32;
            while bits >= 32 {
                text.push(((bits & 31) | 32) as u8 + 63);
                bits >>= 5;
            }
            text.push(bits as u8 + 63);
        }
    }
    String::from_utf8(text).expect("it is ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polylines_equal_the_polyline_crates() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut degrees = |most: i32| f64::from(rng.i32(-most..most)) / 1e7;
        let spreads = [900_000_000, 20_000, 2000].into_iter().flat_map(|most| [most; 1000]);
        let place = |most| LatLon::new(degrees(most), degrees(2 * most)).unwrap();
        let line: Vec<_> = spreads.map(place).collect();
        for decimals in [5, 6] {
            let coordinates =
                line.iter().map(|&place| geo::Coord::from([place.lon(), place.lat()]));
            let expected = polyline::encode_coordinates(coordinates, decimals).unwrap();
            assert_eq!(encode_polyline(&line, decimals), expected);
        }
    }
}
