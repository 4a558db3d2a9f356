//! Turns a candidate into a match, with its label and its own street.

use route_graph::{LocalPlane, NONE, Network, Point};

use crate::explain::Candidate;
use crate::found::Found;
use crate::gazetteer::{Entry, Gazetteer, osm_type_name};
use crate::houses::House;
use crate::kinds::Kind;
use crate::query::{Query, WordSet, members};

const SAME_DISTRICT_M: f64 = 700.0;

/// An entry or one of its houses, as yet without a label.
pub fn found_at(
    gazetteer: &Gazetteer,
    network: &Network,
    id: u32,
    house: Option<&House>,
    point: Point,
) -> Found {
    let entry = gazetteer.entry(id);
    let street = if entry.kind() == Kind::Street { id } else { entry.street };
    Found {
        label: String::new(),
        kind: house.map_or(entry.kind(), |_| Kind::Address),
        category: house.map_or(gazetteer.note(entry.category), |_| "").into(),
        osm_type: osm_type_name(house.map_or(entry.osm_type, |house| house.osm_type)),
        osm_id: house.map_or(entry.osm_id, |house| house.osm_id),
        place: point.lat_lon(),
        street: nearest_way(gazetteer, network, street, point),
        missing_number: None,
        ignored: None,
        doubt: None,
        distance_m: None,
    }
}

pub fn describe(
    gazetteer: &Gazetteer,
    network: &Network,
    query: &Query<'_>,
    candidate: &Candidate,
) -> Found {
    let Candidate { alignment, ref number, house, is_mapped, .. } = *candidate;
    let entry = gazetteer.entry(candidate.entry);
    let point = house.map_or(entry.point, |house| house.point);
    let own = house.as_ref().filter(|_| is_mapped);
    let mut name = gazetteer.name(entry.name).to_owned();
    if name == gazetteer.note(entry.category) {
        // It has no name of its own.
        name = name.replace('_', " ");
    }
    if let Some((house, run)) = own.zip(number.as_ref()) {
        // People write the number where their country does.
        let comes_first = run.start < alignment.words.trailing_zeros() as usize;
        name = house_label(gazetteer, &name, house, comes_first);
    }
    let is_other_name = alignment.name != entry.name
        && own.is_none_or(|house| house.postcode != alignment.name)
        && !name.contains(gazetteer.name(alignment.name));
    if is_other_name {
        name = format!("{name} ({})", gazetteer.name(alignment.name));
    }
    let doubted = candidate.doubt.map_or(0, |(_, words)| words);
    Found {
        label: with_district(gazetteer, name, entry, house.as_ref()),
        missing_number: number.clone().filter(|_| !is_mapped).map(|run| query.source(run).into()),
        ignored: quoted(query, candidate.ignored & !doubted),
        doubt: doubt(query, candidate),
        ..found_at(gazetteer, network, candidate.entry, own, point)
    }
}

pub fn doubt(query: &Query<'_>, candidate: &Candidate) -> Option<String> {
    let (doubt, words) = candidate.doubt?;
    Some(doubt.about(&quoted(query, words)?))
}

pub fn house_number(gazetteer: &Gazetteer, house: &House) -> String {
    match house.note {
        0 => house.low.to_string(),
        note => gazetteer.note(note).into(),
    }
}

pub fn house_label(gazetteer: &Gazetteer, street: &str, house: &House, is_first: bool) -> String {
    let number = house_number(gazetteer, house);
    if is_first { format!("{number} {street}") } else { format!("{street} {number}") }
}

pub fn with_district(
    gazetteer: &Gazetteer,
    name: String,
    entry: &Entry,
    house: Option<&House>,
) -> String {
    let city = house.map(|house| house.city).filter(|&city| city != NONE).unwrap_or(entry.city);
    // The district is that of the street's middle, so far from there the postal town is safer.
    let is_far = house.is_some_and(|house| house.point.distance_m(entry.point) > SAME_DISTRICT_M);
    let district = if is_far && city != NONE { NONE } else { entry.district };
    match [district, city].into_iter().find(|&area| area != NONE && area != entry.name) {
        Some(area) => format!("{name}, {}", gazetteer.name(area)),
        None => name,
    }
}

/// Some words as they were typed, if there are any.
pub fn quoted(query: &Query<'_>, words: WordSet) -> Option<String> {
    let words: Vec<usize> = members(words).collect();
    let runs = words.chunk_by(|a, b| a + 1 == *b && !query.starts_part(*b));
    let texts: Vec<_> = runs.map(|run| query.source(run[0]..run[0] + run.len())).collect();
    (!texts.is_empty()).then(|| texts.join(", "))
}

/// Adds to each label that an earlier match has too what sets it apart: its kind, its street, or
/// else where it lies.
pub fn tell_apart(matches: &mut [Found], network: &Network) {
    const COMPASS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    let street = |found: &Found| {
        let way = network.find_way(found.street.filter(|_| found.kind == Kind::Place)?)?;
        network.road_name(network.way_roads[way][0])
    };
    let plain = matches.to_vec();
    for (at, (found, own)) in matches.iter_mut().zip(&plain).enumerate() {
        let namesakes = || plain.iter().filter(|other| other.label == own.label);
        let Some(first) = plain[..at].iter().find(|other| other.label == own.label) else {
            continue;
        };
        let detail = if namesakes().filter(|other| other.what() == own.what()).count() == 1 {
            own.what()
        } else if let Some(name) = street(own)
            && namesakes().filter(|other| street(other) == Some(name)).count() == 1
        {
            name.into()
        } else {
            let (from, to) = (Point::of(first.place), Point::of(own.place));
            let side = COMPASS[(from.bearing_to(to) / 45.0).round() as usize % COMPASS.len()];
            format!("{:.1} km {side} of the first", from.distance_m(to) / 1000.0)
        };
        found.label = format!("{} ({detail})", own.label);
    }
}

fn nearest_way(gazetteer: &Gazetteer, network: &Network, street: u32, to: Point) -> Option<i64> {
    let ways = if street == NONE { &[][..] } else { &gazetteer.ways[street] };
    let plane = LocalPlane::at(to);
    let away_cm = |&&way: &&u32| {
        let points = network.way_roads[way].iter().flat_map(|&road| network.points(road));
        points.map(|point| (plane.distance_m(point) * 100.0) as u64).min()
    };
    ways.iter().min_by_key(away_cm).map(|&way| network.way_id(way))
}
