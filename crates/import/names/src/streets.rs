//! Gathers ways into streets, and gives each address to its street.

use std::cell::LazyCell;

use indexmap::IndexMap;
use rayon::prelude::*;
use route_graph::{Network, OsmType, Point, Pois};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::addresses::Addresses;
use crate::draft::DraftEntry;
use crate::kinds::{Classification, Kind, STREET_IMPORTANCE, names_in};
use crate::space::{Bounds, BoxIndex, bounds, clusters};
use crate::words::{joined, words};

/// Ways of one name are one street across a gap this wide: a roundabout, a bridge, a square.
const STREET_GAP_M: f64 = 400.0;
/// A farm may lie this far from the road in its address.
const FARTHEST_HOUSE_M: f64 = 1500.0;
/// Points whose latitudes and longitudes differ by less are nearer than that, anywhere.
const SURELY_NEAR_E7: u32 = 90_000;

/// Keeps the order of insertion, so that the same map always gives the same bytes.
type ByName<'a> = IndexMap<&'a str, Vec<usize>, FxBuildHasher>;

/// One draft for each run of ways that share a name, or lacking that a number.
pub fn streets(network: &Network) -> Vec<DraftEntry<'_>> {
    let mut named = ByName::default();
    for (index, way) in network.ways.iter().enumerate() {
        let labels = network.tags.get(way.labels);
        let name =
            labels.get("name").or_else(|| names_in(labels).next()).or_else(|| labels.get("ref"));
        // A ferry's line is no place to go to.
        if let Some(name) = name.filter(|_| network.tags.get(way.tags).get("route").is_none()) {
            named.entry(name).or_default().push(index);
        }
    }
    let named: Vec<_> = named.into_iter().collect();
    let of_one_name = |(name, ways): (_, Vec<usize>)| {
        let boxes = ways.iter().map(|&way| way_bounds(network, way as u32));
        clusters(boxes, STREET_GAP_M).into_iter().map(move |members| {
            street(network, name, members.into_iter().map(|at| ways[at] as u32).collect())
        })
    };
    named.into_par_iter().flat_map_iter(of_one_name).collect()
}

fn way_bounds(network: &Network, way: u32) -> Bounds {
    let roads = &network.way_roads[way];
    let ends = roads.iter().map(|&road| network.road(road).to).chain([network.road(roads[0]).from]);
    bounds(ends.map(|end| network.point(end)))
}

fn street<'a>(network: &'a Network, name: &'a str, ways: Vec<u32>) -> DraftEntry<'a> {
    let mut halfways = Vec::with_capacity(4 * ways.len());
    for &way in &ways {
        let roads = &network.way_roads[way];
        let category = network.road_tags(roads[0]).get("highway").unwrap_or("platform");
        halfways.extend(roads.iter().map(|&road| (road, halfway(network, road), category)));
    }
    let centre = Point::middle(halfways.iter().map(|&(_, point, _)| point)).unwrap_or_default();
    // A pavement often bears its street's name, and the street is what is meant.
    let rank = |&&(_, point, category): &&(u32, Point, &str)| {
        (is_minor(category), point.distance_m(centre) as u64)
    };
    let &(road, point, category) = halfways.iter().min_by_key(rank).expect("every way has a road");
    let importance = match category {
        "platform" => 0,
        _ if is_minor(category) => STREET_IMPORTANCE - 4,
        _ => STREET_IMPORTANCE,
    };
    let class = Classification { kind: Kind::Street, category, importance, reach_m: 0.0 };
    let mut draft = DraftEntry::new(name, class, (OsmType::Way, network.way_id_of(road)), point);
    let labels = |way: &u32| network.ways[*way as usize].labels;
    for alike in ways.chunk_by(|a, b| labels(a) == labels(b)) {
        draft.add_names(names_in(network.tags.get(labels(&alike[0]))));
    }
    DraftEntry { ways, ..draft }
}

fn is_minor(highway: &str) -> bool {
    matches!(highway, "footway" | "path" | "cycleway" | "steps" | "track" | "service" | "platform")
}

/// A point on the road, away from the streets that cross it at its ends.
fn halfway(network: &Network, road: u32) -> Point {
    let middle = network.points(road).skip(network.shapes[road].len().div_ceil(2)).take(2);
    Point::middle(middle).expect("a road has two junctions")
}

/// For each place, the street of its address among `streets`, which gains those that no way names.
pub fn house_streets<'a>(
    network: &Network,
    places: &Pois,
    addresses: &'a Addresses<'a>,
    streets: &mut Vec<DraftEntry<'a>>,
) -> Vec<Option<usize>> {
    let key = |name: &str| joined(&words(name));
    let mut by_name = ByName::default();
    for (index, street) in streets.iter().enumerate() {
        street.names.iter().for_each(|name| by_name.entry(name).or_default().push(index));
    }
    let mut by_key: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    by_name
        .into_iter()
        .for_each(|(name, bearers)| by_key.entry(key(name)).or_default().extend(bearers));

    let addressed = addresses.grouped_by(|address| address.street);
    let nearest_namesakes = |(name, members): &(&str, Vec<usize>)| -> Vec<Option<usize>> {
        let namesakes = by_key.get(&key(name)).map_or(&[][..], Vec::as_slice);
        let ways = LazyCell::new(|| {
            BoxIndex::new(namesakes.iter().flat_map(|&street| {
                streets[street].ways.iter().map(move |&way| (street, way_bounds(network, way)))
            }))
        });
        let nearest = |point: Point| match *namesakes {
            [only] if is_surely_near(point, streets[only].point) => Some(only),
            _ => ways.nearest_within(point, FARTHEST_HOUSE_M),
        };
        members.iter().map(|&at| nearest(places.items[at].point)).collect()
    };
    let nearest: Vec<_> = addressed.par_iter().map(nearest_namesakes).collect();

    let mut street_of = vec![None; places.items.len()];
    for ((name, mut members), nearest) in addressed.into_iter().zip(nearest) {
        members.iter().zip(nearest).for_each(|(&place, street)| street_of[place] = street);
        members.retain(|&place| street_of[place].is_none());
        let boxes = members.iter().map(|&at| bounds([places.items[at].point]));
        for cluster in clusters(boxes, STREET_GAP_M) {
            cluster.iter().for_each(|&at| street_of[members[at]] = Some(streets.len()));
            let first = &places.items[members[cluster[0]]];
            let importance = STREET_IMPORTANCE / 2;
            let class =
                Classification { kind: Kind::Street, category: "", importance, reach_m: 0.0 };
            streets.push(DraftEntry::new(name, class, (first.osm_type, first.osm_id), first.point));
        }
    }
    street_of
}

fn is_surely_near(a: Point, b: Point) -> bool {
    a.lat_e7.abs_diff(b.lat_e7).max(a.lon_e7.abs_diff(b.lon_e7)) < SURELY_NEAR_E7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_surely_near_is_found_by_the_search_too() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut near = 0;
        for _ in 0..20_000 {
            let street = Point::from_degrees(rng.f64() * 178.0 - 89.0, rng.f64() * 358.0 - 179.0);
            let mut moved = |e7: i32| e7 + rng.i32(-150_000..150_000);
            let house = Point { lat_e7: moved(street.lat_e7), lon_e7: moved(street.lon_e7) };
            if is_surely_near(house, street) {
                let ways = BoxIndex::new([(7, bounds([street]))]);
                assert_eq!(ways.nearest_within(house, FARTHEST_HOUSE_M), Some(7), "{house:?}");
                near += 1;
            }
        }
        assert!(near > 5000, "{near}");
    }
}
