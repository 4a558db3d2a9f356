//! A grid of heights in degrees, read a block at a time.

use std::collections::HashMap;
use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use route_graph::{EARTH_RADIUS_M, Point};

use crate::label::Label;

/// Why a file cannot be read. The caller names the file.
pub(crate) type RasterError = Box<dyn Error + Send + Sync>;

/// A value outside this range is a void, even if the file does not say so: -32768, -9999, 3.4e38.
const LAND_M: RangeInclusive<f32> = -500.0..=9000.0;
/// Values kept in memory before they are dropped, to be read again if they are wanted.
const CACHED_VALUES: usize = 64 << 20;

/// Where a raster's values lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// The longitude and latitude of the first value.
    pub origin: [f64; 2],
    /// The degrees from one column, and from one row, to the next.
    pub step: [f64; 2],
    /// Columns and rows.
    pub size: [u32; 2],
}

impl Grid {
    /// The distance between rows.
    pub fn cell_m(&self) -> f64 {
        self.step[1].abs().to_radians() * EARTH_RADIUS_M
    }

    /// Equal for equal grids.
    pub fn key(&self) -> ([[u64; 2]; 2], [u32; 2]) {
        ([self.origin, self.step].map(|pair| pair.map(f64::to_bits)), self.size)
    }

    /// The southernmost and northernmost latitude that it covers.
    pub fn latitudes(&self) -> [f64; 2] {
        let [a, b] =
            [-0.5, f64::from(self.size[1]) - 0.5].map(|row| self.origin[1] + row * self.step[1]);
        [a.min(b), a.max(b)]
    }

    /// The column and row of a point that it covers. Each value covers half a step all round.
    #[inline]
    pub fn position(&self, point: Point) -> Option<[f64; 2]> {
        let within = |position: f64, size: u32| {
            let last = f64::from(size - 1);
            (-0.501..=last + 0.501).contains(&position).then(|| position.clamp(0.0, last))
        };
        let row = within((point.lat() - self.origin[1]) / self.step[1], self.size[1])?;
        // Longitudes may run from 0 to 360, or past 180.
        let column = [0.0, 360.0, -360.0].into_iter().find_map(|turn| {
            within((point.lon() + turn - self.origin[0]) / self.step[0], self.size[0])
        })?;
        Some([column, row])
    }
}

/// Gives the values in a block, row by row. Blocks are numbered row by row too, and those at the
/// right and the bottom are cut to the grid.
pub(crate) type ReadBlock = Box<dyn FnMut(u32) -> Result<Vec<f32>, RasterError>>;

/// A band of values that is not open, so that a folder may hold thousands.
pub(crate) struct Layer {
    /// Columns and rows in a block.
    pub block: [u32; 2],
    pub open: Box<dyn Fn() -> Result<ReadBlock, RasterError>>,
}

/// A file of heights, or one tile of an archive.
pub(crate) struct Source {
    pub path: PathBuf,
    pub label: Label,
    pub grid: Grid,
    /// In metres.
    pub values: Layer,
    /// Positive where `values` count.
    pub mask: Option<Layer>,
}

/// Reads a [`Source`] as far as it is asked for heights.
pub(crate) struct Raster<'a> {
    values: BlockCache<'a>,
    mask: Option<BlockCache<'a>>,
}

impl<'a> Raster<'a> {
    pub fn new(source: &'a Source) -> Self {
        let columns = source.grid.size[0];
        let cache =
            |layer| BlockCache { layer, columns, read: None, blocks: HashMap::new(), cached: 0 };
        Self { values: cache(&source.values), mask: source.mask.as_ref().map(cache) }
    }

    /// The height at a [`Grid::position`], between the four values round it. None in a void.
    pub fn at(&mut self, [x, y]: [f64; 2]) -> Result<Option<f32>, RasterError> {
        let (mut sum, mut known) = (0.0, 0.0);
        for (row, row_weight) in [(y.floor(), 1.0 - y.fract()), (y.ceil(), y.fract())] {
            for (column, weight) in [(x.floor(), 1.0 - x.fract()), (x.ceil(), x.fract())] {
                let (column, row) = (column as u32, row as u32);
                let metres = self.values.value(column, row)?;
                let mask = self.mask.as_mut().map_or(Ok(1.0), |mask| mask.value(column, row))?;
                if mask > 0.0 && LAND_M.contains(&metres) {
                    sum += f64::from(metres) * weight * row_weight;
                    known += weight * row_weight;
                }
            }
        }
        Ok((known >= 0.5).then(|| (sum / known) as f32))
    }
}

struct BlockCache<'a> {
    layer: &'a Layer,
    /// Of the whole grid.
    columns: u32,
    read: Option<ReadBlock>,
    blocks: HashMap<u32, Vec<f32>>,
    /// How many values the blocks hold.
    cached: usize,
}

impl BlockCache<'_> {
    fn value(&mut self, column: u32, row: u32) -> Result<f32, RasterError> {
        let ([width, height], columns) = (self.layer.block, self.columns);
        let block = row / height * columns.div_ceil(width) + column / width;
        let stride = width.min(columns - column / width * width);
        let index = (row % height) as usize * stride as usize + (column % width) as usize;
        let pick = |values: &[f32]| values.get(index).copied().ok_or("a block is cut short".into());
        if let Some(values) = self.blocks.get(&block) {
            return pick(values);
        }
        // A point between blocks needs four of them at once.
        if self.cached > CACHED_VALUES && self.blocks.len() >= 4 {
            self.blocks.clear();
            self.cached = 0;
        }
        let read = match &mut self.read {
            Some(read) => read,
            closed => closed.insert((self.layer.open)()?),
        };
        let values = read(block)?;
        self.cached += values.len();
        pick(self.blocks.entry(block).or_insert(values))
    }
}
