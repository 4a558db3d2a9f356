//! Turns a candidate into a match, with its label and its own street.

use route_graph::{NONE, Network, Point};

use crate::explain::Candidate;
use crate::found::Found;
use crate::gazetteer::{Entry, Gazetteer, osm_type_name};
use crate::kinds::Kind;
use crate::query::{Query, members};

const SAME_DISTRICT_M: f64 = 700.0;

pub fn describe(
    gazetteer: &Gazetteer,
    network: &Network,
    query: &Query<'_>,
    candidate: &Candidate,
) -> Found {
    let Candidate { alignment, ref number, house, is_mapped, .. } = *candidate;
    let entry = gazetteer.entry(candidate.entry);
    let point = house.map_or(entry.point, |house| house.point);
    let street = if entry.kind() == Kind::Street { candidate.entry } else { entry.street };
    let mut name = gazetteer.name(entry.name).to_owned();
    let mut found = Found {
        label: String::new(),
        kind: entry.kind(),
        category: gazetteer.note(entry.category).into(),
        osm_type: osm_type_name(entry.osm_type),
        osm_id: entry.osm_id,
        place: point.lat_lon(),
        street: nearest_way(gazetteer, network, street, point),
        missing_number: number.clone().filter(|_| !is_mapped).map(|run| query.source(run).into()),
        ignored: ignored(query, candidate),
    };
    if let Some((house, run)) = house.filter(|_| is_mapped).zip(number.as_ref()) {
        let number = match house.note {
            0 => house.low.to_string(),
            note => gazetteer.note(note).into(),
        };
        // People write the number where their country does.
        let comes_first = run.start < alignment.words.trailing_zeros() as usize;
        name = if comes_first { format!("{number} {name}") } else { format!("{name} {number}") };
        (found.kind, found.category) = (Kind::Address, String::new());
        (found.osm_type, found.osm_id) = (osm_type_name(house.osm_type), house.osm_id);
    }
    let typed_name = gazetteer.name(alignment.name);
    if !name.contains(typed_name) {
        name = format!("{name} ({typed_name})");
    }
    // The district is that of the street's middle, so far from there the postal town is safer.
    let is_far = entry.city != NONE && point.distance_m(entry.point) > SAME_DISTRICT_M;
    let entry = Entry { district: if is_far { NONE } else { entry.district }, ..*entry };
    Found { label: with_district(gazetteer, name, &entry), ..found }
}

pub fn with_district(gazetteer: &Gazetteer, name: String, entry: &Entry) -> String {
    match [entry.district, entry.city].into_iter().find(|&area| area != NONE && area != entry.name)
    {
        Some(area) => format!("{name}, {}", gazetteer.name(area)),
        None => name,
    }
}

pub fn ignored(query: &Query<'_>, candidate: &Candidate) -> Option<String> {
    let words: Vec<usize> = members(candidate.ignored).collect();
    let runs = words.chunk_by(|a, b| a + 1 == *b);
    let texts: Vec<_> = runs.map(|run| query.source(run[0]..run[0] + run.len())).collect();
    (!texts.is_empty()).then(|| texts.join(", "))
}

fn nearest_way(gazetteer: &Gazetteer, network: &Network, street: u32, to: Point) -> Option<i64> {
    let ways = if street == NONE { &[][..] } else { &gazetteer.ways[street] };
    let away_cm = |&&way: &&u32| {
        let points = network.way_roads[way].iter().flat_map(|&road| network.points(road));
        points.map(|point| (point.distance_m(to) * 100.0) as u64).min()
    };
    ways.iter().min_by_key(away_cm).map(|&way| network.way_id(way))
}
