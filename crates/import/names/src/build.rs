//! Makes the gazetteer from a network's streets and the map's places.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rayon::prelude::*;
use route_graph::{Groups, NONE, Network, Poi, Point, Pois, turn_angle};
use rstar::PointDistance;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::addresses::{Address, Addresses};
use crate::draft::DraftEntry;
use crate::gazetteer::{Entry, Gazetteer, osm_type_number};
use crate::houses::{self, House};
use crate::kinds::{Classification, Kind, classify, names_in};
use crate::space::{BoxIndex, bounds, position};
use crate::streets::{house_streets, streets};

/// How many of the nearest towns and districts are considered for the one that a place lies in.
const NEAREST_TOWNS: usize = 8;
/// The side of a square whose places share those candidates: about 500 m.
const SQUARE_E7: i32 = 50_000;
/// A place with a wider reach is a town in its own right, and part of no other.
const LARGEST_PART_M: f64 = 4000.0;
/// How far beyond its outermost known address a postcode may still apply.
const POSTCODE_MARGIN_M: f64 = 300.0;

pub fn gazetteer(network: &Network, places: &Pois) -> Gazetteer {
    let mut drafts = streets(network);
    let addresses = Addresses::of(places);
    let street_of = house_streets(network, places, &addresses, &mut drafts);
    let postcodes = addresses.grouped_by(|address| address.postcode);
    let named = addresses.items.iter().filter(|address| address.is_named).count();
    drafts.reserve_exact(named + postcodes.len());
    for ((place, street), address) in places.items.iter().zip(street_of).zip(&addresses.items) {
        let Address { number, city, is_named, .. } = *address;
        let (number, city) = (addresses.text(number), addresses.text(city));
        if let Some((street, number)) = street.zip(number) {
            drafts[street].houses.push((number, place));
            drafts[street].city = drafts[street].city.or(city);
        }
        let tags = places.tags.get(place.tags);
        if is_named && let Some(name) = tags.get("name").or_else(|| names_in(tags).next()) {
            let osm = (place.osm_type, place.osm_id);
            let mut draft = DraftEntry::new(name, classify(tags), osm, place.point);
            draft.add_names(names_in(tags));
            drafts.push(DraftEntry { city, street, ..draft });
        }
    }
    for (code, members) in postcodes {
        drafts.push(postcode(code, members.into_iter().map(|at| &places.items[at]).collect()));
    }
    drop(addresses);
    pack(&drafts)
}

fn postcode<'a>(code: &'a str, members: Vec<&Poi>) -> DraftEntry<'a> {
    let centre = Point::middle(members.iter().map(|place| place.point)).unwrap_or_default();
    let east_scale = centre.lat().to_radians().cos();
    // Only the order of these squares counts, and a plane keeps that over a postcode's area.
    let apart = |a: Point, b: Point| {
        let (north, east) = (a.lat() - b.lat(), turn_angle(a.lon(), b.lon()) * east_scale);
        (north * north + east * east).to_bits()
    };
    let central = members.iter().min_by_key(|at| apart(at.point, centre)).unwrap_or(&members[0]);
    let outermost = members.iter().max_by_key(|at| apart(at.point, central.point));
    let reach_m = outermost.unwrap_or(central).point.distance_m(central.point) + POSTCODE_MARGIN_M;
    let class = Classification { kind: Kind::Postcode, category: "", importance: 15, reach_m };
    DraftEntry::new(code, class, (central.osm_type, central.osm_id), central.point)
}

/// For each draft, the name of the town or district in whose reach it lies deepest.
fn districts<'a>(drafts: &[DraftEntry<'a>]) -> Vec<Option<&'a str>> {
    let of_kind = |kinds: &[Kind]| {
        let chosen = drafts.iter().enumerate().filter(|(_, at)| kinds.contains(&at.class.kind));
        BoxIndex::new(chosen.map(|(index, draft)| (index, bounds([draft.point]))))
    };
    let (towns, all) = (of_kind(&[Kind::Town]), of_kind(&[Kind::Town, Kind::District]));
    // The nearest towns are sought once for each square of a grid.
    let square = |draft: &DraftEntry<'_>| {
        let middle = |e7: i32| e7 / SQUARE_E7 * SQUARE_E7 + e7.signum() * SQUARE_E7 / 2;
        let at = Point { lat_e7: middle(draft.point.lat_e7), lon_e7: middle(draft.point.lon_e7) };
        (at, draft.class.kind == Kind::District)
    };
    let squares: Vec<_> = drafts.iter().map(square).collect();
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
        let depths = (claimants[square].iter())
            .map(|(area, at)| (area, at.distance_2(&here).sqrt() / area.class.reach_m))
            .filter(|(area, depth)| *depth <= 1.0 && area.class.reach_m > draft.class.reach_m);
        depths.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(area, _)| area.names[0])
    };
    drafts.par_iter().zip(&squares).map(district).collect()
}

#[derive(Default)]
struct Texts<'a>(IndexSet<&'a str, FxBuildHasher>);

impl<'a> Texts<'a> {
    fn number(&mut self, text: &'a str) -> u32 {
        self.0.insert_full(text).0 as u32
    }

    fn into_groups(self) -> Groups<u8> {
        self.0.into_iter().map(str::bytes).collect()
    }
}

fn pack(drafts: &[DraftEntry<'_>]) -> Gazetteer {
    let districts = districts(drafts);
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    order.sort_by_key(|&at| Reverse(drafts[at].class.importance));
    let mut entry_of = vec![NONE; drafts.len()];
    order.iter().zip(0..).for_each(|(&at, entry)| entry_of[at] = entry);

    let (mut names, mut notes) = (Texts::default(), Texts::default());
    notes.number("");
    let mut bearers = Vec::new();
    let entries = order.iter().map(|&at| {
        let DraftEntry { class, osm, point, city, street, names: own, .. } = &drafts[at];
        bearers.extend(own.iter().map(|name| (names.number(name), entry_of[at])));
        Entry {
            osm_id: osm.1,
            point: *point,
            name: names.number(own[0]),
            district: districts[at].map_or(NONE, |name| names.number(name)),
            city: city.map_or(NONE, |name| names.number(name)),
            street: street.map_or(NONE, |street| entry_of[street]),
            category: notes.number(class.category),
            reach_hm: (class.reach_m / 100.0).ceil() as u8,
            importance: class.importance,
            kind: class.kind as u8,
            osm_type: osm_type_number(osm.0),
        }
    });
    Gazetteer {
        entries: entries.collect(),
        bearers: Groups::from_pairs(names.0.len(), bearers.into_iter()),
        ways: order.iter().map(|&at| drafts[at].ways.iter().copied()).collect(),
        houses: order.iter().map(|&at| pack_houses(&drafts[at], &mut notes)).collect(),
        names: names.into_groups(),
        notes: notes.into_groups(),
    }
}

fn pack_houses<'a>(street: &DraftEntry<'a>, notes: &mut Texts<'a>) -> Vec<u8> {
    let house = |&(number, place): &(&'a str, &Poi)| {
        let plain = number.parse().ok().filter(|_| !number.starts_with(['0', '+']));
        let (low, high) = plain.map_or_else(|| houses::bounds(number), |plain| (plain, plain));
        let note = if plain.is_some() { 0 } else { notes.number(number) };
        let osm_type = osm_type_number(place.osm_type);
        House { low, high, note, osm_id: place.osm_id, osm_type, point: place.point }
    };
    let mut houses: Vec<House> = street.houses.iter().map(house).collect();
    houses.sort_by_key(|house| (house.low, house.note));
    houses::encode(&houses)
}
