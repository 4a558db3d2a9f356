//! Where a result lies, and so which tiles a saved page needs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use route_graph::limits::{MAX_HTML_TILE_BYTES, MAX_HTML_TILES};
use route_graph::mercator::{self, nearest_copy};
use serde::Deserialize;

use crate::backdrop::grid::ZOOMS;
use crate::backdrop::{Backdrop, Tile};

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

/// A longitude and a latitude.
type Position = [f64; 2];

/// The parts of a page's JSON that say where it is.
#[derive(Deserialize)]
struct Drawn {
    layers: Vec<Layer>,
    pins: Vec<Pin>,
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
struct Layer {
    paint: Paint,
    lines: Vec<Vec<Position>>,
}

#[derive(Deserialize)]
struct Paint {
    fill: Option<String>,
}

#[derive(Deserialize)]
struct Pin {
    place: Position,
}

#[derive(Deserialize)]
struct Choice {
    line: Vec<Position>,
}

impl Extent {
    /// That of a page, which a client may have sent.
    pub fn of(page: &str) -> serde_json::Result<Self> {
        let (drawn, mut extent) = (serde_json::from_str::<Drawn>(page)?, Self::default());
        drawn.choices.iter().for_each(|choice| extent.add_line(&choice.line));
        for Layer { paint, lines } in &drawn.layers {
            let add = if paint.fill.is_some() { Self::add_ring } else { Self::add_line };
            lines.iter().for_each(|line| add(&mut extent, line));
        }
        drawn.pins.iter().for_each(|pin| extent.add_spot(pin.place));
        Ok(extent)
    }

    fn add_spot(&mut self, place: Position) {
        let spot = [self.project(place); 2];
        self.areas.push(spot);
        self.spots.truncate(MOST_SPOTS - 1);
        self.spots.push(spot);
    }

    /// Each step of a line.
    fn add_line(&mut self, points: &[Position]) {
        let mut last = None;
        for &place in points {
            let point = self.project(place);
            self.areas.extend(bounds(&[last.replace(point).unwrap_or(point), point]));
        }
    }

    /// All within a ring.
    fn add_ring(&mut self, ring: &[Position]) {
        let points: Vec<_> = ring.iter().map(|&position| self.project(position)).collect();
        self.areas.extend(bounds(&points));
    }

    /// On the copy of the world that the rest is on.
    fn project(&self, [lon, lat]: [f64; 2]) -> [f64; 2] {
        let [x, y] = mercator::project(lon.clamp(-360.0, 360.0), lat.clamp(-90.0, 90.0));
        [nearest_copy(x, self.areas.last().map_or(x, |last| last[0][0])), y]
    }

    /// A screenful of tiles around the whole, then finer ones near the result while there is room.
    pub fn draw(&self, backdrop: Backdrop<'_>) -> BTreeMap<Tile, String> {
        let mut drawn = BTreeMap::new();
        let Some(whole @ [low, high]) = bounds(self.areas.as_flattened()) else { return drawn };
        let draw = |&tile: &Tile| (tile, tile.draw(backdrop));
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
            let near = self.areas.iter().flat_map(|&area| covering(area, zoom, 0.5));
            // A client may send long lines that cross the same tiles again and again.
            let most_visits = 16 * (self.areas.len() + MAX_HTML_TILES);
            let are_few = near.enumerate().all(|(visit, tile)| {
                tiles.insert(tile);
                tiles.len() <= MAX_HTML_TILES && visit < most_visits
            });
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
                drawn.entry(tile).or_insert_with(|| tile.draw(backdrop));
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
