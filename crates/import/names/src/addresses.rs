//! What places' tags say of their addresses. Most texts recur, so each is looked at once, and then
//! goes by its number.

use route_graph::{NONE, Pois};

use crate::kinds::is_name_key;

/// The index of each part's text, or `NONE`.
#[derive(Clone, Copy)]
pub struct Address {
    pub street: u32,
    pub number: u32,
    pub city: u32,
    pub postcode: u32,
    pub is_named: bool,
}

pub struct Addresses<'a> {
    /// By place.
    pub items: Vec<Address>,
    texts: Vec<&'a str>,
}

/// What a text means as a key.
#[derive(Clone, Copy)]
enum AddressKey {
    Street,
    Place,
    Number,
    City,
    Postcode,
    Name,
    Other,
}

impl AddressKey {
    fn of(text: &str) -> Self {
        match text {
            "addr:street" => Self::Street,
            "addr:place" => Self::Place,
            "addr:housenumber" => Self::Number,
            "addr:city" => Self::City,
            "addr:postcode" => Self::Postcode,
            _ if is_name_key(text.as_bytes()) => Self::Name,
            _ => Self::Other,
        }
    }
}

impl<'a> Addresses<'a> {
    pub fn of(places: &'a Pois) -> Self {
        let (strings, sets) = (&places.tags.strings, &places.tags.sets);
        let texts = Vec::from_iter((0..strings.count() as u32).map(|at| places.tags.text(at)));
        let mut keys = vec![None; texts.len()];
        let items = places.items.iter().map(|place| {
            let [street, number, city, postcode] = [NONE; 4];
            let mut address = Address { street, number, city, postcode, is_named: false };
            for &[key, value] in &sets[place.tags] {
                match keys[key as usize].get_or_insert_with(|| AddressKey::of(texts[key as usize]))
                {
                    AddressKey::Street => address.street = value,
                    AddressKey::Place if address.street == NONE => address.street = value,
                    AddressKey::Number => address.number = value,
                    AddressKey::City => address.city = value,
                    AddressKey::Postcode => address.postcode = value,
                    AddressKey::Name => address.is_named = true,
                    AddressKey::Place | AddressKey::Other => {}
                }
            }
            address
        });
        Self { items: items.collect(), texts }
    }

    pub fn text(&self, number: u32) -> Option<&'a str> {
        self.texts.get(number as usize).copied()
    }

    /// Each text that is some `part` of an address, with the places that have it, by its first use.
    pub fn grouped_by(&self, part: impl Fn(&Address) -> u32) -> Vec<(&'a str, Vec<usize>)> {
        let (mut groups, mut group_of) = (Vec::new(), vec![NONE; self.texts.len()]);
        for (place, text) in self.items.iter().map(|address| part(address) as usize).enumerate() {
            let Some(group) = group_of.get_mut(text) else { continue };
            if *group == NONE {
                *group = groups.len() as u32;
                groups.push((self.texts[text], Vec::new()));
            }
            groups[*group as usize].1.push(place);
        }
        groups
    }
}
