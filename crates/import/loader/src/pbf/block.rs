//! The objects in one inflated block. The fields' numbers are those of `osmformat.proto`.

use std::cell::Cell;
use std::sync::Arc;

use route_graph::limits::MAX_OBJECT_PARTS;

use super::wire::{self, Field, Fields, for_each_field, signed, varint};
use crate::collector::{Collector, located};
use crate::error::ReadError;
use crate::keys::{Keys, Tag, Uses};
use crate::objects::{Kind, MemberRef, Object, check_part_count, off_the_earth, point_on_earth};
use crate::sorted_ids::SortedIds;

// The fields of a `PrimitiveBlock`.
const STRING_TABLE: u32 = 1;
const GROUP: u32 = 2;
const GRANULARITY: u32 = 17;
const LAT_OFFSET: u32 = 19;
const LON_OFFSET: u32 = 20;

// The fields of a `PrimitiveGroup`.
const NODE: u32 = 1;
const DENSE_NODES: u32 = 2;
const WAY: u32 = 3;
const RELATION: u32 = 4;

// The fields of objects: first those that all share.
const ID: usize = 1;
const KEYS: usize = 2;
const VALUES: usize = 3;
const INFO: usize = 4;
const NODE_LAT: usize = 8;
const NODE_LON: usize = 9;
const DENSE_INFO: usize = 5;
const DENSE_TAGS: usize = 10;
const WAY_NODES: usize = 8;
const WAY_LATS: usize = 9;
const WAY_LONS: usize = 10;
const MEMBER_ROLES: usize = 8;
const MEMBER_IDS: usize = 9;
const MEMBER_TYPES: usize = 10;
const INFO_VERSION: usize = 1;
const INFO_VISIBLE: usize = 6;

type Message<'a> = Fields<'a, 11>;

pub(super) struct Block<'a> {
    strings: Vec<&'a [u8]>,
    keys: &'a Keys,
    /// Of each string as a key, once it has been one.
    uses: Vec<Cell<Option<Uses>>>,
    groups: Vec<&'a [u8]>,
    /// The unit of positions, in nanodegrees like the offsets.
    granularity: i64,
    lat_offset: i64,
    lon_offset: i64,
}

/// Lists that serve one object after another.
#[derive(Default)]
struct Scratch<'a> {
    tags: Vec<Tag<'a>>,
    indexes: [Vec<u32>; 3],
    numbers: [Vec<i64>; 3],
}

fn kind_of(field: u32) -> Option<Kind> {
    match field {
        NODE | DENSE_NODES => Some(Kind::Node),
        WAY => Some(Kind::Way),
        RELATION => Some(Kind::Relation),
        _ => None,
    }
}

/// The kind of a block's first object, from as much of its start as `prefix` is asked for.
pub(super) fn first_kind(mut prefix: impl FnMut(usize) -> Option<Vec<u8>>) -> Option<Kind> {
    const ROOM: usize = 32;
    let mut passed = 0usize;
    // A string table and a few settings may come before the first group.
    for _ in 0..8 {
        let bytes = prefix(passed.checked_add(ROOM)?)?;
        let mut rest = bytes.get(passed..)?;
        let (tag, value) = (varint(&mut rest)?, varint(&mut rest)?);
        if tag >> 3 == u64::from(GROUP) {
            return kind_of((varint(&mut rest)? >> 3) as u32);
        }
        let skipped = if tag & 7 == 2 { value as usize } else { 0 };
        passed = (bytes.len() - rest.len()).checked_add(skipped)?;
    }
    None
}

impl<'a> Block<'a> {
    pub fn parse(bytes: &'a [u8], keys: &'a Keys) -> Result<Self, ReadError> {
        let (strings, uses, groups, lat_offset, lon_offset) = Default::default();
        let mut block =
            Self { strings, keys, uses, groups, granularity: 100, lat_offset, lon_offset };
        for_each_field(bytes, |number, field| {
            match (number, field) {
                (STRING_TABLE, Field::Bytes(table)) => for_each_field(table, |number, field| {
                    if let (1, Field::Bytes(string)) = (number, field) {
                        block.strings.push(string);
                    }
                    wire::check_field_count(block.strings.len())
                })?,
                (GROUP, Field::Bytes(group)) => block.groups.push(group),
                (GRANULARITY, Field::Number(value)) => block.granularity = value as i64,
                (LAT_OFFSET, Field::Number(value)) => block.lat_offset = value as i64,
                (LON_OFFSET, Field::Number(value)) => block.lon_offset = value as i64,
                _ => {}
            }
            wire::check_field_count(block.groups.len())
        })?;
        if block.granularity <= 0 {
            return Err(ReadError::damaged("its granularity is not positive"));
        }
        block.uses.resize(block.strings.len(), Cell::new(None));
        Ok(block)
    }

