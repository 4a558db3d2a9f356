//! The country of a place.

use std::sync::LazyLock;

use country_boundaries::{BOUNDARIES_ODBL_180X90, CountryBoundaries, LatLon};
use route_graph::Point;
use rustc_hash::FxHashMap;

use crate::world::country::Country;

/// The side of a tile in units of 1e-7 degrees: 1.5 km from north to south.
const TILE: i32 = 1 << 17;

/// Places where a country has land that fits between the corners of a tile: Baarle, Campione,
/// Monaco and the Vatican.
const ENCLAVES: [[f64; 2]; 4] = [[51.44, 4.93], [45.97, 8.97], [43.74, 7.42], [41.9, 12.45]];
const ENCLAVE_DEGREES: f64 = 0.08;

/// © OpenStreetMap contributors, simplified so that settlements and main roads keep their side.
static BORDERS: LazyLock<CountryBoundaries> = LazyLock::new(|| {
    CountryBoundaries::from_reader(BOUNDARIES_ODBL_180X90).expect("the crate's own data")
});

/// The ISO 3166 codes of the areas round `point`, the smallest first.
pub fn codes_at(point: Point) -> Vec<&'static str> {
    LatLon::new(point.lat(), point.lon()).map(|place| BORDERS.ids(place)).unwrap_or_default()
}

/// The smallest area round `point` that the table has a row for.
pub fn country_at(point: Point) -> Country {
    codes_at(point).into_iter().find_map(Country::coded).unwrap_or_default()
}

/// Finds the countries of many places, and tests against a border only those that are near one.
#[derive(Default)]
pub struct CountryFinder {
    corners: FxHashMap<[i32; 2], Country>,
    /// For each tile, the country that has every corner of it and of its eight neighbours.
    tiles: FxHashMap<[i32; 2], Option<Country>>,
}

impl CountryFinder {
    /// As [`country_at`].
    pub fn at(&mut self, point: Point) -> Country {
        let is_near = |[lat, lon]: [f64; 2]| {
            (point.lat() - lat).abs().max((point.lon() - lon).abs()) < ENCLAVE_DEGREES
        };
        if ENCLAVES.into_iter().any(is_near) {
            return country_at(point);
        }
        let [row, column] = [point.lat_e7, point.lon_e7].map(|units| units.div_euclid(TILE));
        let whole = *self.tiles.entry([row, column]).or_insert_with(|| {
            let mut countries = (0..16).map(|n| {
                let corner = [row - 1 + n / 4, column - 1 + n % 4];
                let [lat_e7, lon_e7] = corner.map(|tiles| tiles.saturating_mul(TILE));
                *self.corners.entry(corner).or_insert_with(|| country_at(Point { lat_e7, lon_e7 }))
            });
            countries.next().filter(|&first| countries.all(|other| other == first))
        });
        whole.unwrap_or_else(|| country_at(point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(lat: f64, lon: f64) -> Point {
        Point { lat_e7: (lat * 1e7) as i32, lon_e7: (lon * 1e7) as i32 }
    }

    #[test]
    fn places_have_their_country_and_its_side() {
        let places = [
            (51.58, -3.0, "the United Kingdom", true),
            (35.9, 14.5, "Malta", true),
            (47.14, 9.52, "Liechtenstein", false),
            (22.3, 114.17, "Hong Kong", true),
            (22.6, 114.1, "China", false),
            (36.14, -5.35, "Gibraltar", false),
            (18.34, -64.93, "the US Virgin Islands", true),
            (51.05, 3.72, "Flanders", false),
            (-16.8, 179.99, "Fiji", true),
            (1.0, 1.0, "", false),
        ];
        for (lat, lon, name, left) in places {
            let country = CountryFinder::default().at(point(lat, lon));
            assert_eq!((&*country.to_string(), country.drives_on_left()), (name, left));
        }
    }

    #[test]
    fn tiles_agree_with_the_borders_round_liechtenstein_and_enclaves() {
        let mut finder = CountryFinder::default();
        for [lat, lon] in ENCLAVES.into_iter().chain([[47.15, 9.55]]) {
            for n in 0..2500 {
                let [north, east] = [n / 50, n % 50].map(|steps| f64::from(steps - 25) * 0.005);
                let at = point(lat + north, lon + east);
                assert_eq!(finder.at(at), country_at(at), "{at:?}");
            }
        }
    }
}
