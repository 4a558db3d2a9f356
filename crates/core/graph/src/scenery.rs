//! Simplified outlines of water, parks and railways, to draw under the roads.

use std::io;

use bytemuck::{Pod, Zeroable};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::groups::Groups;
use crate::point::Point;

const WATER: &str = "network.water";
const LAND: &str = "network.land";

/// What an outline is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct OutlineKind(u32);

impl OutlineKind {
    /// A closed ring round water.
    pub const SHORE: Self = Self(0);
    /// A closed ring round land. It follows the shores of its lake or river.
    pub const ISLAND: Self = Self(1);
    /// A line with the land on its left and the sea on its right. It may be closed.
    pub const COAST: Self = Self(2);
    /// The middle of a river or canal, or a bank whose ring the map lacks part of.
    pub const RIVER: Self = Self(3);
    /// A closed ring round a park.
    pub const PARK: Self = Self(4);
    /// A closed ring round what lies within a park, and is no part of it.
    pub const ENCLAVE: Self = Self(5);
    /// A railway line above ground.
    pub const RAILWAY: Self = Self(6);

    /// Whether it is a closed ring.
    pub fn is_area(self) -> bool {
        matches!(self, Self::SHORE | Self::ISLAND | Self::PARK | Self::ENCLAVE)
    }

    /// Whether it belongs in [`Scenery::water`].
    pub fn is_of_water(self) -> bool {
        self.0 <= Self::RIVER.0
    }
}

/// One line or ring.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Outline {
    /// What it is of.
    pub kind: OutlineKind,
    /// Its least latitude and longitude.
    pub south_west: Point,
    /// Its greatest latitude and longitude.
    pub north_east: Point,
}

/// Some lines and rings.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlines {
    /// Every outline.
    pub outlines: Array<Outline>,
    /// For each outline, its points. A ring ends with its first.
    pub points: Groups<Point>,
}

/// What a map shows besides its roads.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    /// Coasts, lakes and rivers.
    pub water: Outlines,
    /// Parks and railways. Files of earlier releases lack them.
    pub land: Option<Outlines>,
}

impl Outlines {
    /// Each outline with its number in `points`.
    pub fn numbered(&self) -> impl Iterator<Item = (&Outline, u32)> {
        self.outlines.iter().zip(0..)
    }

    fn write(&self, file: &mut SectionWriter, name: &str) -> io::Result<()> {
        file.put(name, &self.outlines)?;
        self.points.write(file, &format!("{name}_points"))
    }

    fn read(file: &SectionFile, name: &str) -> Result<Option<Self>, StoreError> {
        let points = || Groups::read(file, &format!("{name}_points"));
        let read = || Ok(Self { outlines: file.array(name)?, points: points()? });
        file.has(name).then(read).transpose()
    }
}

impl FromIterator<(Outline, Vec<Point>)> for Outlines {
    fn from_iter<I: IntoIterator<Item = (Outline, Vec<Point>)>>(all: I) -> Self {
        let (outlines, points): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        Self { outlines: outlines.into(), points: points.into_iter().collect() }
    }
}

impl Scenery {
    pub(crate) fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        self.water.write(file, WATER)?;
        self.land.iter().try_for_each(|land| land.write(file, LAND))
    }

    pub(crate) fn read(file: &SectionFile) -> Result<Option<Self>, StoreError> {
        let land = Outlines::read(file, LAND)?;
        Ok(Outlines::read(file, WATER)?.map(|water| Self { water, land }))
    }
}
