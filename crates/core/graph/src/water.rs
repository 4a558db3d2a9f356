//! Simplified outlines of water, to draw under the roads.

use std::io;

use bytemuck::{Pod, Zeroable};
use route_store::{Array, SectionFile, SectionWriter, StoreError};

use crate::groups::Groups;
use crate::point::Point;

const OUTLINES: &str = "network.water";
const POINTS: &str = "network.water_points";

/// What an outline is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct WaterKind(u32);

impl WaterKind {
    /// A closed ring round water.
    pub const SHORE: Self = Self(0);
    /// A closed ring round land. It follows the shores of its lake or river.
    pub const ISLAND: Self = Self(1);
    /// A line with the land on its left and the sea on its right. It may be closed.
    pub const COAST: Self = Self(2);
    /// The middle of a river or canal, or a bank whose ring the map lacks part of.
    pub const RIVER: Self = Self(3);
}

/// One line or ring.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Outline {
    /// What it is of.
    pub kind: WaterKind,
    /// Its least latitude and longitude.
    pub south_west: Point,
    /// Its greatest latitude and longitude.
    pub north_east: Point,
}

/// The water of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Water {
    /// Every outline.
    pub outlines: Array<Outline>,
    /// For each outline, its points. A ring ends with its first.
    pub points: Groups<Point>,
}

impl Water {
    pub(crate) fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put(OUTLINES, &self.outlines)?;
        self.points.write(file, POINTS)
    }

    pub(crate) fn read(file: &SectionFile) -> Result<Option<Self>, StoreError> {
        let read =
            || Ok(Self { outlines: file.array(OUTLINES)?, points: Groups::read(file, POINTS)? });
        file.has(OUTLINES).then(read).transpose()
    }
}
