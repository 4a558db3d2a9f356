//! Heights, from maps and GeoTIFF files that the tests write themselves.

mod files;
mod structures;
mod tiff;

use std::collections::BTreeMap;
use std::fs;

use route_graph::{Network, Point};
use route_loader::{Source, Wanted, load};

/// On the equator, where a degree is as long either way.
const METRES_PER_DEGREE: f64 = 111_195.08;

/// A way's tags as `key=value key=value`, and its nodes in metres east and north.
type Way<'a> = (&'a str, &'a [[i32; 2]]);

fn network(ways: &[Way]) -> Network {
    let mut ids = BTreeMap::new();
    let mut xml = String::from("<osm version='0.6'>");
    for (&(tags, nodes), way) in ways.iter().zip(1..) {
        xml += &format!("<way id='{way}'>");
        for node in nodes {
            let next = ids.len() + 1;
            let [lon, lat] = node.map(|metres| f64::from(metres) / METRES_PER_DEGREE);
            xml +=
                &format!("<nd ref='{}' lat='{lat}' lon='{lon}'/>", ids.entry(node).or_insert(next));
        }
        for (key, value) in tags.split(' ').filter_map(|tag| tag.split_once('=')) {
            xml += &format!("<tag k='{key}' v='{value}'/>");
        }
        xml += "</way>";
    }
    xml += "</osm>";
    let source = Source::Bytes { name: "map.osm", bytes: xml.as_bytes() };
    load(&[source], &Wanted::default(), &|_, _, _| {}).unwrap()
}

/// The network with the heights from a folder of these files, or the error.
fn on_files(ways: &[Way], files: &[(&str, Vec<u8>)]) -> Result<Network, String> {
    let (network, folder) = (network(ways), tempfile::tempdir().unwrap());
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let heights = route_terrain::heights(&network, &[folder.path()], &|_, _, _| {});
    Ok(Network { heights: Some(heights.map_err(|error| error.to_string())?), ..network })
}

/// The heights along the ways with these ids.
fn heights(network: &Network, ways: &[i64]) -> Vec<Option<f64>> {
    let roads = ways.iter().flat_map(|&id| &network.way_roads[network.find_way(id).unwrap()]);
    roads.flat_map(|&road| network.heights.as_ref().unwrap().along(road)).collect()
}

fn height_at(network: &Network, [east, north]: [f64; 2]) -> f64 {
    let point = Point::from_degrees(north / METRES_PER_DEGREE, east / METRES_PER_DEGREE);
    let is_there = |&junction: &u32| network.point(junction).distance_m(point) < 0.1;
    let exit = network.exits[(0..).find(is_there).unwrap()][0];
    network
        .heights
        .as_ref()
        .unwrap()
        .at(exit.road(), f64::from(u8::from(exit.is_backward())))
        .unwrap()
}

/// Asserts the lowest and the highest point of some ways, all of which have heights.
#[track_caller]
fn assert_range(network: &Network, ways: &[i64], expected: [f64; 2], within_m: f64) {
    let heights = heights(network, ways).into_iter().map(Option::unwrap);
    let found = [f64::min, f64::max].map(|pick| heights.clone().reduce(pick).unwrap());
    assert!((0..2).all(|n| (found[n] - expected[n]).abs() <= within_m), "{found:?}");
}
