//! Makes the gazetteer from a network's streets and the map's places.

use std::borrow::Cow;
use std::cmp::Reverse;

use indexmap::IndexSet;
use route_graph::{Groups, NONE, Network, Pois};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::addresses::Addresses;
use crate::areas::{add_areas, districts};
use crate::categories;
use crate::draft::DraftEntry;
use crate::gazetteer::{Entry, Gazetteer, Postal, osm_type_number};
use crate::houses::{self, House};
use crate::interpolation::houses_along;
use crate::kinds::{Kind, classify, names_in};
use crate::scripts::{chome_spellings, in_latin};
use crate::streets::{house_streets, streets};

pub fn gazetteer(network: &Network, places: &Pois) -> Gazetteer {
    let addresses = Addresses::of(places);
    let mut drafts = streets(network);
    let street_of = house_streets(network, places, &addresses, &mut drafts);
    drafts.reserve(addresses.items.iter().filter(|address| address.is_named).count());
    for (at, (place, address)) in places.items.iter().zip(&addresses.items).enumerate() {
        let (street, city) = (street_of[at], addresses.text(address.city));
        if let Some(street) = street.filter(|_| address.number != NONE) {
            drafts[street].houses.push(at as u32);
            drafts[street].city = drafts[street].city.or(city);
        }
        let (tags, osm) = (places.tags.get(place.tags), (place.osm_type, place.osm_id));
        let name = || tags.get("name").or_else(|| names_in(tags).next());
        if let Some(name) = address.is_named.then(name).flatten() {
            let mut draft = DraftEntry::new(name, classify(tags), osm, place.point);
            draft.add_names(names_in(tags));
            drafts.push(DraftEntry { city, street, ..draft });
        } else if tags.get("amenity").or_else(|| tags.get("shop")).is_some()
            && let class = classify(tags)
            && let Some(name) = categories::name_for_unnamed(class.category)
        {
            let draft = DraftEntry::new(name, class, osm, place.point);
            drafts.push(DraftEntry { city, street, is_unnamed: true, ..draft });
        }
    }
    for house in places.interpolations.iter().flat_map(|at| houses_along(at, places, &addresses)) {
        if let Some(street) = street_of[house.ends[0]].or(street_of[house.ends[1]]) {
            drafts[street].between.push(house);
        }
    }
    add_areas(&mut drafts, places, &addresses);
    pack(&drafts, places, &addresses)
}

#[derive(Default)]
struct Texts<'a>(IndexSet<Cow<'a, str>, FxBuildHasher>);

impl<'a> Texts<'a> {
    fn number(&mut self, text: impl Into<Cow<'a, str>>) -> u32 {
        self.0.insert_full(text.into()).0 as u32
    }

    fn into_groups(self) -> Groups<u8> {
        self.0.iter().map(|text| text.bytes()).collect()
    }
}

/// The names that an entry is found by.
fn spellings<'a>(draft: &DraftEntry<'a>) -> impl Iterator<Item = Cow<'a, str>> {
    let mut more = [in_latin(draft.names[0]), chome_spellings(draft.names[0])].concat();
    more.retain(|name| !draft.names.contains(&name.as_str()));
    let own = draft.names.iter().filter(|_| !draft.is_unnamed).map(|&name| name.into());
    own.chain(more.into_iter().map(Cow::Owned))
}

