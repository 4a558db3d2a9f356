//! Writes PBF in each of the ways that the format allows.

use std::io::Write;
use std::mem::discriminant;

use osmpbfreader::fileformat::{Blob, BlobHeader};
use osmpbfreader::osmformat::relation::MemberType;
use osmpbfreader::osmformat::{
    HeaderBlock, Info, Node, PrimitiveBlock, PrimitiveGroup, Relation, Way,
};
use protobuf::{CodedOutputStream, EnumOrUnknown, Message};
use route_graph::Point;

use crate::model::{Body, Object};

#[derive(Clone, Copy, Debug)]
pub enum Packing {
    Raw,
    Zlib,
    Lz4,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub packing: Packing,
    pub dense: bool,
    /// Untagged nodes are left out, and ways give their positions.
    pub locations_on_ways: bool,
    pub granularity: i32,
    pub offsets: [i64; 2],
    pub objects_per_block: usize,
}

pub const USUAL: Style = Style {
    packing: Packing::Zlib,
    dense: true,
    locations_on_ways: false,
    granularity: 100,
    offsets: [0, 0],
    objects_per_block: 8000,
};

pub fn pbf(objects: &[Object], style: Style) -> Vec<u8> {
    frames(objects, style).concat()
}

pub fn frames(objects: &[Object], style: Style) -> Vec<Vec<u8>> {
    let blocks = objects.chunks(style.objects_per_block).map(|chunk| {
        let bytes = block(chunk, objects, style).write_to_bytes().unwrap();
        frame("OSMData", &blob(&bytes, style.packing))
    });
    [header(&["OsmSchema-V0.6", "DenseNodes"])].into_iter().chain(blocks).collect()
}

pub fn header(required: &[&str]) -> Vec<u8> {
    let required_features = required.iter().map(|&feature| feature.into()).collect();
    let header = HeaderBlock { required_features, ..Default::default() };
    frame("OSMHeader", &blob(&header.write_to_bytes().unwrap(), Packing::Raw))
}

/// A file with one block of any content.
pub fn file_of(blob: &Blob) -> Vec<u8> {
    [header(&[]), frame("OSMData", blob)].concat()
}

pub fn frame(kind: &str, blob: &Blob) -> Vec<u8> {
    let blob = blob.write_to_bytes().unwrap();
    [frame_header(kind, blob.len() as i32), blob].concat()
}

pub fn frame_header(kind: &str, size: i32) -> Vec<u8> {
    let header =
        BlobHeader { type_: Some(kind.into()), datasize: Some(size), ..Default::default() };
    let header = header.write_to_bytes().unwrap();
    [&(header.len() as u32).to_be_bytes()[..], &header].concat()
}

pub fn blob(bytes: &[u8], packing: Packing) -> Blob {
    let mut blob = Blob { raw_size: Some(bytes.len() as i32), ..Default::default() };
    match packing {
        Packing::Raw => blob.set_raw(bytes.into()),
        Packing::Zlib => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
            encoder.write_all(bytes).unwrap();
            blob.set_zlib_data(encoder.finish().unwrap());
        }
        Packing::Lz4 => {
            blob.mut_unknown_fields().add_length_delimited(6, lz4_flex::block::compress(bytes));
        }
    }
    blob
}

pub fn block(chunk: &[Object], all: &[Object], style: Style) -> PrimitiveBlock {
    let mut block = PrimitiveBlock::new();
    block.set_granularity(style.granularity);
    block.set_lat_offset(style.offsets[0]);
    block.set_lon_offset(style.offsets[1]);
    let mut strings = vec![Vec::new()];
    for run in chunk.chunk_by(|a, b| discriminant(&a.body) == discriminant(&b.body)) {
        let mut group = PrimitiveGroup::new();
        run.iter().for_each(|object| add(&mut group, object, all, style, &mut strings));
        if let Some(dense) = group.dense.as_mut() {
            for list in [&mut dense.id, &mut dense.lat, &mut dense.lon] {
                *list = deltas(list);
            }
        }
        block.primitivegroup.push(group);
    }
    block.stringtable.mut_or_insert_default().s = strings;
    block
}

