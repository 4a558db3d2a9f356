//! Routes and maps as text, GeoJSON and SVG. Coordinates stay the map's own `[x, y]`.

use std::io::{self, Write};

use crate::picture::{Frame, Mark, Picture};
use serde_json::{Value, json};

use crate::planar::{IntersectionId, IntersectionMap, Trip};

/// With more intersections than this, their ids would hide the roads.
const MOST_LABELS: usize = 100;

impl Trip<'_> {
    /// The ids as the course prints them: `[5, 16, 37]`.
    pub fn to_text(&self) -> String {
        let ids: Vec<String> =
            self.nodes.iter().map(|&node| self.map.id(node).to_string()).collect();
        format!("[{}]\n", ids.join(", "))
    }

    /// Writes a FeatureCollection of the route's line, then a point for each place.
    pub fn write_geojson(&self, out: &mut dyn Write, with_stats: bool) -> io::Result<()> {
        let map = self.map;
        let ids: Vec<Value> = self.nodes.iter().map(|&node| map.id(node).to_json()).collect();
        let mut properties = json!({"nodes": ids, "distance": self.distance()});
        if with_stats {
            properties["algorithm"] = self.algorithm().into();
            properties["settled"] = self.settled().into();
            properties["search_us"] = (self.search_time.as_micros() as u64).into();
        }
        let mut line: Vec<_> = self.nodes.iter().map(|&node| map.position(node)).collect();
        line.resize(line.len().max(2), line[0]);
        let points = self.places.iter().zip(self.marks()).map(|(place, mark)| {
            let role = match mark {
                Mark::Start => "start",
                Mark::Via => "via",
                Mark::Goal => "goal",
            };
            let properties =
                json!({"role": role, "node": map.id(place.node).to_json(), "snap": place.snap});
            feature("Point", json!(map.position(place.node)), properties)
        });
        write_collection(
            out,
            [feature("LineString", json!(line), properties)].into_iter().chain(points),
        )
    }

    /// A picture of the map, the roads by which each intersection was settled, and the route.
    pub fn to_svg(&self) -> String {
        let map = self.map;
        let line = |ends: [u32; 2]| ends.map(|node| map.position(node));
        let mut picture = Picture::new(Frame::around(map.positions.iter().copied()));
        picture.network(map.each_road().map(|(ends, _)| line(ends)));
        picture.settled_lines(self.settled.iter().copied().map(line));
        picture.route(self.nodes.iter().map(|&node| map.position(node)));
        if map.ids.len() <= MOST_LABELS {
            for (id, &at) in map.ids.iter().zip(&map.positions) {
                match id {
                    IntersectionId::Name(name) => picture.label(name, at),
                    number => picture.label(&number.to_string(), at),
                }
            }
        }
        for (place, mark) in self.places.iter().zip(self.marks()) {
            picture.mark(mark, map.position(place.node));
        }
        picture.to_svg(self.algorithm(), self.settled(), None)
    }

    fn marks(&self) -> impl Iterator<Item = Mark> {
        let vias = std::iter::repeat_n(Mark::Via, self.places.len() - 2);
        [Mark::Start].into_iter().chain(vias).chain([Mark::Goal])
    }
}

/// Writes a FeatureCollection of a line for each road, then a point for each intersection.
pub fn write_network(map: &IntersectionMap, out: &mut dyn Write) -> io::Result<()> {
    let roads = map.each_road().map(|(ends, one_way)| {
        let [from, to] = ends.map(|node| map.id(node).to_json());
        let distance = map.distance(ends[0], ends[1]);
        let properties = json!({"from": from, "to": to, "oneway": one_way, "distance": distance});
        feature("LineString", json!(ends.map(|node| map.position(node))), properties)
    });
    let points = (map.ids.iter().zip(&map.positions))
        .map(|(id, at)| feature("Point", json!(at), json!({"node": id.to_json()})));
    write_collection(out, roads.chain(points))
}

fn feature(kind: &str, coordinates: Value, properties: Value) -> String {
    let geometry = json!({"type": kind, "coordinates": coordinates});
    json!({"type": "Feature", "geometry": geometry, "properties": properties}).to_string()
}

fn write_collection(out: &mut dyn Write, features: impl Iterator<Item = String>) -> io::Result<()> {
    write!(out, r#"{{"type":"FeatureCollection","features":["#)?;
    for (index, feature) in features.enumerate() {
        write!(out, "{}\n{feature}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "\n]}}")
}

/// A map in a few figures, as a JSON object. A two-way road counts once, and components are the
/// pieces that no road joins in either direction.
pub fn summary(map: &IntersectionMap) -> Value {
    let along = |axis: usize| map.positions.iter().map(move |point| point[axis]);
    let range = |axis| [f64::min, f64::max].map(|extreme| along(axis).reduce(extreme));
    json!({
        "intersections": map.ids.len(),
        "roads": map.each_road().count(),
        "oneway_roads": map.each_road().filter(|road| road.1).count(),
        "components": count_components(map),
        "bounds": {"x": range(0), "y": range(1)},
    })
}

/// By union-find, with path halving.
fn count_components(map: &IntersectionMap) -> usize {
    let mut leaders: Vec<usize> = (0..map.ids.len()).collect();
    for (ends, _) in map.each_road() {
        let [a, b] = ends.map(|node| {
            let mut node = node as usize;
            while leaders[node] != node {
                leaders[node] = leaders[leaders[node]];
                node = leaders[node];
            }
            node
        });
        leaders[a] = b;
    }
    leaders.iter().enumerate().filter(|&(node, &leader)| node == leader).count()
}
