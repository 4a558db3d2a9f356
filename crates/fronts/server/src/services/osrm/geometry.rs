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
            Self::Polyline(decimals) => {
                let scale = f64::from(10u32.pow(decimals));
                f64::from((degrees * scale).round() as i32) / scale
            }
            Self::Geojson => degrees,
        })
    }

    pub fn encode(self, line: &[LatLon]) -> Geometry {
        match self {
            Self::Polyline(decimals) => {
                let points = line.iter().map(|place| [place.lon(), place.lat()].into());
                let code = polyline::encode_coordinates(points, decimals);
                Geometry::Polyline(code.expect("every place is on the Earth"))
            }
            Self::Geojson => Geometry::Geojson {
                r#type: "LineString",
                coordinates: line.iter().map(|&place| self.location(place)).collect(),
            },
        }
    }
}
