//! Small maps in metres, with tags written as `key=value key=value`.

use route_graph::{Network, Point};
use route_loader::{Source, Wanted, load};

use crate::document;

/// On the equator, where a degree is as long either way.
pub fn at(east_m: f64, north_m: f64) -> Point {
    Point::from_degrees(north_m / 111_195.08, east_m / 111_195.08)
}

pub fn tag_elements(tags: &str) -> String {
    let pairs = tags.split_whitespace().map(|tag| tag.split_once('=').unwrap());
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}

#[derive(Clone, Default)]
pub struct Drawn(String);

impl Drawn {
    pub fn node(self, id: i64, [east_m, north_m]: [f64; 2], tags: &str) -> Self {
        let (point, tags) = (at(east_m, north_m), tag_elements(tags));
        let (lat, lon) = (point.lat(), point.lon());
        Self(format!("{}<node id='{id}' lat='{lat:.7}' lon='{lon:.7}'>{tags}</node>", self.0))
    }

    /// Nodes without tags, numbered from `first`.
    pub fn nodes(self, first: i64, spots: &[[f64; 2]]) -> Self {
        spots.iter().zip(first..).fold(self, |map, (&spot, id)| map.node(id, spot, ""))
    }

    pub fn way(self, id: i64, nodes: impl IntoIterator<Item = i64>, tags: &str) -> Self {
        let nodes: String = nodes.into_iter().map(|id| format!("<nd ref='{id}'/>")).collect();
        Self(format!("{}<way id='{id}'>{nodes}{}</way>", self.0, tag_elements(tags)))
    }

    /// A closed way with the id `first`, and its nodes numbered from there.
    pub fn ring(self, first: i64, spots: &[[f64; 2]], tags: &str) -> Self {
        let nodes = (first..first + spots.len() as i64).chain([first]);
        self.nodes(first, spots).way(first, nodes, tags)
    }

    /// Its members are ways, each with its role.
    pub fn relation(self, id: i64, members: &[(i64, &str)], tags: &str) -> Self {
        let member = |(id, role): &(_, _)| format!("<member type='way' ref='{id}' role='{role}'/>");
        let members: String = members.iter().map(member).collect();
        Self(format!("{}<relation id='{id}'>{members}{}</relation>", self.0, tag_elements(tags)))
    }

    pub fn load(&self) -> Network {
        merged(&[self], &Wanted::default())
    }
}

pub fn merged(layers: &[&Drawn], wanted: &Wanted) -> Network {
    let texts: Vec<_> = layers.iter().map(|layer| document(&layer.0)).collect();
    let sources = texts.iter().map(|text| Source::Bytes { name: "a.osm", bytes: text.as_bytes() });
    load(&sources.collect::<Vec<_>>(), wanted, &|_, _, _| {}).unwrap()
}

pub fn rectangle([west, south]: [f64; 2], [east, north]: [f64; 2]) -> [[f64; 2]; 4] {
    [[west, south], [east, south], [east, north], [west, north]]
}
