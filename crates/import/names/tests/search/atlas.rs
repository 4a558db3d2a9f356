//! Makes a map from streets and places on a grid.

use std::collections::BTreeMap;

use route_graph::{Network, Point};
use route_loader::{Source, Wanted, load};
use route_names::{Found, Names, Resolution};

/// North and east, in ten-thousandths of a degree.
pub type Cell = (i32, i32);

pub fn at((north, east): Cell) -> Point {
    Point { lat_e7: north * 1000, lon_e7: east * 1000 }
}

#[derive(Default)]
pub struct Atlas {
    road_nodes: BTreeMap<Cell, i64>,
    objects: String,
    last_id: i64,
}

impl Atlas {
    /// `tags` are `key=value|key=value`. Gives the node's id.
    pub fn place(&mut self, cell: Cell, tags: &str) -> i64 {
        self.last_id += 1;
        let (id, lat, lon, tags) = (self.last_id, at(cell).lat(), at(cell).lon(), xml(tags));
        self.objects += &format!("<node id='{id}' lat='{lat}' lon='{lon}'>{tags}</node>");
        id
    }

    /// Streets meet where they share a cell. Gives the way's id.
    pub fn street(&mut self, cells: &[Cell], tags: &str) -> i64 {
        self.way(cells, &format!("highway=residential|{tags}"))
    }

    /// Makes a tagged node part of the ways that pass its cell.
    pub fn place_on_way(&mut self, cell: Cell, tags: &str) {
        let id = self.place(cell, tags);
        self.road_nodes.insert(cell, id);
    }

    pub fn boundary(&mut self, [(south, west), (north, east)]: [Cell; 2], tags: &str) {
        let ring = [(south, west), (south, east), (north, east), (north, west), (south, west)];
        let (way, tags) = (self.way(&ring, ""), xml(&format!("boundary=administrative|{tags}")));
        let member = format!("<member type='way' ref='{way}' role='outer'/>");
        self.objects += &format!("<relation id='{way}'>{member}{tags}</relation>");
    }

    pub fn way(&mut self, cells: &[Cell], tags: &str) -> i64 {
        let mut children = xml(tags);
        for &cell in cells {
            let id = self.road_nodes.get(&cell).copied().unwrap_or_else(|| self.place(cell, ""));
            self.road_nodes.insert(cell, id);
            children += &format!("<nd ref='{id}'/>");
        }
        self.last_id += 1;
        self.objects += &format!("<way id='{}'>{children}</way>", self.last_id);
        self.last_id
    }

    pub fn index(&self) -> Indexed {
        let text = format!("<osm version='0.6'>{}</osm>", self.objects);
        let source = Source::Bytes { name: "atlas.osm", bytes: text.as_bytes() };
        let wanted = Wanted { places: true, ..Wanted::default() };
        let network = load(&[source], &wanted, &|_, _, _| {}).unwrap();
        Indexed { names: Names::build(&network, network.places.as_ref().unwrap()), network }
    }
}

fn xml(tags: &str) -> String {
    let tags = tags.replace('&', "&amp;");
    let pairs = tags.split('|').filter_map(|tag| tag.split_once('='));
    pairs.map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#)).collect()
}

pub struct Indexed {
    pub network: Network,
    pub names: Names,
}

impl Indexed {
    pub fn resolve(&self, text: &str, near: &[Point]) -> Resolution {
        self.names.resolve(&self.network, text, near)
    }

    #[track_caller]
    pub fn one(&self, text: &str) -> Found {
        match self.resolve(text, &[]) {
            Resolution::One(found) => found,
            other => panic!("{text:?} gives {other:#?}"),
        }
    }
}
