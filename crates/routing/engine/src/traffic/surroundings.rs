//! How dense the streets and signals are round a place.
//!
//! The cells are fixed on the globe, so that two extracts of one town agree.

use std::sync::{Arc, PoisonError, RwLock};

use route_graph::{EARTH_RADIUS_M, Point};
use route_snap::RoadIndex;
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
struct Memo(RwLock<FxHashMap<Cell, Density>>);

impl Memo {
    fn get(&self, cell: Cell, work_out: impl FnOnce() -> Density) -> Density {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&cell).copied();
        known.unwrap_or_else(|| {
            let density = work_out();
            self.0.write().unwrap_or_else(PoisonError::into_inner).insert(cell, density);
            density
        })
    }
}

pub(crate) struct Surroundings {
    index: Arc<RoadIndex>,
    counted: Memo,
    smoothed: Memo,
}

impl Surroundings {
    pub fn new(index: Arc<RoadIndex>) -> Self {
        Self { index, counted: Memo::default(), smoothed: Memo::default() }
    }

    /// The mean of the nine cells round `point`, its own weighing most.
    pub fn at(&self, point: Point, share: &impl Fn(u32) -> Option<Share>) -> Density {
        let cell = Cell::of(point.lat(), point.lon());
        self.smoothed.get(cell, || {
            const STEPS: [(f64, f64); 3] = [(-1.0, 0.25), (0.0, 0.5), (1.0, 0.25)];
            let (lat, lon) = cell.centre();
            let mut mean = Density::default();
            for (north, row_weight) in STEPS {
                for (east, column_weight) in STEPS {
                    let near =
                        Cell::of(lat + north * CELL_DEGREES, lon + east * Cell::width(cell.row));
                    let density = self.counted.get(near, || self.count(near, share));
                    mean.streets_km += density.streets_km * row_weight * column_weight;
                    mean.signals += density.signals * row_weight * column_weight;
                }
            }
            mean
        })
    }

    fn count(&self, cell: Cell, share: &impl Fn(u32) -> Option<Share>) -> Density {
        let ((lat, lon), width) = (cell.centre(), Cell::width(cell.row));
        let holds = |point: Point| {
            (point.lat() / CELL_DEGREES).floor() as i32 == cell.row
                && (point.lon().rem_euclid(360.0) / width) as i32 == cell.column
        };
        let mut density = Density::default();
        let centre = Point::from_degrees(lat, if lon > 180.0 { lon - 360.0 } else { lon });
        self.index.scan(centre, CELL_M * 0.72, |road, _| {
            if let Some(share) = share(road).filter(|share| holds(share.point)) {
                density.streets_km += f64::from(share.length_cm.min(LONGEST_CM)) / 1e5;
                density.signals += share.signals;
            }
        });
        density
    }
}
