//! The loader, tried on files that the tests write themselves.

mod damage;
mod drawn;
mod editors;
mod formats;
mod limits;
mod model;
mod network;
mod omissions;
mod oracle;
mod pbf_writer;
mod refusals;
mod relations;
mod squares;
mod versions;

use std::io::Write;

use route_graph::{Network, Tags};
use route_loader::{Source, load};

fn read_all(files: &[(&str, &[u8])]) -> Result<Network, String> {
    let sources: Vec<_> =
        files.iter().map(|&(name, bytes)| Source::Bytes { name, bytes }).collect();
    load(&sources, &Default::default(), &|_, done, total| assert!(done <= total))
        .map_err(|error| error.to_string())
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Network, String> {
    read_all(&[(name, bytes.as_ref())])
}

fn document(elements: &str) -> String {
    format!("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n{elements}\n</osm>")
}

/// Asserts that the message names the file, has `expected` in it, and goes on to a remedy.
#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let message = read(name, bytes).expect_err(expected);
    assert!(message.starts_with(&format!("{name}: ")), "{message}");
    assert!(message.contains(expected) && message.contains("; "), "{message}");
    assert!(!message.contains(char::is_control), "{message:?}");
}

/// Each road's way and nodes, by way and then along it.
fn roads(network: &Network) -> Vec<(i64, Vec<i64>)> {
    let describe =
        |&road| (network.way_id_of(road), network.nodes(road).map(|node| node.osm_id).collect());
    network.way_roads.items.iter().map(describe).collect()
}

fn spelled(tags: Tags) -> String {
    tags.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
