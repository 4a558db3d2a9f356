//! The name of a column or property, in words.

use route_graph::Error;

use crate::cells::excerpt;

/// What `customerid` and the like begin with. `valid` and `grid` are no ids.
const THINGS: &[&str] = &[
    "customer", "client", "stop", "store", "shop", "site", "station", "place", "location", "point",
    "depot", "order", "zone", "node", "osm", "user", "person", "school", "facility", "geo",
    "vehicle", "trip", "track", "device",
];
/// The row numbers and keys that GIS programs add.
const KEYS: &[&str] =
    &["fid", "objectid", "oid", "gid", "ogcfid", "uid", "uuid", "guid", "globalid"];

pub struct Heading {
    /// In lower case: `pickupLat1 (deg)` has `pickup`, `lat`, `1` and `deg`.
    pub words: Vec<String>,
    pub joined: String,
}

impl Heading {
    /// The looseness of a name such as `customer_id`.
    pub const THINGS_ID: u32 = 1;

    pub fn new(cell: &[u8]) -> Self {
        const LONGEST: usize = 100;
        let (mut spaced, mut previous) = (String::new(), ' ');
        for c in String::from_utf8_lossy(if cell.len() > LONGEST { b"" } else { cell }).chars() {
            if previous.is_lowercase() && c.is_uppercase()
                || previous.is_numeric() != c.is_numeric()
            {
                spaced.push(' ');
            }
            spaced.extend(if c.is_alphanumeric() { c } else { ' ' }.to_lowercase());
            previous = c;
        }
        let words: Vec<_> = spaced.split_whitespace().map(String::from).collect();
        Self { joined: words.concat(), words }
    }

    /// How far this is from `id`, if it may hold ids at all.
    pub fn looseness_as_id(&self) -> Option<u32> {
        let joined = self.joined.as_str();
        let has = |wanted: &str| self.words.iter().any(|word| word == wanted);
        let is_things =
            |ending| joined.strip_suffix(ending).is_some_and(|thing| THINGS.contains(&thing));
        let readings = [
            joined == "id",
            (has("id") || is_things("id")) && !KEYS.contains(&joined),
            KEYS.contains(&joined),
            ["code", "key", "ref", "identifier", "no", "number"].into_iter().any(is_things)
                || ["code", "key", "ref", "identifier"].contains(&joined),
            joined == "name",
            is_things("name") || joined == "label" || THINGS.contains(&joined),
        ];
        readings.iter().position(|&holds| holds).map(|index| index as u32)
    }
}

/// Which of `names` a user means: the very one, or else one that differs in case or punctuation.
pub(crate) fn find(names: &[impl AsRef<[u8]>], wanted: &str) -> Option<usize> {
    let exact = names.iter().position(|name| name.as_ref().trim_ascii() == wanted.as_bytes());
    exact.or_else(|| {
        let wanted =
            Some(Heading::new(wanted.as_bytes()).joined).filter(|name| !name.is_empty())?;
        names.iter().position(|name| Heading::new(name.as_ref()).joined == wanted)
    })
}

/// The first few of some names, for a message.
pub(crate) fn listed(names: &[impl AsRef<[u8]>]) -> String {
    const MOST_LISTED: usize = 20;
    let listed = names.iter().take(MOST_LISTED).map(|name| excerpt(name.as_ref().trim_ascii()));
    Vec::from_iter(listed.chain((names.len() > MOST_LISTED).then(|| "…".into()))).join(", ")
}

pub(crate) fn no_such_column(file: &str, names: &[impl AsRef<[u8]>], wanted: &str) -> Error {
    let (wanted, listed) = (excerpt(wanted.as_bytes()), listed(names));
    Error::usage(format_args!("{file}: no column is named {wanted}; there are {listed}"))
}
