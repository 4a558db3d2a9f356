//! The map's own roads, scenery and names, as the viewer in `web/` draws them behind a result.

pub(crate) mod grid;
mod ground;
mod kind;
mod labels;
mod lines;
mod sea;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use route_graph::Network;
use route_graph::limits::MAX_TILE_SEGMENTS;
use serde::Serialize;

pub use grid::Tile;
use ground::Ground;
use kind::Kind;
use labels::Labels;
use lines::Segment;

use route_engine::Map;
use route_graph::Scenery;
use route_names::Names;

/// All that a map has to draw.
#[derive(Clone, Copy)]
pub struct Backdrop<'a> {
    /// Its roads.
    pub map: &'a Map,
    /// Its water, parks and railways.
    pub scenery: Option<&'a Scenery>,
    /// Its towns, landmarks and house numbers.
    pub names: Option<&'a Names>,
}

#[derive(Serialize)]
struct Drawing<'a> {
    /// The tile's width in the units of its lines.
    extent: i32,
    roads: Vec<Group<'a>>,
    #[serde(flatten)]
    ground: Ground,
    #[serde(flatten)]
    labels: Labels,
}

/// The roads of one kind, name and number.
#[derive(Serialize)]
struct Group<'a> {
    kind: Kind,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    number: &'a str,
    /// Each is `x, y` from the tile's top left, then the steps `dx, dy` to its other points.
    lines: Vec<Vec<i32>>,
}

impl Tile {
    /// This tile as JSON: main roads and towns far out, everything close in.
    pub fn draw(self, Backdrop { map, scenery, names }: Backdrop<'_>) -> String {
        let ground = scenery.map(|scenery| self.ground(map, scenery)).unwrap_or_default();
        let labels = names.map(|names| self.labels(map, names)).unwrap_or_default();
        let drawing = Drawing { ground, labels, ..self.drawing(map, MAX_TILE_SEGMENTS) };
        serde_json::to_string(&drawing).expect("numbers and strings are valid JSON")
    }

    /// The roads, from the greatest kind down, in at most `room` segments.
    fn drawing(self, map: &Map, mut room: usize) -> Drawing<'_> {
        let mut groups = Vec::new();
        for (kind, roads) in Kind::ALL.into_iter().zip(self.roads_by_kind(map)) {
            // A map of nothing but paths must not be blank from afar.
            if self.zoom < kind.shown_from() && !groups.is_empty() {
                break;
            }
            let named = self.segments_by_name(map.network(), &roads, kind);
            let is_too_much = named.values().map(Vec::len).sum::<usize>() > room;
            if is_too_much && !groups.is_empty() {
                break;
            }
            for ([name, number], mut segments) in named {
                segments.truncate(room);
                room -= segments.len();
                if !segments.is_empty() {
                    groups.push(Group { kind, name, number, lines: lines::join(&segments) });
                }
            }
        }
        Drawing {
            extent: self.extent(),
            roads: groups,
            ground: Ground::default(),
            labels: Labels::default(),
        }
    }

    /// The roads that may touch the tile, in the order of [`Kind::ALL`].
    fn roads_by_kind(self, map: &Map) -> [Vec<u32>; Kind::ALL.len()] {
        let network = map.network();
        let mut roads = Kind::ALL.map(|_| Vec::new());
        // Ways share a few sets of tags, so each set is read once.
        let mut kinds = rustc_hash::FxHashMap::default();
        let (centre, radius_m) = self.circle();
        map.index().scan(centre, radius_m, |road, _| {
            let set = network.way_of(road).tags;
            if let Some(kind) = *kinds.entry(set).or_insert_with(|| Kind::of(network.tags.get(set)))
            {
                roads[kind as usize].push(road);
            }
        });
        roads
    }

    /// The distinct segments of each name and number. At a low zoom, most round to a point or to a duplicate.
    fn segments_by_name<'a>(
        self,
        network: &'a Network,
        roads: &[u32],
        kind: Kind,
    ) -> BTreeMap<[&'a str; 2], Vec<Segment>> {
        let mut named: BTreeMap<_, Vec<Segment>> = BTreeMap::new();
        for &road in roads {
            let mut segments = self.segments(network.points(road)).peekable();
            if segments.peek().is_some() {
                let label = |key, from_zoom| {
                    let text = (self.zoom >= from_zoom).then(|| network.road_labels(road).get(key));
                    text.flatten().unwrap_or_default()
                };
                let number =
                    label("ref", kind.numbered_from()).split(';').next().unwrap_or_default();
                named
                    .entry([label("name", kind.named_from()), number])
                    .or_default()
                    .extend(segments);
            }
        }
        for segments in named.values_mut() {
            segments.sort_unstable();
            segments.dedup();
        }
        named
    }
}
