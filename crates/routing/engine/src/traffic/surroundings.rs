//! How dense the streets and signals are round a place.
//!
//! The cells are fixed on the globe, so that two extracts of one town agree.

use route_graph::{EARTH_RADIUS_M, Point};

use rustc_hash::FxHashMap;

const CELL_M: f64 = 1000.0;
const CELL_DEGREES: f64 = (CELL_M / EARTH_RADIUS_M).to_degrees();
/// A road counts in the cell of its start, so a long one must not make a town of it.
const LONGEST_CM: u32 = 50_000;

/// What one road adds to the cell at `point`.
pub(crate) struct Share {
    pub point: Point,
    pub length_cm: u32,
    pub signals: f64,
}

/// What a square kilometre holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Density {
    pub streets_km: f64,
    pub signals: f64,
}

/// A square kilometre. Each row has as many as fit round the Earth there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    row: i32,
    column: i32,
}

impl Cell {
    fn of(lat: f64, lon: f64) -> Self {
        let row = (lat / CELL_DEGREES).floor() as i32;
        Self { row, column: (lon.rem_euclid(360.0) / Self::width(row)) as i32 }
    }

    fn lat(row: i32) -> f64 {
        (f64::from(row) + 0.5) * CELL_DEGREES
    }

    fn width(row: i32) -> f64 {
        360.0 / (360.0 / CELL_DEGREES * Self::lat(row).to_radians().cos()).round().max(1.0)
    }

    fn centre(self) -> (f64, f64) {
        (Self::lat(self.row), (f64::from(self.column) + 0.5) * Self::width(self.row))
    }
}

#[derive(Default)]
pub(crate) struct Surroundings {
    counted: FxHashMap<Cell, Density>,
    /// For the same cells, the mean of the nine round each.
    smoothed: FxHashMap<Cell, Density>,
}

impl Surroundings {
    pub fn new(shares: impl Iterator<Item = Share>) -> Self {
        let mut all = Self::default();
        for Share { point, length_cm, signals } in shares {
            let density = all.counted.entry(Cell::of(point.lat(), point.lon())).or_default();
            density.streets_km += f64::from(length_cm.min(LONGEST_CM)) / 1e5;
            density.signals += signals;
        }
        all.smoothed = all.counted.keys().map(|&cell| (cell, all.around(cell))).collect();
        all
    }

    pub fn at(&self, point: Point) -> Density {
        let cell = Cell::of(point.lat(), point.lon());
        self.smoothed.get(&cell).copied().unwrap_or_else(|| self.around(cell))
    }

    /// The mean of the nine cells round one, its own weighing most.
    fn around(&self, cell: Cell) -> Density {
        const STEPS: [(f64, f64); 3] = [(-1.0, 0.25), (0.0, 0.5), (1.0, 0.25)];
        let ((lat, lon), width) = (cell.centre(), Cell::width(cell.row));
        let mut mean = Density::default();
        for (north, row_weight) in STEPS {
            for (east, column_weight) in STEPS {
                let near = Cell::of(lat + north * CELL_DEGREES, lon + east * width);
                let density = self.counted.get(&near).copied().unwrap_or_default();
                mean.streets_km += density.streets_km * row_weight * column_weight;
                mean.signals += density.signals * row_weight * column_weight;
            }
        }
        mean
    }
}
