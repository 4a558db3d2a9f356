//! Addresses and entries while the index is being built.

use route_graph::{OsmType, Place, Point, Tags};

use crate::kinds::{Class, is_name_key};

/// What a place's tags say of its address, read in one pass.
#[derive(Clone, Copy, Default)]
pub struct Address<'a> {
    pub street: Option<&'a str>,
    pub number: Option<&'a str>,
    pub city: Option<&'a str>,
    pub postcode: Option<&'a str>,
    pub is_named: bool,
}

impl<'a> Address<'a> {
    pub fn of(tags: Tags<'a>) -> Self {
        let mut address = Self::default();
        for (key, value) in tags.iter() {
            match key {
                "addr:street" => address.street = Some(value),
                "addr:place" => address.street = address.street.or(Some(value)),
                "addr:housenumber" => address.number = Some(value),
                "addr:city" => address.city = Some(value),
                "addr:postcode" => address.postcode = Some(value),
                _ => address.is_named |= is_name_key(key),
            }
        }
        address
    }
}

pub struct Draft<'a> {
    /// The main name first.
    pub names: Vec<&'a str>,
    pub class: Class<'a>,
    pub osm: (OsmType, i64),
    pub point: Point,
    pub city: Option<&'a str>,
    /// The index of the draft of the street in its address.
    pub street: Option<usize>,
    pub ways: Vec<u32>,
    /// Each with its number.
    pub houses: Vec<(&'a str, &'a Place)>,
}

impl<'a> Draft<'a> {
    pub fn new(name: &'a str, class: Class<'a>, osm: (OsmType, i64), point: Point) -> Self {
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
