//! OpenStreetMap objects as plain values: made at random, and written as XML.

use fastrand::Rng;
use quick_xml::escape::escape;
use route_graph::Point;

use crate::document;

pub type TagList = &'static [(&'static str, &'static str)];

#[derive(Clone)]
pub struct Object {
    pub id: i64,
    pub tags: TagList,
    /// 0 if it is not given.
    pub version: i32,
    pub deleted: bool,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Node(Point),
    Way(Vec<i64>),
    /// Each member's type, id and role.
    Relation(Vec<(&'static str, i64, &'static str)>),
}

pub const GATE: TagList = &[("barrier", "gate"), ("foot", "yes")];
pub const BUILDING: TagList = &[("building", "yes")];
pub const NO_TURN: TagList = &[("restriction", "no_left_turn"), ("type", "restriction")];
const NODE_TAGS: [TagList; 6] = [&[], &[], &[], &[], GATE, &[("highway", "crossing")]];
const WAY_TAGS: [TagList; 5] = [
    &[("highway", "primary"), ("name", "Töölö & <\"Co\">")],
    &[("highway", "path"), ("oneway", "-1")],
    &[("route", "ferry"), ("ref", "7")],
    BUILDING,
    &[],
];

/// Nodes, ways and relations in that order, with about `size` nodes. Maps of one size share ids.
pub fn random_map(rng: &mut Rng, size: i64) -> Vec<Object> {
    let id = |index: i64| match index % 3 {
        0 => -index,
        1 => index,
        _ => index << 50,
    };
    let member = |rng: &mut Rng| {
        let kind = ["node", "way", "way", "relation"][rng.usize(..4)];
        (kind, id(rng.i64(0..size / 2)), ["from", "via", "to", "location_hint"][rng.usize(..4)])
    };
    let mut objects = Vec::new();
    for (kind, count) in [("node", size), ("way", size / 2), ("relation", size / 5)] {
        for index in 0..count {
            let (tags, body) = match kind {
                "node" => {
                    // Multiples of 100 units suit every granularity, and some nodes coincide.
                    let [lat_e7, lon_e7] =
                        [-33, 151].map(|at| at * 10_000_000 + rng.i32(-9..9) * 100);
                    (NODE_TAGS[rng.usize(..6)], Body::Node(Point { lat_e7, lon_e7 }))
                }
                "way" => {
                    let nodes = (0..rng.usize(..7)).map(|_| id(rng.i64(0..size))).collect();
                    (WAY_TAGS[rng.usize(..5)], Body::Way(nodes))
                }
                _ => {
                    let members = (0..rng.usize(..5)).map(|_| member(rng)).collect();
                    ([NO_TURN, NO_TURN, BUILDING][rng.usize(..3)], Body::Relation(members))
                }
            };
            if rng.u8(..10) > 0 {
                objects.push(Object {
                    id: id(index),
                    tags,
                    version: 0,
                    deleted: rng.u8(..20) == 0,
                    body,
                });
            }
        }
    }
    objects
}

pub fn xml(objects: &[Object]) -> String {
    document(&objects.iter().map(element).collect::<Vec<_>>().join("\n"))
}

fn element(Object { id, tags, version, deleted, body }: &Object) -> String {
    let (name, position, parts): (_, _, String) = match body {
        Body::Node(at) => ("node", format!(" lat='{}' lon='{}'", at.lat(), at.lon()), "".into()),
        Body::Way(nodes) => {
            ("way", "".into(), nodes.iter().map(|id| format!("<nd ref='{id}'/>")).collect())
        }
        Body::Relation(members) => {
            let members = members.iter().map(|(kind, id, role)| {
                format!("<member type='{kind}' ref='{id}' role='{role}'/>")
            });
            ("relation", "".into(), members.collect())
        }
    };
    let tags: String = tags
        .iter()
        .map(|(key, value)| format!("<tag k='{key}' v='{}'/>", escape(*value)))
        .collect();
    format!(
        "<{name} id='{id}' version='{version}' visible='{}'{position}>{parts}{tags}</{name}>",
        !deleted
    )
}
