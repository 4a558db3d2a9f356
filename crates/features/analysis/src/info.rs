//! A summary of a map.

use std::collections::BTreeSet;

use route_graph::DirectedRoad;
use route_profile::{BanKind, Conditional, Profile, Rules, When};
use route_turns::Evaluator;
use serde_json::{Value, json};

use route_engine::Map;

use route_engine::request::Optimize;
use route_graph::digits::tenths;
use route_graph::words::ATTRIBUTION;

/// Counts, bounds, components, and what was skipped and why, as a JSON object.
pub fn summary(map: &Map) -> Value {
    let network = map.network();
    let conditional: Vec<_> = (0..network.tags.sets.count() as u32)
        .map(|set| Conditional::of(network.tags.get(set)))
        .collect();
    let count = |kinds: &[Conditional]| {
        let among = |sets: &mut dyn Iterator<Item = u32>| {
            sets.filter(|&set| kinds.contains(&conditional[set as usize])).count()
        };
        json!({
            "ways": among(&mut network.ways.iter().map(|way| way.tags)),
            "nodes": among(&mut network.junctions.iter().map(|junction| junction.tags)),
            "restrictions": among(&mut network.restrictions.iter().map(|r| r.tags)),
        })
    };
    let mut all: Vec<Rules> = Profile::ALL.iter().map(|&profile| profile.into()).collect();
    all.extend(
        map.layers()
            .filter(|_| map.0.file.is_some())
            .map(|layer| layer.rules.clone())
            .filter(|rules| Profile::ALL.iter().all(|p| p.name() != rules.name())),
    );
    let profiles = all.iter().map(|rules| (rules.name().into(), profile_summary(map, rules)));
    let graph = &map.layer(&all[0]).graph;
    let countries = (0..network.roads.len() as u32).map(|road| graph.country(road));
    let countries: BTreeSet<_> =
        countries.map(|country| country.code()).filter(|code| !code.is_empty()).collect();
    json!({
        "map": map.0.name,
        "format_version": map.0.file.as_ref().map(|file| file.version()),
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
        "countries": countries,
        // These wait for a time of departure, and the next are those that none would settle.
        "conditional_tags_not_evaluated": count(&[Conditional::Readable, Conditional::Unreadable]),
        "unreadable_conditions": count(&[Conditional::Unreadable]),
        "profiles": Value::Object(profiles.collect()),
        "attribution": ATTRIBUTION,
    })
}

fn profile_summary(map: &Map, rules: &Rules) -> Value {
    let (network, layer) = (map.network(), map.layer(rules));
    let judge = Evaluator::new(rules, rules.vehicle());
    let is_usable =
        |&road: &u32| DirectedRoad::both(road).iter().any(|&r| layer.graph.is_usually_open(r));
    let usable = (0..network.roads.len() as u32).filter(is_usable);
    let length_cm: f64 = usable.clone().map(|road| f64::from(network.road(road).length_cm)).sum();
    let unusable =
        (0..network.ways.len() as u32).filter(|&way| !network.way_roads[way].iter().any(is_usable));
    let bans = unusable.filter_map(|way| {
        let road = DirectedRoad::new(*network.way_roads[way].first()?, false);
        judge.traversal((network, &layer.graph), road, When::Usually).err()
    });
    let (by_class, by_tag): (Vec<_>, Vec<_>) = bans.partition(|ban| ban.kind == BanKind::Class);
    let (reach, restrictions) = (layer.components(network), layer.graph.restriction_counts());
    let prepared = Optimize::ALL.iter().filter(|&&optimize| map.is_prepared(rules, optimize));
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
