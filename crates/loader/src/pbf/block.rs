//! The objects in one inflated block.

use std::cell::Cell;

use osmpbfreader::osmformat::relation::MemberType;
use osmpbfreader::osmformat::{DenseNodes, Info, Node, Relation, Way};
use protobuf::MessageField;
use route_graph::Point;

use super::wire::{self, Field, for_each_field, running_sums};
use crate::error::Fault;
use crate::keys::{Keys, Tag, Uses};
use crate::objects::{
    Kind, MemberRef, Object, Objects, check_part_count, off_the_earth, point_on_earth,
};
use crate::tag_pool::Interner;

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

// The fields of a `Way` that hold its nodes' positions.
const WAY_LATS: u32 = 9;
const WAY_LONS: u32 = 10;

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

impl<'a> Block<'a> {
    pub fn parse(bytes: &'a [u8], keys: &'a Keys) -> Result<Self, Fault> {
        let (strings, uses, groups) = Default::default();
        let mut block =
            Self { strings, keys, uses, groups, granularity: 100, lat_offset: 0, lon_offset: 0 };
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
            return Err(Fault::damaged("its granularity is not positive"));
        }
        block.uses.resize(block.strings.len(), Cell::new(None));
        Ok(block)
    }

    /// Returns whether the block has nodes as well.
    pub fn ways_and_relations(
        &self,
        objects: &mut Objects,
        interner: &mut Interner,
    ) -> Result<bool, Fault> {
        let (mut way, mut relation) = (Way::new(), Relation::new());
        let (mut tags, mut nodes) = (Vec::new(), Vec::new());
        let mut has_nodes = false;
        self.for_each_object(|number, bytes| match number {
            WAY => {
                wire::decode_into(&mut way, bytes)?;
                let added = self.add_way(&way, &mut tags, &mut nodes, objects, interner);
                added.map_err(|fault| fault.at(Kind::Way.place(way.id())))
            }
            RELATION => {
                wire::decode_into(&mut relation, bytes)?;
                let added = self.add_relation(&relation, &mut tags, objects, interner);
                added.map_err(|fault| fault.at(Kind::Relation.place(relation.id())))
            }
            other => {
                has_nodes |= matches!(other, NODE | DENSE_NODES);
                Ok(())
            }
        })?;
        Ok(has_nodes)
    }

    pub fn nodes(
        &self,
        mut is_wanted: impl FnMut(i64) -> bool,
        objects: &mut Objects,
        interner: &mut Interner,
    ) -> Result<(), Fault> {
        let mut add = |node: Object, lat, lon| {
            let (lat, lon) = self.degrees_e7(lat, lon);
            let point = point_on_earth(lat, lon).filter(|_| !node.deleted);
            let added = match point {
                None if !node.deleted => Err(off_the_earth(lat, lon)),
                _ if is_wanted(node.id) => objects.add_node(node, point, interner),
                _ => Ok(()),
            };
            added.map_err(|fault| fault.at(Kind::Node.place(node.id)))
        };
        let (mut node, mut tags) = (Node::new(), Vec::new());
        self.for_each_object(|number, bytes| match number {
            NODE => {
                wire::decode_into(&mut node, bytes)?;
                self.read_tags(&node.keys, &node.vals, &mut tags)?;
                add(object(node.id(), &node.info, &tags), node.lat(), node.lon())
            }
            DENSE_NODES => self.for_each_dense_node(&wire::decode(bytes)?, &mut add),
            _ => Ok(()),
        })
    }

    fn for_each_object(
        &self,
        mut visit: impl FnMut(u32, &[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.groups.iter().try_for_each(|group| {
            for_each_field(group, |number, field| match field {
                Field::Bytes(bytes) => {
                    wire::check_number_count(bytes).and_then(|()| visit(number, bytes))
                }
                _ => Ok(()),
            })
        })
    }

    fn for_each_dense_node(
        &self,
        dense: &DenseNodes,
        mut visit: impl FnMut(Object, i64, i64) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        check_same_length(
            "ids and positions",
            &[dense.id.len(), dense.lat.len(), dense.lon.len()],
        )?;
        let positions = running_sums(&dense.lat).zip(running_sums(&dense.lon));
        // Each node's keys and values end with a zero. The list is empty if no node has any.
        let mut indexes = dense.keys_vals.iter().map(|&index| index as u32);
        let mut visible = dense.denseinfo.visible.iter();
        let mut tags = Vec::new();
        for (id, (lat, lon)) in running_sums(&dense.id).zip(positions) {
            tags.clear();
            while let Some(key) = indexes.next().filter(|&key| key != 0) {
                let value = indexes.next().ok_or_else(|| Fault::damaged("a key has no value"))?;
                tags.push(self.tag(key, value)?);
                check_part_count(tags.len())?;
            }
            visit(Object { id, deleted: visible.next() == Some(&false), tags: &tags }, lat, lon)?;
        }
        Ok(())
    }

    fn add_way(
        &self,
        way: &Way,
        tags: &mut Vec<Tag<'a>>,
        nodes: &mut Vec<i64>,
        objects: &mut Objects,
        interner: &mut Interner,
    ) -> Result<(), Fault> {
        self.read_tags(&way.keys, &way.vals, tags)?;
        check_part_count(way.refs.len())?;
        nodes.clear();
        nodes.extend(running_sums(&way.refs));
        let located = self.locations_on_way(way, nodes)?;
        objects.add_way(object(way.id(), &way.info, tags), nodes, &located, interner)
    }

    /// A node that the writer did not know has a position off the Earth, and is left out.
    fn locations_on_way(&self, way: &Way, nodes: &[i64]) -> Result<Vec<(i64, Point)>, Fault> {
        let Some(lats) = wire::newer_field(way, WAY_LATS).filter(|lats| !lats.is_empty()) else {
            return Ok(Vec::new());
        };
        let lats = wire::packed_signed(lats)?;
        let lons = wire::packed_signed(wire::newer_field(way, WAY_LONS).unwrap_or_default())?;
        check_same_length("nodes and positions", &[nodes.len(), lats.len(), lons.len()])?;
        let positions = running_sums(&lats).zip(running_sums(&lons));
        let located = nodes.iter().zip(positions).filter_map(|(&id, (lat, lon))| {
            let (lat, lon) = self.degrees_e7(lat, lon);
            Some((id, point_on_earth(lat, lon)?))
        });
        Ok(located.collect())
    }

    fn add_relation(
        &self,
        relation: &Relation,
        tags: &mut Vec<Tag<'a>>,
        objects: &mut Objects,
        interner: &mut Interner,
    ) -> Result<(), Fault> {
        let Relation { memids, roles_sid, types, .. } = relation;
        self.read_tags(&relation.keys, &relation.vals, tags)?;
        check_same_length("members and roles", &[memids.len(), roles_sid.len(), types.len()])?;
        check_part_count(memids.len())?;
        let mut members = Vec::new();
        for ((id, &role), kind) in running_sums(memids).zip(roles_sid).zip(types) {
            let kind = match kind.enum_value() {
                Ok(MemberType::NODE) => Kind::Node,
                Ok(MemberType::WAY) => Kind::Way,
                Ok(MemberType::RELATION) => Kind::Relation,
                Err(_) => return Err(Fault::damaged("a member is of an unknown type")),
            };
            members.extend(MemberRef::new(self.string(role as u32)?, kind, id));
        }
        objects.add_relation(object(relation.id(), &relation.info, tags), &members, interner)
    }

    fn read_tags(
        &self,
        keys: &[u32],
        values: &[u32],
        tags: &mut Vec<Tag<'a>>,
    ) -> Result<(), Fault> {
        check_same_length("keys and values", &[keys.len(), values.len()])?;
        check_part_count(keys.len())?;
        tags.clear();
        for (&key, &value) in keys.iter().zip(values) {
            tags.push(self.tag(key, value)?);
        }
        Ok(())
    }

    fn tag(&self, key_index: u32, value_index: u32) -> Result<Tag<'a>, Fault> {
        let (key, value) = (self.string(key_index)?, self.string(value_index)?);
        let known = &self.uses[key_index as usize];
        let uses = known.get().unwrap_or_else(|| self.keys.uses(key));
        known.set(Some(uses));
        Ok(Tag { key, value, uses })
    }

    fn string(&self, index: u32) -> Result<&'a [u8], Fault> {
        let missing = || Fault::damaged(format_args!("string {index} is not in the block's table"));
        self.strings.get(index as usize).copied().ok_or_else(missing)
    }

    fn degrees_e7(&self, lat: i64, lon: i64) -> (i64, i64) {
        let scale = |units: i64, offset: i64| {
            let nanodegrees = units.saturating_mul(self.granularity).saturating_add(offset);
            nanodegrees.saturating_add(50 * nanodegrees.signum()) / 100
        };
        (scale(lat, self.lat_offset), scale(lon, self.lon_offset))
    }
}

fn object<'a>(id: i64, info: &MessageField<Info>, tags: &'a [Tag<'a>]) -> Object<'a> {
    Object { id, deleted: info.as_ref().is_some_and(|info| info.visible == Some(false)), tags }
}

fn check_same_length(what: &str, lengths: &[usize]) -> Result<(), Fault> {
    if lengths.iter().any(|&length| length != lengths[0]) {
        return Err(Fault::damaged(format_args!("its {what} differ in number")));
    }
    Ok(())
}
