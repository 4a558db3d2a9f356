//! A summary of a map.

use route_graph::{DirectedRoad, Tags};
use route_profile::{BanKind, way_rule};
use serde_json::{Value, json};

use route_engine::Map;
use route_profile::Profile;
use route_request::Optimize;
use route_values::words::{ATTRIBUTION, tenths};

/// Counts, bounds, components, and what was skipped and why, as a JSON object.
pub fn summary(map: &Map) -> Value {
    let network = map.network();
    let is_conditional = |tags: Tags<'_>| tags.iter().any(|(key, _)| key.ends_with(":conditional"));
    let conditional: Vec<bool> = (0..network.tags.sets.count() as u32)
        .map(|set| is_conditional(network.tags.get(set)))
        .collect();
    let count_conditional =
        |sets: &mut dyn Iterator<Item = u32>| sets.filter(|&set| conditional[set as usize]).count();
    let profiles = Profile::ALL.iter().map(|&p| (p.name().into(), profile_summary(map, p)));
    json!({
        "map": map.0.name,
        "format_version": map.0.file.is_some().then_some(route_store::FORMAT_VERSION),
        "bounds": map.bounds().map(|[low, high]| json!({
            "south": low.lat(), "west": low.lon(), "north": high.lat(), "east": high.lon(),
        })),
        "ways": network.ways.len(),
        "roads": network.roads.len(),
        "intersections": network.junctions.len(),
        "turn_restrictions": network.restrictions.len(),
        "skipped": {
            "missing_nodes": network.import.nodes_missing,
            "ways_cut_at_missing_nodes": network.import.ways_cut,
            "ways_without_geometry": network.import.ways_without_geometry,
        },
        "conditional_tags_not_evaluated": {
            "ways": count_conditional(&mut network.ways.iter().map(|way| way.tags)),
            "nodes": count_conditional(&mut network.junctions.iter().map(|junction| junction.tags)),
            "restrictions": count_conditional(&mut network.restrictions.iter().map(|r| r.tags)),
        },
        "profiles": Value::Object(profiles.collect()),
        "attribution": ATTRIBUTION,
    })
}

fn profile_summary(map: &Map, profile: Profile) -> Value {
    let (network, layer) = (map.network(), map.layer(&profile.into()));
    let is_usable = |&road: &u32| DirectedRoad::both(road).iter().any(|&r| layer.graph.has(r));
    let usable = (0..network.roads.len() as u32).filter(is_usable);
    let length_cm: f64 = usable.clone().map(|road| f64::from(network.road(road).length_cm)).sum();
    let unusable =
        (0..network.ways.len() as u32).filter(|&way| !network.way_roads[way].iter().any(is_usable));
    let bans = unusable.filter_map(|way| {
        way_rule(profile, network.tags.get(network.ways[way as usize].tags), false).err()
    });
    let (by_class, by_tag): (Vec<_>, Vec<_>) = bans.partition(|ban| ban.kind == BanKind::Class);
    let (reach, restrictions) = (layer.reach(network), layer.graph.restriction_counts());
    let prepared =
        Optimize::ALL.iter().filter(|&&optimize| map.is_prepared(&profile.into(), optimize));
    let largest_share =
        f64::from(reach.states_in_largest()) / layer.graph.states.len().max(1) as f64;
    json!({
        "prepared": prepared.map(|optimize| optimize.name()).collect::<Vec<_>>(),
        "roads": usable.count(),
        "length_km": tenths(length_cm / 100_000.0),
        "components": reach.component_count(),
        "largest_component_percent": tenths(largest_share * 100.0),
        "skipped_ways": { "wrong_kind_of_road": by_class.len(), "access_denied": by_tag.len() },
        "restrictions": {
            "applied": restrictions.applied,
            "not_applicable": restrictions.not_applicable,
            "skipped_missing_member": restrictions.incomplete,
            "skipped_invalid": restrictions.invalid,
        },
    })
}