    /// Hands over the objects of one kind. Fails on meeting a kind that is not expected here.
    pub fn read(
        &self,
        kind: Kind,
        needed: &[Arc<SortedIds>],
        is_expected: impl Fn(Kind) -> bool,
        collector: &mut Collector,
    ) -> Result<(), ReadError> {
        let mut finders: Vec<_> = needed.iter().map(|ids| ids.finder()).collect();
        let mut is_needed = |id| finders.iter_mut().any(|find| find(id).is_some());
        let scratch = &mut Scratch::default();
        let mut visit = |number, field: Field<'a>| {
            let (Some(found), Field::Bytes(bytes)) = (kind_of(number), field) else {
                return Ok(());
            };
            if found != kind {
                return if is_expected(found) { Ok(()) } else { Err(ReadError::unsorted()) };
            }
            wire::check_number_count(bytes)?;
            let message = Message::of(bytes)?;
            if number == DENSE_NODES {
                return self.add_dense_nodes(&message, scratch, &mut is_needed, collector);
            }
            let id = message.number(ID)?;
            let id = if kind == Kind::Node { signed(id) } else { id as i64 };
            self.add(kind, id, &message, scratch, &mut is_needed, collector)
                .map_err(|error| error.at(kind.place(id)))
        };
        self.groups.iter().try_for_each(|group| for_each_field(group, &mut visit))
    }

    fn add(
        &self,
        kind: Kind,
        id: i64,
        message: &Message,
        Scratch { tags, indexes: [keys, values, versions], numbers }: &mut Scratch<'a>,
        is_needed: &mut impl FnMut(i64) -> bool,
        collector: &mut Collector,
    ) -> Result<(), ReadError> {
        message.list(KEYS, keys, |index| index as u32)?;
        message.list(VALUES, values, |index| index as u32)?;
        check_lengths("keys and values", &[keys.len(), values.len()])?;
        tags.clear();
        for (&key, &value) in keys.iter().zip(&*values) {
            tags.push(self.tag(key, value)?);
        }
        let visible = keys;
        read_info(message.bytes(INFO), versions, visible)?;
        if message.bytes(WAY_NODES).len() > MAX_OBJECT_PARTS {
            // An object past the limit is refused whether or not it is of use.
            message.list(WAY_NODES, values, |_| 0)?;
            check_part_count(values.len())?;
        }
        let (version, deleted) =
            (versions.last().copied().unwrap_or(0), visible.last() == Some(&0));
        let object = Object { id, version, is_edit: false, deleted, tags };
        match kind {
            Kind::Node => {
                let [lat, lon] = [message.number(NODE_LAT)?, message.number(NODE_LON)?].map(signed);
                self.add_node(object, lat, lon, is_needed(id), collector)
            }
            Kind::Way => collector.add_way(object, |records| {
                let [nodes, lats, lons] = numbers;
                message.delta_list(WAY_NODES, nodes)?;
                check_part_count(nodes.len())?;
                message.delta_list(WAY_LATS, lats)?;
                if !lats.is_empty() {
                    message.delta_list(WAY_LONS, lons)?;
                    check_lengths("nodes and positions", &[nodes.len(), lats.len(), lons.len()])?;
                }
                for (&id, (&lat, &lon)) in nodes.iter().zip(lats.iter().zip(&*lons)) {
                    // A node that the writer did not know has a position off the Earth.
                    let (lat, lon) = self.degrees_e7(lat, lon);
                    records.extend(point_on_earth(lat, lon).map(|point| located(id, point)));
                }
                Ok(nodes)
            }),
            Kind::Relation => collector.add_relation(object, || self.members(message, numbers)),
        }
    }

    fn add_dense_nodes(
        &self,
        dense: &Message,
        Scratch { tags, indexes: [strings, visible, versions], numbers: [ids, lats, lons] }: &mut Scratch<'a>,
        is_needed: &mut impl FnMut(i64) -> bool,
        collector: &mut Collector,
    ) -> Result<(), ReadError> {
        dense.delta_list(ID, ids)?;
        dense.delta_list(NODE_LAT, lats)?;
        dense.delta_list(NODE_LON, lons)?;
        if ids.len() != lats.len() || ids.len() != lons.len() {
            return Err(ReadError::damaged("its ids and positions differ in number"));
        }
        // Each node's keys and values end with a zero. The list is empty if no node has any.
        dense.list(DENSE_TAGS, strings, |index| index as u32)?;
        read_info(dense.bytes(DENSE_INFO), versions, visible)?;
        let mut versions = versions.iter().copied();
        let (mut strings, mut visible) = (strings.iter().copied(), visible.iter());
        for (&id, (&lat, &lon)) in ids.iter().zip(lats.iter().zip(&*lons)) {
            tags.clear();
            while let Some(key) = strings.next().filter(|&key| key != 0) {
                let value =
                    strings.next().ok_or_else(|| ReadError::damaged("a key has no value"))?;
                tags.push(self.tag(key, value)?);
                check_part_count(tags.len())?;
            }
            let (version, deleted) = (versions.next().unwrap_or(0), visible.next() == Some(&0));
            let node = Object { id, version, is_edit: false, deleted, tags };
            let added = self.add_node(node, lat, lon, is_needed(id), collector);
            added.map_err(|error| error.at(Kind::Node.place(id)))?;
        }
        Ok(())
    }

    #[inline]
    fn add_node(
        &self,
        node: Object,
        lat: i64,
        lon: i64,
        is_needed: bool,
        collector: &mut Collector,
    ) -> Result<(), ReadError> {
        let (lat, lon) = self.degrees_e7(lat, lon);
        match point_on_earth(lat, lon).filter(|_| !node.deleted) {
            None if !node.deleted => Err(off_the_earth(lat, lon)),
            point => collector.add_node(node, point, is_needed),
        }
    }

    fn members(
        &self,
        relation: &Message,
        [ids, roles, types]: &mut [Vec<i64>; 3],
    ) -> Result<Vec<MemberRef>, ReadError> {
        relation.delta_list(MEMBER_IDS, ids)?;
        relation.list(MEMBER_ROLES, roles, |index| index as i64)?;
        relation.list(MEMBER_TYPES, types, |kind| kind as i64)?;
        check_lengths("members and roles", &[ids.len(), roles.len(), types.len()])?;
        let mut members = Vec::new();
        for ((&id, &role), &kind) in ids.iter().zip(&*roles).zip(&*types) {
            let kind = [Kind::Node, Kind::Way, Kind::Relation].get(kind as usize).copied();
            let kind = kind.ok_or_else(|| ReadError::damaged("a member is of an unknown type"))?;
            members.push(MemberRef::new(self.string(role as u32)?, kind, id));
        }
        Ok(members)
    }

    #[inline]
    fn tag(&self, key_index: u32, value_index: u32) -> Result<Tag<'a>, ReadError> {
        let (key, value) = (self.string(key_index)?, self.string(value_index)?);
        let known = &self.uses[key_index as usize];
        let uses = known.get().unwrap_or_else(|| self.keys.uses(key));
        known.set(Some(uses));
        Ok(Tag { key, value, uses, indexes: Some([key_index, value_index]) })
    }

    #[inline]
    fn string(&self, index: u32) -> Result<&'a [u8], ReadError> {
        let missing =
            || ReadError::damaged(format_args!("string {index} is not in the block's table"));
        self.strings.get(index as usize).copied().ok_or_else(missing)
    }

    #[inline]
    fn degrees_e7(&self, lat: i64, lon: i64) -> (i64, i64) {
        let scale = |units: i64, offset: i64| {
            if (self.granularity, offset) == (100, 0) {
                return units;
            }
            let nanodegrees = units.saturating_mul(self.granularity).saturating_add(offset);
            nanodegrees.saturating_add(50 * nanodegrees.signum()) / 100
        };
        (scale(lat, self.lat_offset), scale(lon, self.lon_offset))
    }
}

/// The `Info` of one object, or the `DenseInfo` of many. An unknown version is 0 here, and -1 there.
#[inline]
fn read_info(
    info: &[u8],
    versions: &mut Vec<u32>,
    visible: &mut Vec<u32>,
) -> Result<(), ReadError> {
    let info = Fields::<7>::of(info)?;
    info.list(INFO_VERSION, versions, |version| (version as i32).max(0) as u32)?;
    info.list(INFO_VISIBLE, visible, |is_visible| is_visible as u32)
}

/// The lists that make up an object's parts must be equally long, and not too long.
fn check_lengths(what: &str, lengths: &[usize]) -> Result<(), ReadError> {
    if lengths.iter().any(|&length| length != lengths[0]) {
        return Err(ReadError::damaged(format_args!("its {what} differ in number")));
    }
    check_part_count(lengths[0])
}