fn pack<'a>(drafts: &[DraftEntry<'a>], places: &Pois, addresses: &'a Addresses<'a>) -> Gazetteer {
    let districts = districts(drafts);
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    order.sort_by_key(|&at| Reverse(drafts[at].class.importance));
    let mut entry_of = vec![NONE; drafts.len()];
    order.iter().zip(0..).for_each(|(&at, entry)| entry_of[at] = entry);
    let ordered = || order.iter().map(|&at| &drafts[at]).zip(0u32..);

    let (mut names, mut notes) = (Texts::default(), Texts::default());
    notes.number("");
    let mut bearers = Vec::new();
    let entries = order.iter().map(|&at| {
        let DraftEntry { class, osm, point, city, street, names: own, .. } = &drafts[at];
        bearers.extend(spellings(&drafts[at]).map(|name| (names.number(name), entry_of[at])));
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
    let entries = Vec::from_iter(entries);

    let postcodes = entries.iter().zip(0..).filter(|(entry, _)| entry.kind() == Kind::Postcode);
    let postcodes: FxHashMap<u32, u32> = postcodes.map(|(entry, at)| (entry.name, at)).collect();
    let mut name_of = vec![NONE; addresses.text_count()];
    let mut name = |text: u32| match name_of.get_mut(text as usize) {
        Some(name) if *name == NONE => {
            *name = names.number(addresses.text(text).unwrap_or_default());
            *name
        }
        known => known.map_or(NONE, |name| *name),
    };
    let (mut streets, mut house_areas) = (Vec::new(), Vec::new());
    let houses = ordered().map(|(street, entry)| {
        let houses = houses_of(street, (places, addresses), &mut name, &mut notes);
        let codes = houses.chunk_by(|a, b| a.postcode == b.postcode).map(|run| run[0].postcode);
        streets.extend(codes.filter_map(|code| Some([*postcodes.get(&code)?, entry])));
        let [houses, areas] = houses::encode(&houses);
        house_areas.push(areas);
        houses
    });
    let houses = houses.collect();
    streets.sort_unstable();
    streets.dedup();
    let bounded = || ordered().filter(|(draft, _)| !draft.outline.is_empty());
    let postal = Postal {
        house_areas: house_areas.into_iter().collect(),
        streets: streets.into(),
        bounded: bounded().map(|(_, entry)| entry).collect(),
        outlines: bounded().map(|(draft, _)| draft.outline.iter().copied()).collect(),
    };
    Gazetteer {
        entries: entries.into(),
        bearers: Groups::from_pairs(names.0.len(), bearers.into_iter()),
        ways: ordered().map(|(draft, _)| draft.ways.iter().copied()).collect(),
        houses,
        names: names.into_groups(),
        notes: notes.into_groups(),
        postal: Some(postal),
    }
}

/// By ascending number. `name` turns the number of an address's text into that of a name.
fn houses_of<'a>(
    street: &DraftEntry<'a>,
    (places, addresses): (&Pois, &'a Addresses<'a>),
    name: &mut impl FnMut(u32) -> u32,
    notes: &mut Texts<'a>,
) -> Vec<House> {
    let mut houses = Vec::with_capacity(street.houses.len() + street.between.len());
    for &at in &street.houses {
        let (place, address) = (&places.items[at as usize], &addresses.items[at as usize]);
        let number = addresses.text(address.number).unwrap_or_default();
        let plain = number.parse().ok().filter(|_| !number.starts_with(['0', '+']));
        let (low, high) = plain.map_or_else(|| houses::bounds(number), |plain| (plain, plain));
        houses.push(House {
            low,
            high,
            note: if plain.is_some() { 0 } else { notes.number(number) },
            osm_id: place.osm_id,
            osm_type: osm_type_number(place.osm_type),
            point: place.point,
            postcode: name(address.postcode),
            city: name(address.city),
        });
    }
    for house in &street.between {
        let [first, last] = house.ends.map(|end| &addresses.items[end]);
        let mut shared = |a: u32, b: u32| if a == b { name(a) } else { NONE };
        houses.push(House {
            low: house.number,
            high: house.number,
            note: 0,
            osm_id: house.osm_id,
            osm_type: House::INTERPOLATED,
            point: house.point,
            postcode: shared(first.postcode, last.postcode),
            city: shared(first.city, last.city),
        });
    }
    houses.sort_by_key(|house| (house.low, house.note));
    // A house that is mapped itself comes first, and needs no estimate.
    houses.dedup_by(|later, first| {
        later.osm_type == House::INTERPOLATED && (later.low, later.note) == (first.low, first.note)
    });
    houses
}
