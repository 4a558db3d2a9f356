//! Maps drawn as text, and run through the whole pipeline.

use std::collections::BTreeMap;

use route_router::{Error, LatLon, Map, Options, Profile, Route, Totals};

use crate::{options, osm};

/// A map drawn with a letter or digit for each point. Other characters are only for the eye.
///
/// A column is 25 m and a row 50 m. A way is named by its nodes, and its id counts from 1 in the
/// order of adding; so does a restriction's. A node's id is its character's code.
///
/// ```
/// let map = route_testkit::AsciiMap::new("
///     a-1-b---c
///         |   |
///         d-2-e")
///     .ways(["ab", "bc", "ce", "bd", "de"])
///     .restriction("no_right_turn", "ab", "b", "bd");
/// assert_eq!(map.drive('1', '2'), ["ab", "bc", "ce", "de"]);
/// ```
#[derive(Clone)]
pub struct AsciiMap {
    cells: BTreeMap<char, (usize, usize)>,
    origin: (f64, f64),
    column_m: f64,
    node_tags: BTreeMap<char, String>,
    ways: Vec<(String, String)>,
    relations: Vec<String>,
}

impl AsciiMap {
    /// Points and no ways yet.
    pub fn new(drawing: &str) -> Self {
        let mut cells = BTreeMap::new();
        for (row, line) in drawing.lines().enumerate() {
            for (column, name) in line.chars().enumerate().filter(|(_, c)| c.is_alphanumeric()) {
                assert!(cells.insert(name, (column, row)).is_none(), "{name} is drawn twice");
            }
        }
        let (node_tags, ways, relations) = Default::default();
        Self { cells, origin: (48.0, 11.0), column_m: 25.0, node_tags, ways, relations }
    }

    /// Moves the drawing's top left corner.
    pub fn at(self, lat: f64, lon: f64) -> Self {
        Self { origin: (lat, lon), ..self }
    }

    /// Sets the width of a column. A row is twice that.
    pub fn scale(self, column_m: f64) -> Self {
        Self { column_m, ..self }
    }

    /// Adds two-way residential streets.
    pub fn ways<'a>(self, ways: impl IntoIterator<Item = &'a str>) -> Self {
        ways.into_iter().fold(self, |map, nodes| map.way(nodes, ""))
    }

    /// Adds a way with tags such as `highway=primary, oneway=yes`. Without a `highway` or `route`
    /// it is residential. Without a `name` it is named by its nodes; `name=` leaves it nameless.
    pub fn way(mut self, nodes: &str, tags: &str) -> Self {
        let has = |key: &str| tags.split(", ").any(|tag| tag.split('=').next() == Some(key));
        let class = (!has("highway") && !has("route")).then(|| "highway=residential".to_owned());
        let name = (!has("name")).then(|| format!("name={nodes}"));
        let given = tags.split(", ").filter(|&tag| tag != "name=").map(String::from);
        self.ways
            .push((nodes.into(), given.chain(class).chain(name).collect::<Vec<_>>().join(", ")));
        self
    }

    /// Tags a node.
    pub fn node(mut self, name: char, tags: &str) -> Self {
        self.node_tags.insert(name, tags.into());
        self
    }

    /// Adds a restriction. `value` may go on with more tags, or be tags alone. Several ways in
    /// one role are separated by spaces, and a `via` of one character is a node.
    pub fn restriction(mut self, value: &str, from: &str, via: &str, to: &str) -> Self {
        let mut members = Vec::new();
        for (role, names) in [("from", from), ("via", via), ("to", to)] {
            members.extend(names.split_whitespace().map(|name| match name.parse::<char>() {
                Ok(node) => ("node", node as i64, role),
                Err(_) => ("way", self.way_id(name), role),
            }));
        }
        let is_tags = value.split(", ").next().is_some_and(|first| first.contains('='));
        let tags = if is_tags { value.into() } else { format!("restriction={value}") };
        self.relations.push(osm::relation(self.relations.len() as i64 + 1, &members, &tags));
        self
    }

    /// Adds a route relation with tags such as `route=bicycle, ref=7`. Its ways are separated by
    /// spaces, and one may have a role, as in `ab:forward`.
    pub fn signed(mut self, ways: &str, tags: &str) -> Self {
        let members = ways.split_whitespace().map(|way| way.split_once(':').unwrap_or((way, "")));
        let members = Vec::from_iter(members.map(|(way, role)| ("way", self.way_id(way), role)));
        let id = self.relations.len() as i64 + 1;
        self.relations.push(osm::relation(id, &members, &format!("type=route, {tags}")));
        self
    }

    /// The id of the way through these nodes.
    pub fn way_id(&self, nodes: &str) -> i64 {
        self.ways.iter().position(|way| way.0 == nodes).expect("the way was added") as i64 + 1
    }

    /// Where a point is.
    pub fn place(&self, name: char) -> LatLon {
        let (column, row) = self.cells[&name];
        osm::offset(self.origin, column as f64 * self.column_m, row as f64 * -2.0 * self.column_m)
    }

    /// The map as an `.osm` file.
    pub fn xml(&self) -> String {
        let tags = |name| self.node_tags.get(name).map_or("", String::as_str);
        let nodes =
            self.cells.keys().map(|name| osm::node(*name as i64, self.place(*name), tags(name)));
        let way = |((nodes, tags), id): (&(String, String), _)| {
            osm::way(id, nodes.chars().map(|n| n as i64), tags)
        };
        osm::document(nodes.chain(self.ways.iter().zip(1..).map(way)).chain(self.relations.clone()))
    }

    /// The map, loaded.
    pub fn map(&self) -> Map {
        osm::load(&self.xml())
    }

    /// The route through the points named in `stops`.
    pub fn route(&self, options: Options, stops: &str) -> Result<Route, Error> {
        let places: Vec<_> = stops.chars().map(|name| self.place(name)).collect();
        self.map().router(options)?.route(&places)
    }

    /// The ways that a route takes, by their nodes.
    pub fn ways_of(&self, route: &Route) -> Vec<&str> {
        route.ways().into_iter().map(|id| self.ways[id as usize - 1].0.as_str()).collect()
    }

    /// The ways of the route through `stops`, which must have one.
    #[track_caller]
    pub fn taken(&self, options: Options, stops: &str) -> Vec<&str> {
        self.ways_of(&self.route(options, stops).unwrap())
    }

    /// The figures of the route through `stops`, which must have one.
    #[track_caller]
    pub fn totals(&self, options: Options, stops: &str) -> Totals {
        self.route(options, stops).unwrap().totals()
    }

    /// The notices of the route through `stops`, which must have one, as one text.
    #[track_caller]
    pub fn notices(&self, options: Options, stops: &str) -> String {
        self.route(options, stops).unwrap().notices().iter().map(ToString::to_string).collect()
    }

    /// The ways from one point to another, neither of which may move. Empty if there is no route.
    pub fn travel(&self, profile: Profile, from: char, to: char) -> Vec<&str> {
        let mut options = options(profile);
        options.max_snap_m = 1.0;
        let route = self.route(options, &format!("{from}{to}"));
        route.map_or_else(|_| Vec::new(), |route| self.ways_of(&route))
    }

    /// [`AsciiMap::travel`] by car.
    pub fn drive(&self, from: char, to: char) -> Vec<&str> {
        self.travel(Profile::Car, from, to)
    }
}
