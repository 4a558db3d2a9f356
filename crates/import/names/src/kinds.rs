//! What kind of thing a name belongs to, and how likely it is to be the one that is meant.

use route_graph::Tags;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A city, town, village or hamlet.
    Town,
    /// A part of a town.
    District,
    /// The middle of the addresses that share a postcode.
    Postcode,
    /// A station, airport or ferry terminal.
    Station,
    /// A street, square or path.
    Street,
    /// Anything else with a name: a shop, a park, a bus stop.
    Place,
    /// A house number on a street.
    Address,
    /// Where two streets meet.
    Junction,
}

impl Kind {
    /// In the order of their numbers, which files hold.
    pub(crate) const STORED: [Self; 6] =
        [Self::Town, Self::District, Self::Postcode, Self::Station, Self::Street, Self::Place];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Town => "town",
            Self::District => "district",
            Self::Postcode => "postcode",
            Self::Station => "station",
            Self::Street => "street",
            Self::Place => "place",
            Self::Address => "address",
            Self::Junction => "junction",
        }
    }
}

/// What the tags of a named thing say of it.
#[derive(Clone, Copy)]
pub struct Classification<'a> {
    pub kind: Kind,
    /// The value of its main tag, such as `restaurant`.
    pub category: &'a str,
    /// In hundredths of the cost of a typing error.
    pub importance: u8,
    /// How far from it a place may be and still be said to lie in it.
    pub reach_m: f64,
}

pub const STREET_IMPORTANCE: u8 = 22;
/// Of a house that a text spells exactly, which is more than that of any station.
pub const ADDRESS_IMPORTANCE: u8 = 48;
/// Of a park or a museum, after which a stop may be named.
pub const LANDMARK_IMPORTANCE: u8 = 14;
/// Of a town or district that only addresses name.
pub const INFERRED_IMPORTANCE: u8 = 29;

const MAIN_KEYS: [&str; 16] = [
    "aeroway",
    "railway",
    "amenity",
    "tourism",
    "shop",
    "leisure",
    "historic",
    "healthcare",
    "office",
    "craft",
    "highway",
    "public_transport",
    "natural",
    "man_made",
    "landuse",
    "building",
];

pub fn classify(tags: Tags<'_>) -> Classification<'_> {
    let main = tags.tag("place").or_else(|| MAIN_KEYS.iter().find_map(|key| tags.tag(key)));
    let (key, value) = main.unwrap_or_default();
    let (kind, importance, reach_km) = match (key, value) {
        ("place", "city") => (Kind::Town, 60, 15.0),
        ("place", "town") => (Kind::Town, 52, 6.0),
        ("place", "village") => (Kind::Town, 44, 3.0),
        ("place", "hamlet") => (Kind::Town, 30, 1.0),
        ("place", "borough") => (Kind::District, 44, 4.0),
        ("place", "suburb") => (Kind::District, 42, 2.5),
        ("place", "quarter" | "neighbourhood") => (Kind::District, 32, 1.0),
        ("place", "island" | "square") => (Kind::Place, 25, 0.0),
        ("aeroway", "aerodrome") => (Kind::Station, 36, 0.0),
        ("railway", "station" | "halt") | ("public_transport", "station") => {
            (Kind::Station, 32, 0.0)
        }
        ("amenity", "bus_station" | "ferry_terminal") => (Kind::Station, 28, 0.0),
        ("amenity", "hospital" | "university" | "townhall")
        | ("tourism", "attraction" | "museum" | "zoo")
        | ("leisure", "park" | "stadium") => (Kind::Place, LANDMARK_IMPORTANCE, 0.0),
        // These are mostly named after the street or place beside them.
        ("highway" | "railway" | "public_transport", _)
        | ("amenity", "parking" | "bicycle_rental" | "taxi")
        | ("tourism", "information") => (Kind::Place, 0, 0.0),
        _ => (Kind::Place, 8, 0.0),
    };
    // Ten times the people outweigh the margin within which two places fit equally.
    let people = tags.get("population").and_then(|count| count.parse::<f64>().ok());
    let fame = match people.filter(|_| kind == Kind::Town) {
        Some(people) => (8.0 * (people.log10() - 3.0)).clamp(0.0, 24.0) as u8,
        None if importance > 0 && tags.get("wikidata").is_some() => 5,
        None => 0,
    };
    let category = if value == "yes" { key } else { value };
    Classification { kind, category, importance: importance + fame, reach_m: reach_km * 1000.0 }
}

pub fn is_name_key(key: &[u8]) -> bool {
    let mut parts = key.splitn(2, |&byte| byte == b':');
    let [stem, suffix] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let is_language = || suffix.iter().take_while(|byte| !b"-_".contains(byte)).nth(3).is_none();
    match stem {
        b"name" | b"alt_name" | b"old_name" | b"official_name" | b"short_name" | b"loc_name"
        | b"int_name" | b"iata" => is_language() || matches!(suffix, b"left" | b"right"),
        _ => matches!(key, b"addr:housename" | b"brand"),
    }
}

/// Every name in `tags`, in any language.
pub fn names_in(tags: Tags<'_>) -> impl Iterator<Item = &str> {
    let names = tags.values_of(is_name_key).flat_map(|value| value.split(';'));
    names.map(str::trim).filter(|name| !name.is_empty())
}
