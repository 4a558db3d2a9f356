//! An entry while the index is being built.

use route_graph::{OsmType, Point};

use crate::interpolation::Between;
use crate::kinds::Classification;

pub struct DraftEntry<'a> {
    /// The main name first.
    pub names: Vec<&'a str>,
    pub class: Classification<'a>,
    pub osm: (OsmType, i64),
    pub point: Point,
    pub city: Option<&'a str>,
    /// The index of the draft of the street in its address.
    pub street: Option<usize>,
    pub ways: Vec<u32>,
    /// Their indexes among the places.
    pub houses: Vec<u32>,
    pub between: Vec<Between>,
    /// The points of its [`crate::outline::Outline`], if it has a boundary.
    pub outline: Vec<Point>,
    /// Whether its name is only its category, by which it is found anyway.
    pub is_unnamed: bool,
}

impl<'a> DraftEntry<'a> {
    pub fn new(
        name: &'a str,
        class: Classification<'a>,
        osm: (OsmType, i64),
        point: Point,
    ) -> Self {
        let (city, street, ways, houses, between, outline, is_unnamed) = Default::default();
        let names = vec![name];
        Self { names, class, osm, point, city, street, ways, houses, between, outline, is_unnamed }
    }

    pub fn add_names(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            if !self.names.contains(&name) {
                self.names.push(name);
            }
        }
    }
}
