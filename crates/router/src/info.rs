//! A summary of a map.

use route_graph::{DirectedRoad, Point, Tags};
use route_profile::{BanKind, way_rule};
use serde_json::{Value, json};

use crate::output::{ATTRIBUTION, tenths};
use crate::{LatLon, Map, Optimize, Profile};

/// Clipping at an extract's edge loses fewer nodes than this.
const USUAL_SHARE_OF_NODES_MISSING: f64 = 0.2;

impl Map {
    /// The south-west and north-east corners of the roads, if there are any.
    ///
    /// Where the map spans the antimeridian, the western longitude is the greater.
    pub fn bounds(&self) -> Option<[LatLon; 2]> {
        const FULL_TURN: i64 = 3_600_000_000;
        let network = self.network();
        let junctions = network.junctions.iter().map(|junction| junction.node.point);
        let points = junctions.chain(network.shapes.items.iter().map(|node| node.point));
        let range = |part: &dyn Fn(Point) -> i64| {
            Some((points.clone().map(part).min()?, points.clone().map(part).max()?))
        };
        let (south, north) = range(&|point| point.lat_e7.into())?;
        let (mut west, mut east) = range(&|point| point.lon_e7.into())?;
        if east - west > FULL_TURN / 2 {
            let (low, high) = range(&|point| i64::from(point.lon_e7).rem_euclid(FULL_TURN))?;
            if high - low < east - west {
                (west, east) = (low, high - FULL_TURN);
            }
        }
        let corner = |lat: i64, lon: i64| LatLon(Point { lat_e7: lat as i32, lon_e7: lon as i32 });
        Some([corner(south, west), corner(north, east)])
    }

    /// A warning if the map lacks so many of its roads' nodes that its file may be incomplete.
    pub fn warning(&self) -> Option<String> {
        let import = self.network().import;
        let share = import.nodes_missing as f64 / import.nodes_wanted as f64;
        (share > USUAL_SHARE_OF_NODES_MISSING).then(|| {
            format!(
                "{}: {:.0}% of the roads' nodes are missing ({} of {}), so routes may be wrong; \
                 if the file was cut short, download it again",
                self.0.name,
                share * 100.0,
                import.nodes_missing,
                import.nodes_wanted
            )
        })
    }

    /// Counts, bounds, components, and what was skipped and why, as a JSON object.
    pub fn summary(&self) -> Value {
        let network = self.network();
        let is_conditional =
            |tags: Tags<'_>| tags.iter().any(|(key, _)| key.ends_with(":conditional"));
        let conditional: Vec<bool> = (0..network.tags.sets.count() as u32)
            .map(|set| is_conditional(network.tags.get(set)))
            .collect();
        let count_conditional = |sets: &mut dyn Iterator<Item = u32>| {
            sets.filter(|&set| conditional[set as usize]).count()
        };
        let profiles = Profile::ALL.iter().map(|&p| (p.name().into(), self.profile_summary(p)));
        json!({
            "map": self.0.name,
            "format_version": self.is_route_file().then_some(route_store::FORMAT_VERSION),
            "bounds": self.bounds().map(|[low, high]| json!({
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

    fn profile_summary(&self, profile: Profile) -> Value {
        let (network, layer) = (self.network(), self.layer(profile));
        let is_usable = |&road: &u32| DirectedRoad::both(road).iter().any(|&r| layer.graph.has(r));
        let usable = (0..network.roads.len() as u32).filter(is_usable);
        let length_cm: f64 =
            usable.clone().map(|road| f64::from(network.road(road).length_cm)).sum();
        let unusable = (0..network.ways.len() as u32)
            .filter(|&way| !network.way_roads[way].iter().any(is_usable));
        let bans = unusable.filter_map(|way| {
            way_rule(profile, network.tags.get(network.ways[way as usize].tags), false).err()
        });
        let (by_class, by_tag): (Vec<_>, Vec<_>) = bans.partition(|ban| ban.kind == BanKind::Class);
        let (reach, restrictions) = (layer.reach(network), layer.graph.restriction_counts());
        let prepared =
            Optimize::ALL.iter().filter(|&&optimize| self.is_prepared(profile, optimize));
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
}
