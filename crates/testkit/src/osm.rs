//! Writes OSM XML. Tags are given as `key=value, key=value`.

use route_router::{LatLon, Map};

const METRES_PER_DEGREE: f64 = 111_195.08;

/// The place that is some metres east and north of `origin`.
pub(crate) fn offset((lat, lon): (f64, f64), east_m: f64, north_m: f64) -> LatLon {
    let lon = lon + east_m / METRES_PER_DEGREE / lat.to_radians().cos();
    LatLon::new(lat + north_m / METRES_PER_DEGREE, (lon + 540.0) % 360.0 - 180.0).unwrap()
}

fn tags(list: &str) -> String {
    let escape =
        |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let pairs = list.split(", ").filter_map(|tag| tag.split_once('='));
    pairs
        .map(|(key, value)| format!(r#"<tag k="{}" v="{}"/>"#, escape(key), escape(value)))
        .collect()
}

pub(crate) fn node(id: i64, place: LatLon, list: &str) -> String {
    format!(
        r#"<node id="{id}" lat="{:.7}" lon="{:.7}">{}</node>"#,
        place.lat(),
        place.lon(),
        tags(list)
    )
}

pub(crate) fn way(id: i64, nodes: impl Iterator<Item = i64>, list: &str) -> String {
    let nodes: String = nodes.map(|node| format!(r#"<nd ref="{node}"/>"#)).collect();
    format!(r#"<way id="{id}">{nodes}{}</way>"#, tags(list))
}

/// Each member is a type, an id and a role. Without a `type` it is a restriction.
pub(crate) fn relation(id: i64, members: &[(&str, i64, &str)], list: &str) -> String {
    let member = |(kind, id, role): &(&str, i64, &str)| {
        format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#)
    };
    let members: String = members.iter().map(member).collect();
    let kind = if list.contains("type=") { "" } else { "type=restriction" };
    format!(r#"<relation id="{id}">{members}{}{}</relation>"#, tags(kind), tags(list))
}

pub(crate) fn document(elements: impl Iterator<Item = String>) -> String {
    format!("<osm version=\"0.6\">\n{}\n</osm>\n", elements.collect::<Vec<_>>().join("\n"))
}

pub(crate) fn load(xml: &str) -> Map {
    Map::from_bytes("test.osm", xml.as_bytes()).unwrap()
}
