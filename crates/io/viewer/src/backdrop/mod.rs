//! The map's own roads and water, as the viewer in `web/` draws them behind a result.

pub(crate) mod grid;
mod kind;
mod lines;
mod sea;
#[cfg(test)]
mod tests;
mod water;

use std::collections::BTreeMap;

use route_graph::Network;
use route_graph::limits::MAX_TILE_SEGMENTS;
use serde::Serialize;

pub use grid::Tile;
use kind::Kind;
use lines::Segment;
use water::Waters;

use route_engine::Map;
use route_graph::Water;

#[derive(Serialize)]
struct Drawing<'a> {
    /// The tile's width in the units of its lines.
    extent: i32,
    roads: Vec<Group<'a>>,
    #[serde(flatten)]
    waters: Waters,
}

/// The roads of one kind and name.
#[derive(Serialize)]
struct Group<'a> {
    kind: Kind,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    /// Each is `x, y` from the tile's top left, then the steps `dx, dy` to its other points.
    lines: Vec<Vec<i32>>,
}

impl Tile {
    /// The roads in this tile as JSON: main roads far out, all of them close in.
    pub fn draw(self, map: &Map, water: Option<&Water>) -> String {
        let waters = water.map(|water| self.waters(map, water)).unwrap_or_default();
        let drawing = Drawing { waters, ..self.drawing(map, MAX_TILE_SEGMENTS) };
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
            for (name, mut segments) in named {
                segments.truncate(room);
                room -= segments.len();
                if !segments.is_empty() {
                    groups.push(Group { kind, name, lines: lines::join(&segments) });
                }
            }
        }
        Drawing { extent: self.extent(), roads: groups, waters: Default::default() }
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

    /// Each name's distinct segments. At a low zoom, most round to a point or to a duplicate.
    fn segments_by_name<'a>(
        self,
        network: &'a Network,
        roads: &[u32],
        kind: Kind,
    ) -> BTreeMap<&'a str, Vec<Segment>> {
        let mut named: BTreeMap<&str, Vec<Segment>> = BTreeMap::new();
        for &road in roads {
            let mut segments = self.segments(network.points(road)).peekable();
            if segments.peek().is_some() {
                let is_named = self.zoom >= kind.named_from();
                let name = is_named.then(|| network.road_name(road)).flatten();
                named.entry(name.unwrap_or_default()).or_default().extend(segments);
            }
        }
        for segments in named.values_mut() {
            segments.sort_unstable();
            segments.dedup();
        }
        named
    }
}
