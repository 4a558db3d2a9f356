//! Which tags are kept. A later release can apply its rules to an old prepared file only if that
//! has the tags, so these lists go beyond what the profiles read today. `key:*` stands for `key` and
//! every key that starts with `key:`. The lists are stored as the file's manifest.

use route_graph::{Manifest, PlaceFilter};
use rustc_hash::FxHashMap;

/// Who may pass, on ways and nodes alike.
const PASSAGE: &str = "\
    access:* vehicle:* motor_vehicle:* motorcar:* bicycle:* foot:* hgv:* hgv_articulated:* goods:* \
    hazmat:* trailer:* psv:* bus:* taxi:* motorcycle:* moped:* mofa:* horse:* wheelchair:* \
    maxheight:* maxwidth:* maxweight:* maxweightrating:* maxgcweight:* maxlength:* maxaxleload:* \
    maxgcweightrating:* maxbogieweight:* flood_prone opening_hours:* seasonal:* day_on day_off hour_on hour_off date_on date_off \
    hov:* toll:* ford:* depth kerb:* width width:carriageway est_width level";

const WAY: &str = "\
    highway:* route:* railway:* public_transport:* man_made:* area:* junction oneway:* \
    cycleway:* sidewalk:* footway:* path motorroad:* expressway bicycle_road:* cyclestreet:* \
    segregated:* service:* lanes:* turn:* driving_side:* construction:* proposed:* disused:* \
    abandoned:* impassable:* status:* surface:* smoothness:* tracktype:* sac_scale:* mtb:* \
    via_ferrata_scale trail_visibility 4wd_only narrow maxspeed:* source:maxspeed:* zone:* \
    duration:* interval ferry tunnel:* bridge:* covered:* embankment cutting layer:* location \
    ice_road:* winter_road:* winter_service indoor:* conveying:* ramp:* incline:* step_count \
    handrail crossing lit designation shoulder parking is_sidepath traffic_calming amenity shop \
    waterway lcn rcn ncn icn lcn_ref rcn_ref ncn_ref icn_ref";

const NAMES: &str =
    "name:* alt_name old_name official_name short_name loc_name int_name reg_name nat_name";

const LABEL: &str = "\
    ref int_ref junction:name junction:ref destination:* bridge:name tunnel:name \
    is_sidepath:of:name street:name";

const NODE: &str = "\
    highway junction bollard sensory locked direction crossing ref ref:left ref:right barrier:* traffic_signals:* stop \
    sloped_curb step_count exit_to amenity railway opening height route:cut entrance exit door mountain_pass";

const RESTRICTION: &str =
    "type except day_on day_off hour_on hour_off date_on date_off time restriction:* except:*";

const ADDRESS: &str = "addr:housenumber addr:housename brand";

/// What else says where an address is, on places, boundaries and interpolation lines.
const LOCALITY: &str = "\
    addr:town addr:village addr:hamlet addr:suburb addr:district addr:quarter addr:neighbourhood \
    addr:block_number addr:county addr:province addr:state addr:interpolation admin_level boundary \
    postal_code";

const PLACE: &str = "\
    addr:street addr:place addr:city addr:postcode iata population capital place amenity shop \
    tourism leisure historic railway public_transport station aeroway highway office natural \
    man_made craft healthcare landuse building wikidata";

/// The objects that are kept to be listed by their tags, with a name or without.
const LISTED: &str = "\
    addresses, amenity=*, shop=*, leisure=*, tourism=*, healthcare=*, office=*, craft=*, \
    emergency=*, historic=*, sport=*, place=*, public_transport=*, highway=bus_stop, \
    railway=station,halt,tram_stop,subway_entrance, aeroway=aerodrome,terminal, \
    natural=peak,beach,spring";

/// The tags that those are listed with, besides the keys that select them.
pub(crate) const DESCRIBING: &str = "\
    name addr:street addr:place addr:city addr:postcode brand operator access wheelchair \
    opening_hours cuisine capacity population building";

/// The keys whose values decide what an object is. See [`crate::kinds`].
const CLASSIFYING: &str = "\
    highway route railway public_transport man_made type area natural waterway landuse power \
    leisure service boundary tunnel oneway network state signposted lcn rcn ncn icn lcn_ref rcn_ref ncn_ref icn_ref";

/// What the catalog of places holds unless more is wanted.
pub fn usually_listed() -> PlaceFilter {
    LISTED.parse().expect("it is a valid filter")
}

/// What a key is kept for: any of the constants, joined with `|`.
pub(crate) type Uses = u8;
pub(crate) const ON_WAY: Uses = 1;
pub(crate) const AS_LABEL: Uses = 2;
pub(crate) const ON_NODE: Uses = 4;
pub(crate) const ON_RESTRICTION: Uses = 8;
pub(crate) const ON_PLACE: Uses = 16;
pub(crate) const AS_NAME: Uses = 32;
pub(crate) const AS_ADDRESS: Uses = 64;
pub(crate) const AS_KIND: Uses = 128;

