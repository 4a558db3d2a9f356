//! Where a result lies, and so which tiles a saved page needs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use route_engine::Map;
use route_graph::LatLon;
use route_graph::Water;
use route_graph::limits::{MAX_HTML_TILE_BYTES, MAX_HTML_TILES};
use route_graph::mercator::{self, nearest_copy};

use crate::backdrop::Tile;
use crate::backdrop::grid::ZOOMS;

/// The top left and bottom right of a part of the projected world.
type Area = [[f64; 2]; 2];

/// Only so many pins get full detail whatever it weighs: the first, and the last.
const MOST_SPOTS: usize = 2;

/// What a reader may zoom in on.
#[derive(Default)]
pub(crate) struct Extent {
    areas: Vec<Area>,
    spots: Vec<Area>,
}

impl Extent {
    pub fn add_spot(&mut self, place: LatLon) {
        let spot = [self.project([place.lon(), place.lat()]); 2];
        self.areas.push(spot);
        self.spots.truncate(MOST_SPOTS - 1);
        self.spots.push(spot);
    }

    /// Each step of a line.
    pub fn add_line(&mut self, points: &[LatLon]) {
        let mut last = None;
        for place in points {
            let point = self.project([place.lon(), place.lat()]);
            self.areas.extend(bounds(&[last.replace(point).unwrap_or(point), point]));
        }
    }

    /// All within a ring.
    pub fn add_ring(&mut self, ring: &[[f64; 2]]) {
        let points: Vec<_> = ring.iter().map(|&position| self.project(position)).collect();
        self.areas.extend(bounds(&points));
    }

    /// On the copy of the world that the rest is on.
    fn project(&self, [lon, lat]: [f64; 2]) -> [f64; 2] {
        let [x, y] = mercator::project(lon, lat);
        [nearest_copy(x, self.areas.last().map_or(x, |last| last[0][0])), y]
    }

    /// A screenful of tiles around the whole, then finer ones near the result while there is room.
    pub fn draw(&self, map: &Map, water: Option<&Water>) -> BTreeMap<Tile, String> {
        let mut drawn = BTreeMap::new();
        let Some(whole @ [low, high]) = bounds(self.areas.as_flattened()) else { return drawn };
        let draw = |&tile: &Tile| (tile, tile.draw(map, water));
        // At this zoom the result is one or two tiles wide.
        let fitting = (1.0 - (high[0] - low[0]).max(high[1] - low[1]).log2()) as u32;
        let fitting = fitting.clamp(*ZOOMS.start(), *ZOOMS.end());
        for zoom in fitting.saturating_sub(3)..=fitting {
            let tiles: Vec<Tile> = covering(whole, zoom, 1.5).collect();
            drawn.par_extend(tiles.par_iter().map(draw));
        }
        let mut bytes: usize = drawn.values().map(String::len).sum();
        for zoom in fitting + 1..=*ZOOMS.end() {
            let mut tiles = BTreeSet::new();
            let mut near = self.areas.iter().flat_map(|&area| covering(area, zoom, 0.5));
            let are_few = near.all(|tile| !tiles.insert(tile) || tiles.len() <= MAX_HTML_TILES);
            let level = tiles.iter().map(draw).map(|(tile, drawing)| {
                bytes += drawing.len();
                (bytes <= MAX_HTML_TILE_BYTES).then_some((tile, drawing))
            });
            // Part of a zoom would look like holes in the map.
            let Some(level) = are_few.then(|| level.collect::<Option<Vec<_>>>()).flatten() else {
                break;
            };
            drawn.extend(level);
        }
        for zoom in [ZOOMS.end() - 1, *ZOOMS.end()] {
            for tile in self.spots.iter().flat_map(|&spot| covering(spot, zoom, 0.5)) {
                drawn.entry(tile).or_insert_with(|| tile.draw(map, water));
            }
        }
        drawn
    }
}

pub(crate) fn bounds(points: &[[f64; 2]]) -> Option<Area> {
    let corner = |pick: fn(f64, f64) -> f64| {
        points.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
    };
    Some([corner(f64::min)?, corner(f64::max)?])
}

/// The tiles within `margin` tiles of an area.
fn covering([low, high]: Area, zoom: u32, margin: f64) -> impl Iterator<Item = Tile> {
    let count = 1i32 << zoom;
    let span = move |axis: usize| {
        let tile = |world: f64, shift: f64| (world * f64::from(count) + shift).floor() as i32;
        tile(low[axis], -margin)..=tile(high[axis], margin)
    };
    span(0).flat_map(move |x| {
        span(1).filter_map(move |y| Tile::new(zoom, x.rem_euclid(count) as u32, y.try_into().ok()?))
    })
}
