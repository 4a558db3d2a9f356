//! Lines, as polylines or GeoJSON.

use geo::{Coord, LineString, Simplify};
use route_graph::turn_angle;
use route_router::LatLon;
use serde::Serialize;

use super::location;

/// A simplified line is true to a pixel when it fills a screen this many pixels across.
const SCREEN_PIXELS: f64 = 1000.0;

#[derive(Clone, Copy)]
pub enum Encoding {
    /// With this many decimals.
    Polyline(u32),
    Geojson,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Geometry {
    Polyline(String),
    Geojson { r#type: &'static str, coordinates: Vec<[f64; 2]> },
}

impl Encoding {
    pub const NAMED: &[(&str, Self)] = &[
        ("polyline", Self::Polyline(5)),
        ("polyline6", Self::Polyline(6)),
        ("geojson", Self::Geojson),
    ];

    pub fn encode(self, line: &[LatLon]) -> Geometry {
        let positions = line.iter().copied().map(location);
        match self {
            Self::Polyline(decimals) => Geometry::Polyline(
                polyline::encode_coordinates(positions.map(Coord::from), decimals)
                    .expect("a map's points lie on the Earth"),
            ),
            Self::Geojson => {
                Geometry::Geojson { r#type: "LineString", coordinates: positions.collect() }
            }
        }
    }
}

/// The points of a line that show when all of it is on a screen.
pub fn simplified(line: &[LatLon]) -> Vec<LatLon> {
    let origin = line[0];
    let east_scale = origin.lat().to_radians().cos();
    let flatten = |place: &LatLon| {
        (turn_angle(origin.lon(), place.lon()) * east_scale, place.lat() - origin.lat())
    };
    let flat: LineString = line.iter().map(flatten).collect();
    let extent = flat.coords().map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max);
    flat.simplify_idx(extent / SCREEN_PIXELS).into_iter().map(|index| line[index]).collect()
}
