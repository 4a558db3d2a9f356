//! Closed roads, to name and to mark.

use route_engine::Map;
use serde::Serialize;

use crate::page::position;

/// One closed way.
#[derive(Serialize)]
pub struct Closure {
    /// Its name or number, or else what it is, such as `an unnamed bridge`.
    pub(crate) name: String,
    lines: Vec<Vec<[f64; 2]>>,
}

/// An OpenStreetMap way, if it is a road of the map.
pub fn closure(map: &Map, way_id: i64) -> Option<Closure> {
    let network = map.network();
    let roads = &network.way_roads[network.find_way(way_id)?];
    let (first, tags) = (*roads.first()?, network.road_tags(*roads.first()?));
    let structure =
        ["bridge", "tunnel"].into_iter().find(|key| tags.get(key).is_some_and(|is| is != "no"));
    let kind = match tags.get("highway") {
        Some("footway" | "path" | "cycleway" | "bridleway" | "steps") => "path",
        Some(kind) if kind.ends_with("_link") => "slip road",
        None if tags.get("route").is_some() => "ferry",
        _ => "road",
    };
    let name = match (network.road_name(first), structure) {
        (Some(name), Some(structure)) if !name.to_lowercase().contains(structure) => {
            format!("{name} ({structure})")
        }
        (Some(name), _) => name.into(),
        (None, _) => format!("an unnamed {}", structure.unwrap_or(kind)),
    };
    let line = |&road: &u32| network.points(road).map(|point| position(point.lat_lon())).collect();
    Some(Closure { name, lines: roads.iter().map(line).collect() })
}
