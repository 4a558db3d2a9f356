//! Gathers towns, districts, regions and postcodes, from their boundaries and from addresses, and
//! says which of them each entry lies in.

use std::cmp::Reverse;

use compact_str::CompactString;
use rayon::prelude::*;
use route_graph::{Boundary, Poi, Point, Pois, turn_angle};
use rstar::PointDistance;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::addresses::Addresses;
use crate::draft::DraftEntry;
use crate::kinds::{Classification, INFERRED_IMPORTANCE, Kind, names_in};
use crate::outline::Outline;
use crate::space::{BoxIndex, bounds, clusters, position};
use crate::words::{joined, words};

/// How many of the nearest towns and districts are considered for the one that a place lies in.
const NEAREST_TOWNS: usize = 8;
/// The side of a square whose places share those candidates: about 500 m.
const SQUARE_E7: i32 = 50_000;
/// A place with a wider reach is a town in its own right, and part of no other.
const LARGEST_PART_M: f64 = 4000.0;
/// How far beyond its outermost known address a postcode may still apply, and a town.
const POSTCODE_MARGIN_M: f64 = 300.0;
const TOWN_MARGIN_M: f64 = 1500.0;
/// Addresses that name one town are in the same one across a gap this wide, and in a mapped one of
/// that name this far from its centre.
const TOWN_GAP_M: f64 = 8000.0;
const SAME_TOWN_M: f64 = 30_000.0;
/// The `admin_level`s of municipalities. Those above are regions, and those below districts.
const TOWN_LEVELS: [u8; 2] = [7, 8];
/// Up to this level, a region that the map holds only a part of is taken to cover all of it.
const STATE_LEVEL: u8 = 4;

/// The drafts of towns and districts, by each of their folded names.
struct Namesakes(FxHashMap<CompactString, Vec<usize>>);

impl Namesakes {
    fn add(&mut self, index: usize, draft: &DraftEntry<'_>) {
        for name in &draft.names {
            self.0.entry(joined(&words(name))).or_default().push(index);
        }
    }

    fn of(&self, name: &str) -> &[usize] {
        self.0.get(&joined(&words(name))).map_or(&[], Vec::as_slice)
    }
}

/// Gives the towns among `drafts` their boundaries, and adds the areas that have no node.
pub fn add_areas<'a>(
    drafts: &mut Vec<DraftEntry<'a>>,
    places: &'a Pois,
    addresses: &'a Addresses<'a>,
) {
    let mut namesakes = Namesakes(FxHashMap::default());
    let areas = drafts.iter().enumerate().filter(|(_, draft)| draft.class.reach_m > 0.0);
    areas.for_each(|(index, draft)| namesakes.add(index, draft));
    let postcodes = add_boundaries(drafts, places, &mut namesakes);

    let parts = [
        (Kind::Town, addresses.grouped_by(|address| address.city)),
        (Kind::District, addresses.grouped_by(|address| address.suburb)),
    ];
    for (kind, groups) in parts {
        for (name, members) in groups {
            let mut squares = FxHashSet::default();
            let members = members.into_iter().map(|at| &places.items[at]);
            let mut members = Vec::from_iter(members.filter(|at| squares.insert(square(at.point))));
            let mapped = namesakes.of(name);
            members.retain(|place| {
                mapped.iter().all(|&at| drafts[at].point.distance_m(place.point) > SAME_TOWN_M)
            });
            for cluster in clusters(members.iter().map(|at| bounds([at.point])), TOWN_GAP_M) {
                let cluster = Vec::from_iter(cluster.into_iter().map(|at| members[at]));
                let draft = around(name, kind, &cluster);
                namesakes.add(drafts.len(), &draft);
                drafts.push(draft);
            }
        }
    }
    for (name, members) in addresses.grouped_by(|address| address.region) {
        // A province is often named after its capital, and must not vouch for that town.
        if namesakes.of(name).is_empty() {
            drafts.push(around(name, Kind::Place, &[&places.items[members[0]]]));
        }
    }
    let mut outlines: FxHashMap<_, _> = FxHashMap::default();
    outlines.extend(postcodes.iter().enumerate().map(|(at, draft)| (draft.names[0], at)));
    let first = drafts.len();
    drafts.extend(postcodes);
    for (code, members) in addresses.grouped_by(|address| address.postcode) {
        let members = Vec::from_iter(members.into_iter().map(|at| &places.items[at]));
        let draft = around(code, Kind::Postcode, &members);
        match outlines.get(code).map(|at| &mut drafts[first + at]) {
            Some(bounded) => (bounded.point, bounded.osm) = (draft.point, draft.osm),
            None => drafts.push(draft),
        }
    }
}

