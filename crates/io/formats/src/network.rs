//! The network as GeoJSON.

use std::io::{self, Write};

use route_graph::DirectedRoad;
use serde_json::json;

use route_engine::Map;
use route_graph::digits::tenths;
use route_graph::words::ATTRIBUTION;
use route_profile::speed_limit::SpeedLimit;
use route_profile::tag_list::TagList;
use route_profile::{Profile, Rules};
use rustc_hash::FxHashMap;

use crate::geojson::{feature, position};

/// Writes a FeatureCollection with a LineString for each road, as it goes.
///
/// With a profile, only its roads are written, with the direction in which it may use each.
/// The speed limits are the unconditional ones, for that profile or else for a car.
pub fn write_geojson(map: &Map, mut out: impl Write, profile: Option<&Rules>) -> io::Result<()> {
    let network = map.network();
    let graph = profile.map(|profile| &map.layer(profile).graph);
    write!(
        out,
        r#"{{"type":"FeatureCollection","attribution":{},"features":["#,
        json!(ATTRIBUTION)
    )?;
    let rules = profile.cloned().unwrap_or_else(|| Profile::Car.into());
    let mut limits = FxHashMap::default();
    let mut separator = "";
    for road in 0..network.roads.len() as u32 {
        let open = graph.map(|graph| DirectedRoad::both(road).map(|r| graph.has(r)));
        let direction = match open {
            Some([false, false]) => continue,
            Some([true, false]) => Some("forward"),
            Some([false, true]) => Some("backward"),
            Some([true, true]) => Some("both"),
            None => None,
        };
        let (tags, labels) = (network.road_tags(road), network.road_labels(road));
        let country = graph.map(|graph| graph.country(road)).unwrap_or_default();
        let limit_kmh = |backward| {
            let tags = TagList::from(tags);
            let limit = SpeedLimit::of(
                rules.definition(),
                &rules.vehicle(),
                country,
                &tags.facing(backward),
            );
            limit.0.filter(|kmh| kmh.is_finite()).map(tenths)
        };
        let key = (network.way_of(road).tags, country);
        let [forward_kmh, backward_kmh] =
            *limits.entry(key).or_insert_with(|| [false, true].map(limit_kmh));
        let mut properties = json!({
            "way_id": network.way_id_of(road),
            "name": labels.get("name"),
            "ref": labels.get("ref"),
            "highway": tags.get("highway").or(tags.get("route")),
            "length_m": tenths(f64::from(network.road(road).length_cm) / 100.0),
            "limit_kmh": forward_kmh,
            "limit_backward_kmh": backward_kmh,
        });
        if let Some(direction) = direction {
            properties["direction"] = direction.into();
        }
        let line = network.points(road).map(|point| position(point.lat_lon())).collect();
        writeln!(out, "{separator}")?;
        serde_json::to_writer(&mut out, &feature("LineString", line, properties))?;
        separator = ",";
    }
    writeln!(out, "\n]}}")
}
