//! The height of the road's surface along each road.

use std::io;

use route_store::{SectionFile, SectionWriter, StoreError};

use crate::groups::Groups;

const SECTION: &str = "network.heights";

/// Heights above sea level. They are spaced evenly along each road rather than at its nodes, since
/// a straight street may cross a hill between two of those.
#[derive(Clone, Debug, PartialEq)]
pub struct Heights {
    /// For each road, none or at least two heights in centimetres, from its start to its end.
    pub roads: Groups<i32>,
}

impl Heights {
    /// The height of a place that the files do not cover.
    pub const UNKNOWN: i32 = i32::MIN;

    /// A road's heights in metres, in its way's direction.
    pub fn along(&self, road: u32) -> impl DoubleEndedIterator<Item = Option<f64>> + Clone + '_ {
        self.roads[road].iter().map(|&cm| metres(cm))
    }

    /// The height in metres at a share of a road's length, from 0 to 1 in its way's direction.
    pub fn at(&self, road: u32, share: f64) -> Option<f64> {
        let heights = &self.roads[road];
        let position = share.clamp(0.0, 1.0) * heights.len().checked_sub(1)? as f64;
        let before = metres(heights[position.floor() as usize])?;
        let after = metres(heights[position.ceil() as usize])?;
        Some(before + (after - before) * position.fract())
    }

    /// Writes the sections `network.heights*`.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        self.roads.write(file, SECTION)
    }

    /// Maps what [`Heights::write`] wrote, if it did.
    pub fn read(file: &SectionFile) -> Result<Option<Self>, StoreError> {
        let read = || Ok(Self { roads: Groups::read(file, SECTION)? });
        file.names().any(|name| name == SECTION).then(read).transpose()
    }
}

fn metres(cm: i32) -> Option<f64> {
    (cm != Heights::UNKNOWN).then(|| f64::from(cm) / 100.0)
}
