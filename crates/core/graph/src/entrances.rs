//! The doors and gates of the places that are mapped as outlines.

use std::io;

use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::point::Point;

const SECTION: &str = "network.entrances";
/// About half a metre, which allows for a position that has been written with six decimals.
const SAME_PLACE_E7: i32 = 50;

/// Entrances, by the position of their place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entrances(Array<[Point; 2]>);

impl Entrances {
    /// Each pair is the position of a place and one of its entrances.
    pub fn new(mut pairs: Vec<[Point; 2]>) -> Self {
        pairs.sort_unstable_by_key(|pair| pair.map(|point| (point.lat_e7, point.lon_e7)));
        pairs.dedup();
        Self(pairs.into())
    }

    /// The entrances of the place at a position.
    pub fn of(&self, place: Point) -> impl Iterator<Item = Point> {
        let first = self.0.partition_point(|[at, _]| at.lat_e7 < place.lat_e7 - SAME_PLACE_E7);
        (first..self.0.len())
            .map(|index| self.0[index])
            .take_while(move |[at, _]| at.lat_e7 <= place.lat_e7 + SAME_PLACE_E7)
            .filter(move |[at, _]| at.lon_e7.abs_diff(place.lon_e7) <= SAME_PLACE_E7 as u32)
            .map(|[_, entrance]| entrance)
    }

    /// Writes their section.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put(SECTION, &self.0)
    }

    /// Maps what [`Entrances::write`] wrote. A file without the section has none.
    pub fn read(file: &SectionFile) -> Result<Self, StoreError> {
        Ok(if file.has(SECTION) { Self(file.array(SECTION)?) } else { Self::default() })
    }
}
