//! What places' tags say of their addresses. Most texts recur, so each is looked at once, and then
//! goes by its number.

use indexmap::IndexSet;
use route_graph::{NONE, Pois};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::kinds::is_name_key;

/// The index of each part's text, or `NONE`.
#[derive(Clone, Copy)]
pub struct Address {
    pub street: u32,
    pub number: u32,
    pub city: u32,
    pub suburb: u32,
    pub region: u32,
    pub postcode: u32,
    pub is_named: bool,
}

pub struct Addresses<'a> {
    /// By place.
    pub items: Vec<Address>,
    texts: Vec<&'a str>,
    /// Those that are put together from several tags. Their numbers follow the others'.
    composed: IndexSet<String, FxBuildHasher>,
}

/// What a text means as a key.
#[derive(Clone, Copy)]
enum AddressKey {
    Street,
    Place,
    Number,
    City,
    Suburb,
    Region,
    Postcode,
    Quarter,
    Neighbourhood,
    Block,
    Name,
    Other,
}

impl AddressKey {
    fn of(text: &str) -> Self {
        match text {
            "addr:street" => Self::Street,
            "addr:place" => Self::Place,
            "addr:housenumber" => Self::Number,
            "addr:city" | "addr:town" => Self::City,
            "addr:suburb" | "addr:district" | "addr:village" | "addr:hamlet" => Self::Suburb,
            "addr:county" | "addr:province" | "addr:state" => Self::Region,
            "addr:postcode" => Self::Postcode,
            "addr:quarter" => Self::Quarter,
            "addr:neighbourhood" => Self::Neighbourhood,
            "addr:block_number" => Self::Block,
            _ if is_name_key(text.as_bytes()) => Self::Name,
            _ => Self::Other,
        }
    }
}

impl<'a> Addresses<'a> {
    pub fn of(places: &'a Pois) -> Self {
        let (strings, sets) = (&places.tags.strings, &places.tags.sets);
        let texts = Vec::from_iter((0..strings.count() as u32).map(|at| places.tags.text(at)));
        let (mut keys, mut composed) = (vec![None; texts.len()], IndexSet::default());
        // The nodes of an interpolation line may leave their street to it.
        let lines = places.interpolations.iter();
        let line_of: FxHashMap<i64, u32> =
            lines.flat_map(|line| line.nodes.iter().map(|node| (node.0, line.tags))).collect();
        let items = places.items.iter().map(|place| {
            let mut parts = [NONE; AddressKey::Other as usize + 1];
            let is_node = place.osm_type == route_graph::OsmType::Node;
            let line = line_of.get(&place.osm_id).filter(|_| is_node);
            for &[key, value] in line.into_iter().chain([&place.tags]).flat_map(|&set| &sets[set]) {
                let key = key as usize;
                parts[*keys[key].get_or_insert_with(|| AddressKey::of(texts[key])) as usize] =
                    value;
            }
            let [street, at, mut number, city, suburb, region, postcode, blocks @ .., name, _] =
                parts;
            let mut street = if street == NONE { at } else { street };
            // A Japanese address has a quarter, a chome and a block in place of a street.
            let [quarter, chome, block] = blocks.map(|at| texts.get(at as usize).unwrap_or(&""));
            if street == NONE && number != NONE && blocks[..2] != [NONE; 2] {
                let mut add = |text| (texts.len() + composed.insert_full(text).0) as u32;
                street = add(format!("{quarter}{chome}"));
                if !block.is_empty() {
                    number = add(format!("{block}-{}", texts[number as usize]));
                }
            }
            Address { street, number, city, suburb, region, postcode, is_named: name != NONE }
        });
        Self { items: items.collect(), texts, composed }
    }

    pub fn text(&self, number: u32) -> Option<&str> {
        match (number as usize).checked_sub(self.texts.len()) {
            None => Some(self.texts[number as usize]),
            Some(at) => self.composed.get_index(at).map(String::as_str),
        }
    }

    pub fn text_count(&self) -> usize {
        self.texts.len() + self.composed.len()
    }

    /// Each text that is some `part` of an address, with the places that have it, by its first use.
    pub fn grouped_by(&self, part: impl Fn(&Address) -> u32) -> Vec<(&str, Vec<usize>)> {
        let (mut groups, mut group_of) = (Vec::new(), vec![NONE; self.text_count()]);
        for (place, text) in self.items.iter().map(part).enumerate() {
            let Some(group) = group_of.get_mut(text as usize) else { continue };
            if *group == NONE {
                *group = groups.len() as u32;
                groups.push((self.text(text).unwrap_or_default(), Vec::new()));
            }
            groups[*group as usize].1.push(place);
        }
        groups
    }
}