/// A key and its value, not yet known to be UTF-8.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    pub uses: Uses,
    /// Of the key and the value among the strings of their PBF block.
    pub indexes: Option<[u32; 2]>,
}

/// The lists, made quick to look a key up in.
pub(crate) struct Keys {
    /// For each key, its own uses, and those that it passes on to keys that extend it.
    entries: FxHashMap<Box<[u8]>, (Uses, Uses)>,
    extra: Vec<String>,
    /// What the catalog of places is to hold.
    pub listed: PlaceFilter,
}

impl Keys {
    /// The `extra` keys are kept on ways and junctions, and what `listed` matches among the places.
    pub fn new(extra: &[String], listed: &PlaceFilter) -> Self {
        let filter = listed.or(&usually_listed());
        let usual = manifest(&[]);
        // A line break or a tab would break the manifest, and no real key has one.
        let is_new = |key: &&String| {
            !(key.contains(char::is_control) || usual.keeps(key) && usual.keeps_on_nodes(key))
        };
        let mut extra: Vec<String> = extra.iter().filter(is_new).cloned().collect();
        extra.sort();
        extra.dedup();
        let lists = [
            (PASSAGE, ON_WAY | ON_NODE),
            (WAY, ON_WAY),
            (NAMES, AS_LABEL | AS_NAME | ON_PLACE),
            (LABEL, AS_LABEL),
            (NODE, ON_NODE),
            (RESTRICTION, ON_RESTRICTION),
            (ADDRESS, AS_ADDRESS | ON_PLACE),
            (PLACE, ON_PLACE),
            (DESCRIBING, ON_PLACE),
            (LOCALITY, ON_PLACE),
            (CLASSIFYING, AS_KIND),
        ];
        let listed = lists.iter().flat_map(|&(list, uses)| list.split(' ').map(move |k| (k, uses)));
        let listed = listed.chain(filter.keys().map(|key| (key, ON_PLACE)));
        let mut entries = FxHashMap::<Box<[u8]>, (Uses, Uses)>::default();
        for (entry, uses) in listed.chain(extra.iter().map(|key| (key.as_str(), ON_WAY | ON_NODE)))
        {
            let stem = entry.strip_suffix(":*");
            let (own, passed_on) =
                entries.entry(stem.unwrap_or(entry).as_bytes().into()).or_default();
            *own |= uses;
            *passed_on |= if stem.is_some() { uses } else { 0 };
        }
        Self { entries, extra, listed: filter }
    }

    pub fn uses(&self, key: &[u8]) -> Uses {
        let entry = |key: &[u8]| self.entries.get(key).copied().unwrap_or_default();
        let stems = (0..key.len()).filter(|&at| key[at] == b':').take(2);
        let inherited = stems.fold(0, |uses, end| uses | entry(&key[..end]).1);
        let is_no_name = key.strip_prefix(b"name:").is_some_and(|suffix| !is_language(suffix));
        entry(key).0 | if is_no_name { 0 } else { inherited }
    }

    pub fn tag<'a>(&self, key: &'a [u8], value: &'a [u8]) -> Tag<'a> {
        Tag { key, value, uses: self.uses(key), indexes: None }
    }

    /// Whether an object with these tags belongs in the catalog of places.
    pub fn lists(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|tag| tag.uses & ON_PLACE != 0 && self.listed.matches(tag.key, tag.value))
    }

    pub fn manifest(&self) -> Manifest {
        manifest(&self.extra)
    }
}

/// Whether it starts as a language tag does, unlike the `etymology` of `name:etymology`.
fn is_language(suffix: &[u8]) -> bool {
    let first = suffix.split(|byte| b"-_".contains(byte)).next().unwrap_or_default();
    matches!(first.len(), 2 | 3) && !suffix.contains(&b':')
}

fn manifest(extra: &[String]) -> Manifest {
    let words = |lists: &[&str], extra: &[String]| {
        let listed = lists.iter().flat_map(|list| list.split(' ').map(String::from));
        listed.chain(extra.iter().cloned()).collect()
    };
    Manifest {
        way_keys: words(&[PASSAGE, WAY], extra),
        label_keys: words(&[NAMES, LABEL], &[]),
        node_keys: words(&[PASSAGE, NODE], extra),
        relations: words(&["restriction ferry square route"], &[]),
    }
}

/// What comes before the first colon.
pub(crate) fn stem(key: &[u8]) -> &[u8] {
    key.split(|&byte| byte == b':').next().unwrap_or(key)
}