/// Returns the boundaries of postcodes, and adds the others.
fn add_boundaries<'a>(
    drafts: &mut Vec<DraftEntry<'a>>,
    places: &'a Pois,
    namesakes: &mut Namesakes,
) -> Vec<DraftEntry<'a>> {
    let level = |boundary: &Boundary| {
        places.tags.get(boundary.tags).get("admin_level").and_then(|level| level.parse::<u8>().ok())
    };
    let outlined = places.boundaries.par_iter().map(|at| (at, Outline::of_rings(&at.rings)));
    let mut outlined: Vec<_> = outlined.collect();
    // A town takes the smallest boundary that has its name.
    outlined.sort_by_key(|(boundary, _)| Reverse(level(boundary)));
    let mut postcodes = Vec::new();
    for (boundary, outline) in outlined {
        let tags = places.tags.get(boundary.tags);
        let is_postcode = tags.is("boundary", &["postal_code"]);
        let Some(name) = tags.get(if is_postcode { "postal_code" } else { "name" }) else {
            continue;
        };
        let (kind, importance) = match level(boundary) {
            _ if is_postcode => (Kind::Postcode, 15),
            Some(level) if level > TOWN_LEVELS[1] => (Kind::District, 6),
            Some(level) if level >= TOWN_LEVELS[0] => (Kind::Town, 40),
            _ => (Kind::Place, 0),
        };
        let level = level(boundary).unwrap_or(u8::MAX);
        if outline.is_empty() && level > STATE_LEVEL {
            continue;
        }
        let is_its_town = |&&at: &&usize| {
            drafts[at].class.kind == Kind::Town && Outline(&outline).contains(drafts[at].point)
        };
        let town = namesakes.of(name).iter().find(is_its_town);
        if let Some(&town) = town.filter(|_| level <= TOWN_LEVELS[1])
            && drafts[town].outline.is_empty()
            && (level > STATE_LEVEL || drafts[town].class.reach_m > 2.0 * LARGEST_PART_M)
        {
            drafts[town].outline = outline;
            continue;
        }
        // A province must not vouch for the town that it is named after.
        if kind == Kind::Place && !namesakes.of(name).is_empty() {
            continue;
        }
        let point = Point::middle(outline.iter().copied().take(2)).unwrap_or_default();
        let reach_m = outline.first().map_or(0.0, |corner| corner.distance_m(point)).max(100.0);
        let class = Classification { kind, category: "administrative", importance, reach_m };
        let mut draft = DraftEntry::new(name, class, (boundary.osm_type, boundary.osm_id), point);
        draft.outline = outline;
        if is_postcode {
            postcodes.push(draft);
            continue;
        }
        draft.add_names(names_in(tags));
        if kind != Kind::Place {
            namesakes.add(drafts.len(), &draft);
        }
        drafts.push(draft);
    }
    postcodes
}

/// An area that is known from the addresses in it, at the most central of them.
fn around<'a>(name: &'a str, kind: Kind, members: &[&Poi]) -> DraftEntry<'a> {
    let centre = Point::middle(members.iter().map(|place| place.point)).unwrap_or_default();
    let east_scale = centre.lat().to_radians().cos();
    // Only the order of these squares counts, and a plane keeps that over a postcode's area.
    let apart = |a: Point, b: Point| {
        let (north, east) = (a.lat() - b.lat(), turn_angle(a.lon(), b.lon()) * east_scale);
        (north * north + east * east).to_bits()
    };
    let central = members.iter().min_by_key(|at| apart(at.point, centre)).unwrap_or(&members[0]);
    let outermost = members.iter().max_by_key(|at| apart(at.point, central.point));
    let (importance, margin_m) = match kind {
        Kind::Postcode => (15, POSTCODE_MARGIN_M),
        _ => (INFERRED_IMPORTANCE, TOWN_MARGIN_M),
    };
    let reach_m = outermost.unwrap_or(central).point.distance_m(central.point) + margin_m;
    let class = Classification { kind, category: "", importance, reach_m };
    DraftEntry::new(name, class, (central.osm_type, central.osm_id), central.point)
}

/// The middle of the square of a grid that a point is in.
fn square(point: Point) -> Point {
    let middle = |e7: i32| e7 / SQUARE_E7 * SQUARE_E7 + e7.signum() * SQUARE_E7 / 2;
    Point { lat_e7: middle(point.lat_e7), lon_e7: middle(point.lon_e7) }
}

/// For each draft, the name of the town or district in whose reach it lies deepest. A town that has
/// a boundary reaches just as far as that.
pub fn districts<'a>(drafts: &[DraftEntry<'a>]) -> Vec<Option<&'a str>> {
    let of_kind = |kinds: &[Kind]| {
        let chosen = drafts.iter().enumerate().filter(|(_, at)| {
            kinds.contains(&at.class.kind) && at.class.importance > INFERRED_IMPORTANCE
        });
        BoxIndex::new(chosen.map(|(index, draft)| (index, bounds([draft.point]))))
    };
    let (towns, all) = (of_kind(&[Kind::Town]), of_kind(&[Kind::Town, Kind::District]));
    // The nearest towns are sought once for each square of a grid.
    let squares = drafts.iter().map(|at| (square(at.point), at.class.kind == Kind::District));
    let squares = Vec::from_iter(squares);
    let claimants = |(at, is_district): (Point, bool)| {
        let areas = if is_district { &towns } else { &all }.nearest(at).take(NEAREST_TOWNS);
        let areas = areas.map(|area| (&drafts[area], position(drafts[area].point)));
        ((at, is_district), Vec::from_iter(areas))
    };
    let distinct: FxHashSet<_> = squares.iter().copied().collect();
    let claimants: FxHashMap<_, _> = distinct.into_par_iter().map(claimants).collect();
    let district = |(draft, square): (&DraftEntry<'_>, _)| {
        if draft.class.reach_m > LARGEST_PART_M {
            return None;
        }
        let here = position(draft.point);
        let mut depths: smallvec::SmallVec<[_; NEAREST_TOWNS]> = (claimants[square].iter())
            .map(|(area, at)| (area, at.distance_2(&here).sqrt() / area.class.reach_m))
            .filter(|(area, _)| area.class.reach_m > draft.class.reach_m)
            .collect();
        depths.sort_by(|a, b| a.1.total_cmp(&b.1));
        let holds = |(area, depth): &(&&DraftEntry<'_>, f64)| match area.outline.is_empty() {
            true => *depth <= 1.0,
            false => Outline(&area.outline).contains(draft.point),
        };
        depths.into_iter().find(holds).map(|(area, _)| area.names[0])
    };
    drafts.par_iter().zip(&squares).map(district).collect()
}
