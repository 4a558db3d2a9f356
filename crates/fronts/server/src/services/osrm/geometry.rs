//! Lines, as polylines or GeoJSON.

use geo::{LineString, Simplify};
use route_graph::LocalPlane;
use route_router::LatLon;

use super::json::Json;

/// A simplified line is true to a pixel when it fills a screen this many pixels across.
const SCREEN_PIXELS: f64 = 1000.0;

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

    pub fn write(self, json: &mut Json, line: &[LatLon]) {
        json.reserve(line.len() * 4);
        match self {
            Self::Polyline(decimals) => write_polyline(json, line, decimals),
            Self::Geojson => {
                json.array(r#"{"type":"LineString","coordinates":["#, line, |json, place| {
                    json.array("[", [place.0.lon_e7, place.0.lat_e7], Json::degrees);
                });
                json.raw("}");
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

/// The `polyline` crate's result as a JSON string, sooner: a route has thousands of points.
fn write_polyline(json: &mut Json, line: &[LatLon], decimals: u32) {
    const POINTS_AT_ONCE: usize = 32;
    // A number has up to six bytes, and the last may be a backslash, which is then doubled.
    let (mut text, mut previous) = ([0; POINTS_AT_ONCE * 2 * 7 + 1], [0; 2]);
    json.raw("\"");
    for places in line.chunks(POINTS_AT_ONCE) {
        let mut length = 0;
        for place in places {
            for (degrees, previous) in [place.lat(), place.lon()].into_iter().zip(&mut previous) {
                let units = units(degrees, decimals);
                let step = units - std::mem::replace(previous, units);
                let mut bits = ((step << 1) ^ (step >> 31)) as u32;
                while bits >= 1 << 10 {
                    text[length] = ((bits & 31) | 32) as u8 + 63;
                    (length, bits) = (length + 1, bits >> 5);
                }
                // Whether the rest takes one byte or two cannot be predicted, so there is no branch.
                let has_two = u8::from(bits >= 32);
                let first = ((bits as u8 & 31) | (has_two << 5)) + 63;
                let last = (bits >> (5 * has_two)) as u8 + 63;
                text[length..length + 3].copy_from_slice(&[first, last, last]);
                length += usize::from(1 + has_two + u8::from(last == b'\\'));
            }
        }
        json.bytes(&text[..length]);
    }
    json.raw("\"");
}

/// The points of a line that show when all of it is on a screen, and those at the indexes
/// `kept`, which rise from its start to its end.
pub fn simplified(line: &[LatLon], kept: &[usize]) -> Vec<LatLon> {
    let origin = line[0];
    let plane = LocalPlane::at(origin.0);
    let flat: LineString = line.iter().map(|place| plane.project(place.0)).collect();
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
        let mut degrees = |most: i32| f64::from(rng.i32(-most..most)) / 1e7;
        let spreads = [900_000_000, 20_000, 2000].into_iter().flat_map(|most| [most; 1000]);
        let place = |most| LatLon::new(degrees(most), degrees(2 * most)).unwrap();
        let line: Vec<_> = spreads.map(place).collect();
        for decimals in [5, 6] {
            let coordinates =
                line.iter().map(|&place| geo::Coord::from([place.lon(), place.lat()]));
            let expected = polyline::encode_coordinates(coordinates, decimals).unwrap();
            let mut json = Json::default();
            Encoding::Polyline(decimals).write(&mut json, &line);
            assert_eq!(serde_json::from_slice::<String>(&json.into_bytes()).unwrap(), expected);
        }
    }
}
