//! Input past each limit is refused for that reason.

use osmpbfreader::fileformat::Blob;
use protobuf::{CodedOutputStream, Message};
use route_graph::limits::*;

use crate::model::{Body, Object};
use crate::pbf_writer::{Packing, USUAL, blob, file_of, frame, frame_header, header, pbf};
use crate::{assert_refused, document, gzip, read};

#[track_caller]
fn assert_over(name: &str, bytes: impl AsRef<[u8]>, limit: impl std::fmt::Display) {
    assert_refused(name, bytes, &format!("than the limit of {limit};"));
}

fn field(number: u32, content: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut stream = CodedOutputStream::vec(&mut bytes);
    stream.write_bytes(number, content).and_then(|()| stream.flush()).unwrap();
    drop(stream);
    bytes
}

#[test]
fn declared_sizes_are_not_trusted() {
    let start = header(&[]);
    assert_over("a.pbf", [&start, &[0xFF; 4][..]].concat(), MAX_PBF_HEADER_BYTES);
    let sized = |size| [start.clone(), frame_header("OSMData", size)].concat();
    assert_over("a.pbf", sized(i32::MAX), MAX_PBF_BLOCK_BYTES);
    assert_refused("a.pbf", sized(-1), "negative");
    let inflated = Blob { raw_size: Some(i32::MAX), ..blob(b"", Packing::Zlib) };
    assert_over("a.pbf", file_of(&inflated), MAX_PBF_BLOCK_BYTES);
}

#[test]
fn a_block_has_only_so_many_strings_groups_and_fields() {
    let many = |number| field(number, b"").repeat(MAX_PBF_FIELDS + 1);
    for block in [field(1, &many(1)), many(2), field(2, &field(3, &many(99)))] {
        assert_over("a.pbf", file_of(&blob(&block, Packing::Lz4)), MAX_PBF_FIELDS);
    }
    let dense = field(2, &field(2, &field(1, &vec![0; MAX_PBF_NUMBERS])));
    assert_over("a.pbf", file_of(&blob(&dense, Packing::Lz4)), MAX_PBF_NUMBERS);
}

#[test]
fn compression_bombs_are_stopped() {
    let padding = blob(&field(99, &vec![0; 1 << 20]), Packing::Zlib);
    assert!(padding.compute_size() < (1 << 20) / MAX_INFLATION_RATIO);
    let blocks = |count| [header(&[]), frame("OSMData", &padding).repeat(count)].concat();
    assert!(read("a.pbf", blocks(30)).is_ok());
    assert_over("a.pbf", blocks(1000), MAX_INFLATION_RATIO);
    let comment = gzip(format!("<!--{}-->", " ".repeat(1 << 20)).as_bytes());
    assert_over("a.osm.gz", comment.repeat(1000), MAX_INFLATION_RATIO);
}

#[test]
fn xml_tokens_and_nesting_are_bounded() {
    let long = |bytes| " ".repeat(bytes);
    assert!(
        read("a.osm", document(&format!("<a b='{}'/>", long(MAX_XML_TOKEN_BYTES - 99)))).is_ok()
    );
    let long = long(MAX_XML_TOKEN_BYTES + 1);
    for elements in [format!("<a b='{long}'/>"), format!("<!--{long}-->"), long] {
        assert_over("a.osm", document(&elements), MAX_XML_TOKEN_BYTES);
    }
    assert_over("a.osm", document(&"<a>".repeat(MAX_XML_DEPTH)), MAX_XML_DEPTH);
}

#[test]
fn more_turns_than_32_bits_can_count_are_refused() {
    // A way that returns to one node after each step makes a junction of 65,538 roads.
    let node = |id: i32| format!("<nd ref='{id}' lat='0' lon='{}'/>", f64::from(id) / 1e6);
    let petals: String = (1..=32_769).map(|id| [node(id), node(0)].concat()).collect();
    let way = format!("<way id='1'><tag k='highway' v='path'/>{}{petals}</way>", node(0));
    assert_over("a.osm", document(&way), u32::MAX);
}

#[test]
fn one_object_is_bounded() {
    let way =
        |parts: String| document(&format!("<way id='1'><tag k='highway' v=''/>{parts}</way>"));
    let tag = |key: &str, bytes| format!("<tag k='{key}' v='{}'/>", "x".repeat(bytes));
    assert_over("a.osm", way(tag("name", MAX_KEPT_TAG_BYTES)), MAX_KEPT_TAG_BYTES);
    assert_over("a.osm", way(tag("note", 1 << 20).repeat(5)), MAX_XML_TOKEN_BYTES);
    assert_over("a.osm", way("<nd ref='1'/>".repeat(MAX_OBJECT_PARTS + 1)), MAX_OBJECT_PARTS);
    let body = Body::Way(vec![1; MAX_OBJECT_PARTS + 1]);
    let file = pbf(&[Object { id: 1, tags: &[], version: 0, deleted: false, body }], USUAL);
    assert_over("a.pbf", file, MAX_OBJECT_PARTS);
    let to_and_fro = (0..4).map(|id| format!("<nd ref='{id}' lat='0' lon='{}'/>", id % 2 * 170));
    assert_over("a.osm", way(to_and_fro.collect()), MAX_ROAD_KM);
}