fn add(
    group: &mut PrimitiveGroup,
    object: &Object,
    all: &[Object],
    style: Style,
    strings: &mut Vec<Vec<u8>>,
) {
    let mut index = |text: &str| {
        strings.push(text.into());
        strings.len() as u32 - 1
    };
    let (keys, vals): (Vec<_>, Vec<_>) =
        object.tags.iter().map(|(key, value)| (index(key), index(value))).unzip();
    let (version, visible) = (Some(object.version), Some(!object.deleted));
    let is_plain = object.version == 0 && !object.deleted;
    let info = (!is_plain).then(|| Info { version, visible, ..Default::default() }).into();
    let id = Some(object.id);
    match &object.body {
        Body::Node(_) if style.locations_on_ways && keys.is_empty() => {}
        Body::Node(at) if style.dense => {
            let (dense, [lat, lon]) = (group.dense.mut_or_insert_default(), units(*at, style));
            dense.id.push(object.id);
            dense.lat.push(lat);
            dense.lon.push(lon);
            dense.denseinfo.mut_or_insert_default().visible.push(!object.deleted);
            dense.denseinfo.mut_or_insert_default().version.push(object.version);
            let pairs = keys.iter().zip(&vals).flat_map(|(&key, &value)| [key, value]);
            dense.keys_vals.extend(pairs.chain([0]).map(|index| index as i32));
        }
        Body::Node(at) => {
            let [lat, lon] = units(*at, style).map(Some);
            group.nodes.push(Node { id, keys, vals, info, lat, lon, ..Default::default() });
        }
        Body::Way(nodes) => {
            let mut way = Way { id, keys, vals, info, refs: deltas(nodes), ..Default::default() };
            for axis in (0..2).filter(|_| style.locations_on_ways) {
                let values: Vec<_> =
                    nodes.iter().map(|&id| units(position(id, all), style)[axis]).collect();
                way.mut_unknown_fields().add_length_delimited(9 + axis as u32, packed(&values));
            }
            group.ways.push(way);
        }
        Body::Relation(members) => {
            let mut relation = Relation { id, keys, vals, info, ..Default::default() };
            for &(kind, id, role) in members {
                relation.types.push(EnumOrUnknown::new(match kind {
                    "node" => MemberType::NODE,
                    "way" => MemberType::WAY,
                    _ => MemberType::RELATION,
                }));
                relation.memids.push(id);
                relation.roles_sid.push(index(role) as i32);
            }
            relation.memids = deltas(&relation.memids);
            group.relations.push(relation);
        }
    }
}

/// An unknown node is put off the Earth, as osmium does.
fn position(id: i64, all: &[Object]) -> Point {
    let known = all.iter().find_map(|object| match object.body {
        Body::Node(at) if object.id == id && !object.deleted => Some(at),
        _ => None,
    });
    known.unwrap_or(Point { lat_e7: i32::MAX, lon_e7: i32::MAX })
}

fn units(at: Point, style: Style) -> [i64; 2] {
    [(at.lat_e7, style.offsets[0]), (at.lon_e7, style.offsets[1])]
        .map(|(e7, offset)| (i64::from(e7) * 100 - offset) / i64::from(style.granularity))
}

fn deltas(values: &[i64]) -> Vec<i64> {
    values.iter().zip([0].iter().chain(values)).map(|(value, before)| value - before).collect()
}

fn packed(values: &[i64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut stream = CodedOutputStream::vec(&mut bytes);
    deltas(values).into_iter().for_each(|delta| stream.write_sint64_no_tag(delta).unwrap());
    stream.flush().unwrap();
    drop(stream);
    bytes
}
