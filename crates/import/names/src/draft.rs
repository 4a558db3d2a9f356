//! An entry while the index is being built.

use route_graph::{OsmType, Poi, Point};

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
    /// Each with its number.
    pub houses: Vec<(&'a str, &'a Poi)>,
}

impl<'a> DraftEntry<'a> {
    pub fn new(
        name: &'a str,
        class: Classification<'a>,
        osm: (OsmType, i64),
        point: Point,
    ) -> Self {
        let (ways, houses) = Default::default();
        Self { names: vec![name], class, osm, point, city: None, street: None, ways, houses }
    }

    pub fn add_names(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names {
            if !self.names.contains(&name) {
                self.names.push(name);
            }
        }
    }
}
