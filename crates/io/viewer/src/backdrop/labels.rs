//! The towns, landmarks and house numbers of a tile.

use route_engine::Map;
use route_graph::{Point, mercator};
use route_names::{Kind, Label, Names};
use serde::Serialize;

use super::grid::{Tile, ZOOMS};

/// More would not find room. The finest tiles are also drawn enlarged, so they have all.
const MOST_PLACES: usize = 40;
const MOST_HOUSES: usize = 20_000;

#[derive(Default, Serialize)]
pub(super) struct Labels {
    /// Each is its name, its style in `web/labels.js`, and `x, y`. The most important is first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Vec<(String, &'static str, [i32; 2])>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    houses: Vec<(String, [i32; 2])>,
}

/// Kept with the map: each label's name, style, first zoom and projected position.
struct Places(Vec<(String, &'static str, u32, [f64; 2])>);

/// A label's style, and the first zoom that has it.
fn style(label: &Label) -> (&'static str, u32) {
    match (label.kind, label.category.as_str()) {
        (Kind::Town, "city") => ("city", 0),
        (Kind::Town, "town") => ("town", 6),
        (Kind::Town, "village") => ("village", 9),
        (Kind::Town, _) => ("village", 12),
        (Kind::District, "borough" | "suburb") => ("district", 10),
        (Kind::District, _) => ("district", 13),
        (Kind::Station, _) => ("station", 13),
        (_, "park") => ("park", 14),
        _ => ("landmark", 14),
    }
}

fn project(point: Point) -> [f64; 2] {
    mercator::project(point.lon(), point.lat())
}

impl Tile {
    pub(super) fn labels(self, map: &Map, names: &Names) -> Labels {
        let is_finest = self.zoom == *ZOOMS.end();
        let all = map.0.extensions.get_or_add(|| {
            let labels = names.labels().map(|label| (style(&label), label));
            let labels = labels
                .map(|((style, zoom), label)| (label.name, style, zoom, project(label.point)));
            Places(labels.collect())
        });
        let places = all.0.iter().filter(|place| self.zoom >= place.2);
        let places = places
            .filter_map(|(name, style, _, at)| {
                self.on_grid(*at).map(|at| (name.clone(), *style, at))
            })
            .take(if is_finest { usize::MAX } else { MOST_PLACES });
        let (centre, radius_m) = self.circle();
        let houses = is_finest.then(|| names.house_numbers(map.network(), centre, radius_m));
        let houses = (houses.into_iter().flatten())
            .filter_map(|(number, point)| Some((number, self.on_grid(project(point))?)));
        Labels { places: places.collect(), houses: houses.take(MOST_HOUSES).collect() }
    }

    /// A point of the world on the tile's grid, if it is in the tile.
    fn on_grid(self, point: [f64; 2]) -> Option<[i32; 2]> {
        let local = self.local(point, point[0]);
        let is_inside = local.iter().all(|part| (0.0..1.0).contains(part));
        is_inside.then(|| local.map(|part| (part * f64::from(self.extent())) as i32))
    }
}
