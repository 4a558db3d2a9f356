//! Lines, as polylines or GeoJSON.

use geo::{LineString, Simplify};
use route_graph::turn_angle;
use route_router::LatLon;
use serde::Serialize;

/// A simplified line is true to a pixel when it fills a screen this many pixels across.
const SCREEN_PIXELS: f64 = 1000.0;

#[derive(Clone, Copy)]
pub enum Encoding {
    /// With 5 or 6 decimals.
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

    /// Longitude and latitude, just as a client will decode them from a line.
    pub fn location(self, place: LatLon) -> [f64; 2] {
        [place.lon(), place.lat()].map(|degrees| match self {
            Self::Polyline(decimals) => f64::from(units(degrees, decimals)) / scale(decimals),
            Self::Geojson => degrees,
        })
    }

    pub fn encode(self, line: &[LatLon]) -> Geometry {
        let positions = line.iter().map(|&place| self.location(place));
        match self {
            Self::Polyline(decimals) => Geometry::Polyline(encode_polyline(line, decimals)),
            Self::Geojson => {
                Geometry::Geojson { r#type: "LineString", coordinates: positions.collect() }
            }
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

/// The `polyline` crate's result, sooner: a route's steps encode thousands of points.
fn encode_polyline(line: &[LatLon], decimals: u32) -> String {
    let (mut text, mut previous) = (Vec::with_capacity(line.len() * 4 + 16), [0; 2]);
    for place in line {
        for (degrees, previous) in [place.lat(), place.lon()].into_iter().zip(&mut previous) {
            let units = units(degrees, decimals);
            let step = units - std::mem::replace(previous, units);
            let mut bits = ((step << 1) ^ (step >> 31)) as u32;
            while bits >= 1 << 10 {
                text.push(((bits & 31) | 32) as u8 + 63);
                bits >>= 5;
            }
            // Whether a step takes one byte or two cannot be predicted, so there is no branch.
            let has_two = u8::from(bits >= 32);
            let length = text.len() + 1 + usize::from(has_two);
            text.extend_from_slice(&[
                ((bits as u8 & 31) | (has_two << 5)) + 63,
                (bits >> 5) as u8 + 63,
            ]);
            text.truncate(length);
        }
    }
    String::from_utf8(text).expect("every byte is ASCII")
}

/// The points of a line that show when all of it is on a screen, and those at the indexes
/// `kept`, which rise from its start to its end.
pub fn simplified(line: &[LatLon], kept: &[usize]) -> Vec<LatLon> {
    let origin = line[0];
    let east_scale = origin.lat().to_radians().cos();
    let flatten = |place: &LatLon| {
        (turn_angle(origin.lon(), place.lon()) * east_scale, place.lat() - origin.lat())
    };
    let flat: LineString = line.iter().map(flatten).collect();
    let extent = flat.coords().map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max);
    let parts = kept.windows(2).flat_map(|ends| {
        let part = LineString::new(flat.0[ends[0]..=ends[1]].to_vec());
        part.simplify_idx(extent / SCREEN_PIXELS).into_iter().skip(1).map(|at| line[ends[0] + at])
    });
    [origin].into_iter().chain(parts).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polylines_equal_the_polyline_crates() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut place =
            |_| LatLon::new(rng.f64() * 180.0 - 90.0, rng.f64() * 360.0 - 180.0).unwrap();
        let line: Vec<_> = (0..2000).map(&mut place).collect();
        for decimals in [5, 6] {
            let coordinates =
                line.iter().map(|&place| geo::Coord::from([place.lon(), place.lat()]));
            let expected = polyline::encode_coordinates(coordinates, decimals).unwrap();
            assert_eq!(encode_polyline(&line, decimals), expected);
        }
    }
}
