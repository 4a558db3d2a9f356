//! The map's own places, packed to be listed by their tags.

use std::io;

use integer_encoding::VarInt;
use route_store::{Array, SectionFile, SectionWriter, StoreError};
use rustc_hash::FxHashMap;

use crate::groups::Groups;
use crate::place_filter::PlaceFilter;
use crate::point::Point;
use crate::pois::{OsmType, Poi};
use crate::tags::TagSets;

const FILTER: &str = "network.catalog.filter";
const TAGS: &str = "network.catalog.tags";
const RECORDS: &str = "network.catalog.records";
const OSM_TYPES: [OsmType; 3] = [OsmType::Node, OsmType::Way, OsmType::Relation];

/// Every object of a map that a filter matches. An address takes about 15 bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    /// It cannot answer for what lies beyond this.
    pub filter: PlaceFilter,
    /// Each distinct tag in UTF-8, as `key=value`. No key of a filter has a `=`.
    tags: Groups<u8>,
    /// Zigzag varints. For each object: 4 × its number of tags + its type; its id, latitude and
    /// longitude, each less that of the one before; and its tags' indexes.
    records: Array<u8>,
}

/// One object of a [`Catalog`].
pub struct Listed<'a> {
    /// What the id is of.
    pub osm_type: OsmType,
    /// Its id in OpenStreetMap.
    pub osm_id: i64,
    /// A node's position, or about the middle of anything else.
    pub point: Point,
    /// The keys and values that were kept.
    pub tags: Vec<(&'a str, &'a str)>,
}

impl<'a> Listed<'a> {
    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.tags.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
    }
}

impl Catalog {
    /// Those `objects` that `filter` matches, with the tags of its keys and of `further_keys`.
    pub fn pack(
        objects: &[Poi],
        sets: &TagSets,
        filter: PlaceFilter,
        further_keys: &[&str],
    ) -> Self {
        let is_kept = |string| {
            let text: &[u8] = &sets.strings[string];
            filter.keys().chain(further_keys.iter().copied()).any(|key| key.as_bytes() == text)
        };
        let is_kept = Vec::from_iter((0..sets.strings.count() as u32).map(is_kept));
        let text =
            |[key, value]: [u32; 2]| [&sets.strings[key], b"=", &sets.strings[value]].concat();
        let (mut numbers, mut tags) = (FxHashMap::default(), Vec::new());
        let (mut records, mut before) = (Vec::new(), [0i64; 3]);
        for object in objects {
            let own = sets.sets[object.tags].iter().filter(|tag| is_kept[tag[0] as usize]);
            if !own.clone().any(|tag| filter.matches(&sets.strings[tag[0]], &sets.strings[tag[1]]))
            {
                continue;
            }
            let head = 4 * own.clone().count() as i64 + object.osm_type as i64;
            let fields = [object.osm_id, object.point.lat_e7.into(), object.point.lon_e7.into()];
            let changes = [0, 1, 2].map(|at| fields[at].wrapping_sub(before[at]));
            let indexes = own.map(|&tag| {
                *numbers.entry(tag).or_insert_with(|| {
                    tags.push(tag);
                    tags.len() as i64 - 1
                })
            });
            for number in [head].into_iter().chain(changes).chain(indexes) {
                let mut buffer = [0; 10];
                let length = number.encode_var(&mut buffer);
                records.extend_from_slice(&buffer[..length]);
            }
            before = fields;
        }
        Self { filter, tags: tags.into_iter().map(text).collect(), records: records.into() }
    }

    /// The objects that `filter` matches, by type and then by id.
    pub fn select(&self, filter: &PlaceFilter) -> impl Iterator<Item = Listed<'_>> + use<'_> {
        let tag = |index| str::from_utf8(&self.tags[index]).ok()?.split_once('=');
        let tags = (0..self.tags.count() as u32).map(|index| tag(index).unwrap_or_default());
        let matched = |tag: (&str, &str)| filter.matches(tag.0.as_bytes(), tag.1.as_bytes());
        let tags = Vec::from_iter(tags.map(|tag| (tag, matched(tag))));
        let mut bytes: &[u8] = &self.records;
        let mut next = move || {
            let (number, length) = i64::decode_var(bytes)?;
            bytes = &bytes[length..];
            Some(number)
        };
        let (mut fields, mut own) = ([0i64; 3], Vec::new());
        std::iter::from_fn(move || {
            loop {
                let head = next()? as usize;
                for field in &mut fields {
                    *field = field.wrapping_add(next()?);
                }
                own.clear();
                for _ in 0..head / 4 {
                    own.push(*tags.get(next()? as usize)?);
                }
                if own.iter().any(|&(_, is_matched)| is_matched) {
                    return Some(Listed {
                        osm_type: *OSM_TYPES.get(head % 4)?,
                        osm_id: fields[0],
                        point: Point { lat_e7: fields[1] as i32, lon_e7: fields[2] as i32 },
                        tags: own.iter().map(|&(tag, _)| tag).collect(),
                    });
                }
            }
        })
    }

    /// Writes the sections `network.catalog.*`.
    pub fn write(&self, file: &mut SectionWriter) -> io::Result<()> {
        file.put(FILTER, self.filter.to_string().as_bytes())?;
        self.tags.write(file, TAGS)?;
        file.put(RECORDS, &self.records)
    }

    /// Maps what [`Catalog::write`] wrote, if the file has it.
    pub fn read(file: &SectionFile) -> Result<Option<Self>, StoreError> {
        if !file.has(FILTER) {
            return Ok(None);
        }
        let filter = String::from_utf8_lossy(&file.array(FILTER)?).parse();
        let filter = filter.map_err(|_| StoreError::in_section(FILTER))?;
        Ok(Some(Self { filter, tags: Groups::read(file, TAGS)?, records: file.array(RECORDS)? }))
    }
}
