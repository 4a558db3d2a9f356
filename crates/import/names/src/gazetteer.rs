//! Everything that has a name, as it is stored. It does not depend on how words are folded.

use std::io;

use bytemuck::{Pod, Zeroable};
use route_graph::{Groups, NONE, OsmType, Point};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::houses::{self, House};
use crate::kinds::{INFERRED_IMPORTANCE, Kind};
use crate::outline::Outline;

/// A street, town, postcode or named place.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub osm_id: i64,
    pub point: Point,
    /// Its main name.
    pub name: u32,
    /// The name of the town or district that it lies in, or `NONE`.
    pub district: u32,
    /// The name of the town in its postal address, or `NONE`.
    pub city: u32,
    /// The entry of the street in its address, or `NONE`.
    pub street: u32,
    /// Its index in [`Gazetteer::notes`].
    pub category: u32,
    /// See [`crate::kinds::Classification`]; in hundreds of metres.
    pub reach_hm: u8,
    pub importance: u8,
    pub kind: u8,
    pub osm_type: u8,
}

impl Entry {
    pub fn kind(&self) -> Kind {
        Kind::STORED.get(usize::from(self.kind)).copied().unwrap_or(Kind::Place)
    }

    /// A county or a state, which an address may name but nobody goes to.
    pub fn is_region(&self) -> bool {
        self.reach_hm > 0 && self.kind() == Kind::Place
    }

    /// Whether it is a town or district that is known only from the addresses in it.
    pub fn is_inferred(&self) -> bool {
        self.reach_hm > 0 && self.importance == INFERRED_IMPORTANCE
    }

    pub fn reach_m(&self) -> f64 {
        f64::from(self.reach_hm) * 100.0
    }
}

pub fn osm_type_number(osm_type: OsmType) -> u8 {
    match osm_type {
        OsmType::Node => 0,
        OsmType::Way => 1,
        OsmType::Relation => 2,
    }
}

pub fn osm_type_name(number: u8) -> &'static str {
    // The last is an interpolation line.
    ["node", "way", "relation", "way"][usize::from(number) % 4]
}

/// Entries and names are both numbered from the most important down.
#[derive(Clone, Debug, PartialEq)]
pub struct Gazetteer {
    pub entries: Array<Entry>,
    /// Each distinct name, in UTF-8.
    pub names: Groups<u8>,
    /// For each name, the entries that bear it.
    pub bearers: Groups<u32>,
    /// Texts that are not searched: categories, and house numbers that are no plain numbers.
    pub notes: Groups<u8>,
    /// For each entry, its ways in the network.
    pub ways: Groups<u32>,
    /// For each entry, its houses, as [`crate::houses::encode`] packs them.
    pub houses: Groups<u8>,
    /// Files of earlier releases lack it.
    pub postal: Option<Postal>,
}

/// Which towns and postcodes things lie in.
#[derive(Clone, Debug, PartialEq)]
pub struct Postal {
    /// For each entry, the postcodes and towns of its houses.
    pub house_areas: Groups<u8>,
    /// Pairs of entries, ascending: a postcode, and a street that has a house with it.
    pub streets: Array<[u32; 2]>,
    /// The entries that have a boundary, ascending, and the [`Outline`] of each.
    pub bounded: Array<u32>,
    pub outlines: Groups<Point>,
}

impl Postal {
    fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        self.house_areas.write(file, "network.names.house_areas")?;
        file.put("network.names.postcode_streets", &self.streets)?;
        file.put("network.names.bounded", &self.bounded)?;
        self.outlines.write(file, "network.names.outlines")
    }

    fn read(file: &SectionFile) -> Result<Self, StoreError> {
        Ok(Self {
            house_areas: Groups::read(file, "network.names.house_areas")?,
            streets: file.array("network.names.postcode_streets")?,
            bounded: file.array("network.names.bounded")?,
            outlines: Groups::read(file, "network.names.outlines")?,
        })
    }
}

impl Gazetteer {
    pub fn entry(&self, entry: u32) -> &Entry {
        &self.entries[entry as usize]
    }

    /// Empty for `NONE`.
    pub fn name(&self, name: u32) -> &str {
        if name == NONE { "" } else { str::from_utf8(&self.names[name]).unwrap_or_default() }
    }

    pub fn note(&self, note: u32) -> &str {
        str::from_utf8(&self.notes[note]).unwrap_or_default()
    }

    /// By ascending number.
    pub fn houses_of(&self, entry: u32) -> impl Iterator<Item = House> {
        let areas = self.postal.as_ref().map_or(&[][..], |postal| &postal.house_areas[entry]);
        houses::decode(&self.houses[entry], areas)
    }

    pub fn streets_in(&self, postcode: u32) -> impl Iterator<Item = u32> {
        self.postal.iter().flat_map(move |Postal { streets, .. }| {
            let first = streets.partition_point(|pair| pair[0] < postcode);
            let pairs = (first..streets.len()).map(move |at| streets[at]);
            pairs.take_while(move |pair| pair[0] == postcode).map(|pair| pair[1])
        })
    }

    pub fn outline(&self, entry: u32) -> Option<Outline<'_>> {
        let postal = self.postal.as_ref()?;
        let at = postal.bounded.binary_search_by_key(&entry, |&bounded| bounded).ok()?;
        Some(Outline(&postal.outlines[at as u32]))
    }

    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put("network.names.entries", &self.entries)?;
        self.names.write(file, "network.names.names")?;
        self.bearers.write(file, "network.names.bearers")?;
        self.notes.write(file, "network.names.notes")?;
        self.ways.write(file, "network.names.ways")?;
        self.houses.write(file, "network.names.houses")?;
        self.postal.as_ref().map_or(Ok(()), |postal| postal.write(file))
    }

    pub fn read(file: &SectionFile) -> Result<Self, StoreError> {
        Ok(Self {
            entries: file.array("network.names.entries")?,
            names: Groups::read(file, "network.names.names")?,
            bearers: Groups::read(file, "network.names.bearers")?,
            notes: Groups::read(file, "network.names.notes")?,
            ways: Groups::read(file, "network.names.ways")?,
            houses: Groups::read(file, "network.names.houses")?,
            postal: file.has("network.names.bounded").then(|| Postal::read(file)).transpose()?,
        })
    }
}
