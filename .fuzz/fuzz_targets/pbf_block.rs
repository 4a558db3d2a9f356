//! One PBF block in a sound frame, so that mutations reach its objects.
#![no_main]

route_fuzz::serial_target!(|block: &[u8]| {
    let file = [frame("OSMHeader", &[]), frame("OSMData", block)].concat();
    route_fuzz::load_map("fuzz.osm.pbf", &file);
});

/// A `BlobHeader` with its length before it and an uncompressed `Blob` after it.
fn frame(kind: &str, block: &[u8]) -> Vec<u8> {
    let blob = [&[0x0A][..], &varint(block.len()), block].concat();
    let header =
        [&[0x0A, kind.len() as u8], kind.as_bytes(), &[0x18], &varint(blob.len())].concat();
    [&(header.len() as u32).to_be_bytes()[..], &header, &blob].concat()
}

/// Padded to four bytes, as protobuf allows.
fn varint(value: usize) -> [u8; 4] {
    [0, 7, 14, 21].map(|shift| (value >> shift) as u8 & 0x7F | if shift < 21 { 0x80 } else { 0 })
}
