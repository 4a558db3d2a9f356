//! What the server's map page shares with `--format html`.
//!
//! Internal to `route`: the supported library is `route-router`.

mod backdrop;
mod coverage;
mod extent;
mod home;
mod html;
mod isochrone;
mod matches;
mod page;
mod plan;
mod routes;
mod script;
mod whole_road;

pub use backdrop::Tile;
pub use home::home;
pub use page::{Page, Pen, Role};
pub use route_directions::Language;
use route_engine::Map;
use route_formats::geojson::{feature, position};
pub use script::{STYLE, script};
use serde_json::{Value, json};
pub use whole_road::whole_road;

/// An OpenStreetMap way as a GeoJSON Feature with its `name`, if it is a road of the map.
pub fn way(map: &Map, way_id: i64) -> Option<Value> {
    let network = map.network();
    let roads = &network.way_roads[network.find_way(way_id)?];
    let line = |&road: &u32| -> Value {
        network.points(road).map(|point| position(point.lat_lon())).collect()
    };
    let properties = json!({ "way_id": way_id, "name": network.road_name(*roads.first()?) });
    Some(feature("MultiLineString", roads.iter().map(line).collect(), properties))
}
